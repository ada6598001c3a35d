"""E-mail addresses, and phone, card and account numbers. Each finder yields (start, end, kind)."""

import re
from collections.abc import Iterator

from helpdesk.text.english import personal as english

Finding = tuple[int, int, str]

LINK = re.compile(r"\b(?:[a-z]{3,9}://|www\.)[^\s<>\"')\]]+")
_EMAIL = re.compile(
    r"(?<![\w.%+'-])[\w.%+'-]{1,64}(?:@ ?|%40| @ | ?[\[(]at[\])] ?)(?:[\w-]{1,63}\.){1,8}[a-zA-Z]{2,24}\b"
)
_SIGNS_IN = re.compile(r"(?:://[^\s/]+:|\b(?:ssh|scp|sftp)(?: -\S+)* )$")

_PLAIN_SIGNS = str.maketrans("\u00a0\u202f\u2010\u2011\u2012\u2013", "  ----")
_SIX_DIGITS = re.compile(r"[0-9](?:[ ./()-]{0,3}[0-9]){5}")
_DIGITS = re.compile(
    r"(?<![\w+#\\-])(?<!\d[.:])(?<![a-zA-Z]/)[+(]{0,2}\d(?:(?:[ .()-]{0,3}|(?<!\d-\d{4})(?<!\d{7}) ?/ ?)\d){6,18}"
    r"(?!(?!x\d)[\w@]|[.:-]\d)"
)
_PHONE_SHAPE = re.compile(
    r"""\(?(?:\+|00)[1-9].*                                       # international
    |(?:1[ .-])?(?:\(\d{3}\)[ -]?|\d{3}[ .-])\d{3}[ .-]\d{4}      # North American
    |\(?0[1-9]\d{0,3}\)?[ /-]{1,3}\d{3,8}(?:[ -]\d{2,4}){0,3}     # with a trunk prefix
    |0[1-9](?:[ .]\d\d){4}|0[1-9]\d{8,9}""",
    re.X,
)
_NOT_A_PHONE = re.compile(
    r"\d{1,3}(?:\.\d{1,3}){3}$|\d{4}[-/.]\d\d[-/.]\d\d\b|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d\b"
)
_CARD = re.compile(
    r"(?<![\w-])(?<!\d\.)(?:[3-6]\d|2[2-7])\d\d(?:(?:[ .-]{0,2}\d{4}){2}[ .-]{0,2}\d{1,4}|[ -]?\d{6}[ -]?\d{4,5})(?!\w)"
)
_IBAN = re.compile(r"\b[A-Za-z]{2}\d\d(?:[ -]?[A-Za-z0-9]{4}){2,7}(?:[ -]?[A-Za-z0-9]{1,3})?\b")


def emails(text: str) -> Iterator[Finding]:
    if "@" in text or "%40" in text or "at]" in text or "at)" in text:
        for match in _EMAIL.finditer(text):
            if not english.NOT_A_MAILBOX.match(match[0]) and not _SIGNS_IN.search(
                before(text, match.start(), 80)
            ):
                yield *match.span(), "email"


def numbers(text: str) -> Iterator[Finding]:
    """Checksums and the words before a number tell these from versions, addresses and error codes."""
    text = text if text.isascii() else text.translate(_PLAIN_SIGNS)
    if not _SIX_DIGITS.search(text):
        return
    links = [range(*link.span()) for link in LINK.finditer(text)]
    for start, end, kind in (*_ibans(text), *_cards(text), *_phones(text)):
        if not any(start in link for link in links):
            yield start, end, kind


def before(text: str, position: int, length: int) -> str:
    return text[max(0, position - length) : position]


def _phones(text: str) -> Iterator[Finding]:
    for match in _DIGITS.finditer(text):
        number, lead = match[0], before(text, match.start(), 40)
        digits = sum(map(str.isdigit, number))
        if digits > 15 or _NOT_A_PHONE.match(number) or (number[0] != "+" and english.SAYS_CODE.search(lead)):
            continue
        announced = english.SAYS_PHONE.search(lead) and number.count(".") in (0, 2, 4)
        if announced or (digits >= 9 and _PHONE_SHAPE.fullmatch(number)):
            yield match.start() + (number[0] == "(" and ")" not in number), match.end(), "phone"


def _cards(text: str) -> Iterator[Finding]:
    for match in _CARD.finditer(text):
        digits = [int(digit) for digit in reversed(match[0]) if digit.isdigit()]
        if (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0:
            yield *match.span(), "card"


def _ibans(text: str) -> Iterator[Finding]:
    for match in _IBAN.finditer(text):
        candidate = match[0]
        while (
            len(compact := re.sub("[ -]", "", candidate)) >= 15
        ):  # a short word after it looks like a last group
            if int("".join(str(int(sign, 36)) for sign in compact[4:] + compact[:4])) % 97 == 1:
                yield match.start(), match.start() + len(candidate), "IBAN"
                break
            candidate = candidate.rpartition(" ")[0]
