"""E-mail addresses, and phone, card and bank account numbers."""

import re
from collections.abc import Iterator

from helpdesk.privacy.findings import Finding, before, without_links
from helpdesk.privacy.phones import phones
from helpdesk.text.english import personal as english

_EMAIL = re.compile(
    r"(?<![\w.%+'-])[\w.%+'-]{1,64}(?:@ ?|%40| @ | ?[\[(]at[\])] ?)(?:[\w-]{1,63}\.){1,8}[a-zA-Z]{2,24}\b"
)
_AT_A_PROVIDER = re.compile(r" at (?:gmail|hotmail|yahoo|icloud|outlook|proton|aol|gmx)\.")
_SPELT_OUT = re.compile(
    r"""(?<![\w.+-])[\w.+-]{1,40}(?:\ ?[\[(]?(?:dot|underscore)[\])]?\ ?[\w-]{1,30}){0,3}(?:\ at\ |\ ?[\[({]at[\])}]\ ?|@)
    [\w-]{2,30}(?:(?:\ dot\ |\ ?[\[({]dot[\])}]\ ?)[a-z]{2,20}){1,3}\b
    |(?<![\w.+-])(?=[a-z]*[\d._])[\w.+-]{3,40}"""
    rf"(?-x:{_AT_A_PROVIDER.pattern})[a-z.]{{2,6}}\b",
    re.I | re.X,
)
# A link that dials or chats, and one to somebody's own page.
_DIALS = re.compile(
    r"(?:\b(?:tel|sms|callto):|wa\.me/|[?&](?:phone|tel|mobile)=)((?:\+|%2B)?[\d().-]{6,20}\d)", re.I
)
_PROFILE = re.compile(
    r"(?:linkedin\.com/in|paypal\.me|calendly\.com|steamcommunity\.com/(?:id|profiles))/([\w.%-]+)", re.I
)
_COMMAND = 80  # characters before an address in which `ssh` makes it a login
_SHORTEST_IBAN = 15
_SIGNS_IN = re.compile(r"(?:://[^\s/]+:|\b(?:ssh|scp|sftp)(?: -\S+)* )$")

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
                yield Finding(*match.span(), "email")
    if "dot" in (lower := text.lower()) or _AT_A_PROVIDER.search(lower):
        yield from (Finding(*match.span(), "email") for match in _SPELT_OUT.finditer(text))


def in_links(text: str) -> Iterator[Finding]:
    if ":" in text or "/" in text:
        yield from (Finding(*match.span(1), "phone") for match in _DIALS.finditer(text))
        yield from (Finding(*match.span(1), "user name") for match in _PROFILE.finditer(text))


def numbers(text: str) -> Iterator[Finding]:
    """Checksums and the words before a number tell these from versions, addresses and error codes."""
    yield from (Finding(*match.span(), "phone") for match in english.SPOKEN_NUMBER.finditer(text))
    if not _SIX_DIGITS.search(text):
        return
    text = without_links(text)
    yield from _ibans(text)
    yield from _cards(text)
    yield from (Finding(*span, "phone") for span in phones(text))


def _cards(text: str) -> Iterator[Finding]:
    for match in _CARD.finditer(text):
        digits = [int(digit) for digit in reversed(match[0]) if digit.isdigit()]
        if (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0:
            yield Finding(*match.span(), "card")


def _ibans(text: str) -> Iterator[Finding]:
    for match in _IBAN.finditer(text):
        candidate = match[0]
        # A short word after it looks like a last group.
        while len(compact := re.sub("[ -]", "", candidate)) >= _SHORTEST_IBAN:
            if int("".join(str(int(sign, 36)) for sign in compact[4:] + compact[:4])) % 97 == 1:
                yield Finding(match.start(), match.start() + len(candidate), "IBAN")
                break
            candidate = candidate.rpartition(" ")[0]
