"""Addresses, numbers and secrets. Each finder yields (start, end, kind)."""

import re
from collections.abc import Iterator

from helpdesk.text.english import is_english
from helpdesk.text.words import stems

Finding = tuple[int, int, str]

LINK = re.compile(r"\b(?:[a-z]{3,9}://|www\.)[^\s<>\"')\]]+")
_EMAIL = re.compile(
    r"(?<![\w.%+'-])[\w.%+'-]{1,64}(?:@|%40| ?[\[(]at[\])] ?)(?:[\w-]{1,63}\.){1,8}[a-zA-Z]{2,24}\b"
)
_NOT_A_MAILBOX = re.compile(r"'?(?:git|root|your[\w.-]*)@|.*\.(?:png|jpe?g|svg|gif|service|xpi)$", re.I)

_SIX_DIGITS = re.compile(r"[0-9](?:[ ./\u00a0()-]{0,3}[0-9]){5}")
_DIGITS = re.compile(r"(?<![\w.+/=#\\-])(?<!\d:)[+(]{0,2}\d(?:[ ./\u00a0()-]{0,3}\d){6,18}(?![\w@]|[.:-]\d)")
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
_SAYS_PHONE = re.compile(
    r"\b(?:(?:tele)?phone|tel|call|mobile|cell|whatsapp|fax|(?:reach|text|ring) me|my number)\b\D{0,22}$",
    re.I,
)
_SAYS_CODE = re.compile(
    r"\b(?:error|code|build|version|bug|order|serial|model|part|id|kb|ticket|case|imei)\b\W{0,3}(?:no\W+|number\W+|is\W+)?$",
    re.I,
)
_CARD = re.compile(
    r"(?<![\w.-])(?:[3-6]\d|2[2-7])\d\d(?:[ -]?\d{4}[ -]?\d{4}[ -]?\d{1,4}|[ -]?\d{6}[ -]?\d{4,5})(?!\w)"
)
_IBAN = re.compile(r"\b[A-Za-z]{2}\d\d(?: ?[A-Za-z0-9]{4}){2,7}(?: ?[A-Za-z0-9]{1,3})?\b")

_TOKEN = re.compile(
    r"""\b(?:(?:gh[pousr]|github_pat|[sr]k_(?:live|test)|whsec|hf|npm)_\w{16,}|(?:sk|xox[abprs]|glpat)-[\w-]{16,}
    |A[KS]IA[0-9A-Z]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)
    |-----BEGIN[ A-Z]*PRIVATE\ KEY-----[^-]*(?:-----END[ A-Z]*-----)?""",
    re.X,
)
_TOKEN_HINTS = ("_", "sk-", "xox", "glpat", "AKIA", "ASIA", "AIza", "eyJ", "-BEGIN")
_SECRET_WORDS = re.compile(
    "pass|pw|pin|cv[vc]|token|secret|bearer|authorization:|api|access|licen|product|private|recovery"
)
_SECRET = re.compile(
    r"""(?:(?P<password>(?<![a-z])(?:pass(?:word|wort|code|phrase|wd)|pwd?|pin(?:\ code)?|cv[vc]))
    |token|secret|(?<![a-z])(?:api|access|licen[cs]e|product|private|recovery)[ _-]?key|bearer|authorization:\ basic)
    (?:\ for\ [\w@. ]{1,30}?)?["']?(?P<link>\ ?[:=]\ *|\ (?:is|was|to)(?:\ now|\ set\ to)?:?\ +|\ +)
    (?P<quote>["'`“]?)(?P<value>(?:(?!&\w+=)[^\s"'`”]){3,512})""",
    re.I | re.X,
)
_IN_LINK = re.compile(
    r"://[^\s/:@]+:([^\s/@]+)@|[?&](?:\w*token|\w*key|secret|sig(?:nature)?|password|pwd|auth)=([^\s&#)]{8,})",
    re.I,
)
_HARMLESS = re.compile(
    r"[\[<({*$%]|https?:|[\w-]+[/>]|(?:oauth|xoauth|sha|md|utf|tls|pop|win|base)[\d.-]*$|0x|\d+(?:th|x|-\w+)$|(?:\w+-)+[a-z]+$",
    re.I,
)
_PLAIN_WORDS = frozenset(
    [
        "none",
        "null",
        "true",
        "false",
        "yes",
        "normal",
        "password",
        "required",
        "incorrect",
        "invalid",
        "wrong",
        "empty",
        "blank",
        "expired",
    ]
)


def emails(text: str) -> Iterator[Finding]:
    if "@" in text or "%40" in text or "at]" in text or "at)" in text:
        for match in _EMAIL.finditer(text):
            signs_in = re.search(r"://[^\s/]+:$", text[max(0, match.start() - 80) : match.start()])
            if not signs_in and not _NOT_A_MAILBOX.match(match[0]):
                yield *match.span(), "email"


def numbers(text: str) -> Iterator[Finding]:
    """Checksums and the words before a number tell these from versions, addresses and error codes."""
    if not _SIX_DIGITS.search(text):
        return
    links = [range(*link.span()) for link in LINK.finditer(text)]
    for start, end, kind in (*_ibans(text), *_cards(text), *_phones(text)):
        if not any(start in link for link in links):
            yield start, end, kind


def secrets(text: str) -> Iterator[Finding]:
    if any(hint in text for hint in _TOKEN_HINTS):
        yield from ((*match.span(), "token") for match in _TOKEN.finditer(text))
    if "://" in text and ("=" in text or "@" in text):
        yield from ((*match.span(match.lastindex or 0), "token") for match in _IN_LINK.finditer(text))
    for match in _labelled(text):
        value = match["value"] if match["quote"] else match["value"].rstrip(".,;:)?")
        ends_line = text[match.end() : match.end() + 1] in ("", "\n") or value != match["value"]
        if _is_secret(match, value, ends_line):
            yield (
                match.start("value"),
                match.start("value") + len(value),
                "password" if match["password"] else "token",
            )


def _labelled(text: str) -> Iterator[re.Match[str]]:
    """The pattern is slow, so it is tried only where one of its words stands."""
    lower = text.replace("İ", "I").lower()  # the one letter whose small form is longer
    return filter(None, (_SECRET.match(text, word.start()) for word in _SECRET_WORDS.finditer(lower)))


def _is_secret(match: re.Match[str], value: str, ends_line: bool) -> bool:
    if len(value) < 3 or _HARMLESS.match(value) or value.lower() in _PLAIN_WORDS:
        return False
    has_digit, link = any(map(str.isdigit, value)), match["link"].strip().lower()
    if not match["password"]:
        return len(value) >= 12 and (has_digit or bool(link and re.search("[a-z][A-Z]", value)))
    if value.isdigit():
        return len(value) >= 4 or match["password"].lower().startswith("cv")
    if not link:
        return has_digit and len(value) >= 6 and "." not in value
    if link == "to":  # as in "add the password to iOS17"
        return has_digit and len(value) >= 6 and "." not in value
    odd = has_digit or re.search(r"\w[!@#$%^&*_+]+\w", value)
    return bool(
        odd
        or (match["quote"] and link != ":")
        or (link[-1] in ":=" and ends_line)
        or (ends_line and not is_english(stems([value.lower().rstrip("!")])[0]) and value.isalpha())
    )


def _phones(text: str) -> Iterator[Finding]:
    for match in _DIGITS.finditer(text):
        number, before = match[0], text[max(0, match.start() - 40) : match.start()]
        digits = sum(map(str.isdigit, number))
        if digits > 15 or _NOT_A_PHONE.match(number) or (number[0] != "+" and _SAYS_CODE.search(before)):
            continue
        if (digits >= 9 and _PHONE_SHAPE.fullmatch(number)) or (
            _SAYS_PHONE.search(before) and number.count(".") in (0, 2, 4)
        ):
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
            len(compact := candidate.replace(" ", "")) >= 15
        ):  # a short word after it looks like a last group
            if int("".join(str(int(sign, 36)) for sign in compact[4:] + compact[:4])) % 97 == 1:
                yield match.start(), match.start() + len(candidate), "IBAN"
                break
            candidate = candidate.rpartition(" ")[0]
