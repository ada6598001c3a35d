"""Cleaning: what is done to text before it is stored, and to a question before it is searched."""

import re

from helpdesk.text.words import fold

_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_UNPRINTABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff]")

_HEADER = re.compile(r"^(?:(?:from|to|cc|bcc|date|sent|reply-to):.*|(?:subject|re|fwd?): *)", re.I | re.M)
_HISTORY = re.compile(r"^(?:On .{5,200} wrote:|-{2,} ?Original Message.*|-- ?|Sent from my \w+)$", re.M)
_GREETING = re.compile(
    r"^(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day))\b"
    r"(?:(?: [\w'-]+){0,3} ?(?:[,!.:]+|$))? *",
    re.I | re.M,
)
_SIGN_OFF = re.compile(
    r"^(?:(?:best|kind|warm|many)? ?(?:regards|wishes|thanks)|sincerely|cheers|thank you)[,.!]*"
    r"(?:\n+.{1,60}){0,5}\Z",
    re.I | re.M,
)
_PLEASANTRY = re.compile(
    r"(?:^|(?<=[.!?] ))(?:(?:many )?thank(?:s| you)(?: (?:so|very) much| a lot)?(?: in advance)?"
    r"(?: for (?:any|your|the) \w+)?|please (?:help|advise)(?: me)?|any (?:ideas?|suggestions?)"
    r"|can (?:any|some)(?:one|body) help(?: me)?|any (?:help|advice)[\w ]{0,30} appreciated)(?:[.!?]+|$)",
    re.I | re.M,
)


def clean(text: str) -> str:
    """One kind of line break, and no control characters."""
    return _UNPRINTABLE.sub("", _LINE_BREAK.sub("\n", text)).strip()


def gist(message: str) -> str:
    """A message without its mail headers, quoted history, greeting, thanks and signature."""
    text = _HEADER.sub("", message) if "\n" in message else message
    text = _SIGN_OFF.sub("", _HISTORY.split(text, maxsplit=1)[0].strip())
    text = _PLEASANTRY.sub("", _GREETING.sub("", text))
    return re.sub(r"\s*\n\s*", "\n", text).strip() or message


def for_encoder(question: str) -> str:
    """Full-width letters and runs of "!!!" would be foreign to the encoder."""
    return re.sub(r"([!?.])\1+", r"\1", fold(question))
