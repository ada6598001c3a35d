"""E-mail addresses, and phone, card and account numbers. Each finder yields (start, end, kind)."""

import re
from collections.abc import Iterator

from helpdesk.privacy.phones import phones
from helpdesk.text.english import personal as english

Finding = tuple[int, int, str]

LINK = re.compile(r"\b(?:[a-z]{3,9}://|www\.)[^\s<>\"')\]]+")
_EMAIL = re.compile(
    r"(?<![\w.%+'-])[\w.%+'-]{1,64}(?:@ ?|%40| @ | ?[\[(]at[\])] ?)(?:[\w-]{1,63}\.){1,8}[a-zA-Z]{2,24}\b"
)
_COMMAND = 80  # characters before an address in which `ssh` makes it a login
_SHORTEST_IBAN = 15
_SIGNS_IN = re.compile(r"(?:://[^\s/]+:|\b(?:ssh|scp|sftp)(?: -\S+)* )$")

_PLAIN_SIGNS = str.maketrans("\u00a0\u202f\u2010\u2011\u2012\u2013", "  ----")
_SIX_DIGITS = re.compile(r"[0-9](?:[ ./()-]{0,3}[0-9]){5}")
_CARD = re.compile(
    r"(?<![\w-])(?<!\d\.)(?:[3-6]\d|2[2-7])\d\d(?:(?:[ .-]{0,2}\d{4}){2}[ .-]{0,2}\d{1,4}|[ -]?\d{6}[ -]?\d{4,5})(?!\w)"
)
_IBAN = re.compile(r"\b[A-Za-z]{2}\d\d(?:[ -]?[A-Za-z0-9]{4}){2,7}(?:[ -]?[A-Za-z0-9]{1,3})?\b")


def emails(text: str) -> Iterator[Finding]:
    if "@" in text or "%40" in text or "at]" in text or "at)" in text:
        for match in _EMAIL.finditer(text):
            if not english.NOT_A_MAILBOX.match(match[0]) and not _SIGNS_IN.search(
                before(text, match.start(), _COMMAND)
            ):
                yield *match.span(), "email"


def numbers(text: str) -> Iterator[Finding]:
    """Checksums and the words before a number tell these from versions, addresses and error codes."""
    text = text if text.isascii() else text.translate(_PLAIN_SIGNS)
    if not _SIX_DIGITS.search(text):
        return
    links = [range(*link.span()) for link in LINK.finditer(text)]
    for start, end, kind in (*_ibans(text), *_cards(text), *((*span, "phone") for span in phones(text))):
        if not any(start in link for link in links):
            yield start, end, kind


def before(text: str, position: int, length: int) -> str:
    return text[max(0, position - length) : position]


def _cards(text: str) -> Iterator[Finding]:
    for match in _CARD.finditer(text):
        digits = [int(digit) for digit in reversed(match[0]) if digit.isdigit()]
        if (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0:
            yield *match.span(), "card"


def _ibans(text: str) -> Iterator[Finding]:
    for match in _IBAN.finditer(text):
        candidate = match[0]
        # A short word after it looks like a last group.
        while len(compact := re.sub("[ -]", "", candidate)) >= _SHORTEST_IBAN:
            if int("".join(str(int(sign, 36)) for sign in compact[4:] + compact[:4])) % 97 == 1:
                yield match.start(), match.start() + len(candidate), "IBAN"
                break
            candidate = candidate.rpartition(" ")[0]
