"""Takes the quoted history, the greeting and the signature off one message."""

import re
from collections.abc import Sequence

from helpdesk.cases import Message
from helpdesk.text.english.messages import (
    ATTRIBUTION,
    GREETING,
    HEADER,
    HISTORY,
    MAIL_GREETING,
    MAIL_HISTORY,
    MAIL_SIGN_OFF,
    PLEASANTRY,
    QUOTED_HEADER,
    SIGN_OFF,
)

_QUOTED_WITHIN = 10  # earlier messages that one may quote; looking through all is quadratic
_PROMPT = re.compile(r"> [a-z.][\w./\\-]* (?:\S+ ){0,4}(?:--?\w|/\w|install\b)")
_CONTENT = re.compile(r"(?:[-*] |\d+[.)] |\$ |`|--\w|P\.?S\b)")
_SIGNATURE_LINES = 12


def problem_text(message: str) -> str:
    """A message without its mail headers, quoted history, greeting, thanks and signature."""
    text = HEADER.sub("", message) if "\n" in message else message
    text = SIGN_OFF.sub("", HISTORY.split(text, maxsplit=1)[0].strip())
    text = PLEASANTRY.sub("", GREETING.sub("", text))
    return re.sub(r"\s*\n\s*", "\n", text).strip() or message


def message_text(thread: Sequence[Message], at: int) -> str:
    return own_words(thread[at].text, [message.text for message in thread[max(0, at - _QUOTED_WITHIN) : at]])


def own_words(text: str, earlier: Sequence[str] = ()) -> str:
    """What the writer wrote. `earlier` are the messages that it may quote."""
    body = "\n".join(_unquoted(split_history(text)[0], " ".join(earlier))).strip()
    if (greeting := MAIL_GREETING.match(body)) and greeting.end() < len(body):
        body = body[greeting.end() :]
    lines = body.split("\n")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines[: _signature_start(lines)])).strip()


def split_history(text: str) -> tuple[str, str]:
    """The message, and any history below it that is not marked line by line."""
    cuts = [match.start() for match in [MAIL_HISTORY.search(text)] if match]
    cuts += [
        m.start()
        for m in ATTRIBUTION.finditer(text)
        if not text[m.end() : m.end() + 20].lstrip().startswith(">")
    ]
    at = min(cuts, default=len(text))
    return text[:at], text[at:]


def quoted(text: str) -> str:
    """The message that this one replies to, as far as it is quoted."""
    own, history = split_history(text)
    lines = [line[1:].strip() for line in own.splitlines() if line.startswith(">")] or history.splitlines()[
        1:
    ]
    return "\n".join(line for line in lines if not QUOTED_HEADER.match(line))


def _unquoted(text: str, earlier: str) -> list[str]:
    """Answers between quoted lines stay, and so do code and commands written after a ">" prompt."""
    kept, in_code, attributed = [], False, ATTRIBUTION.search(text)
    for line in ATTRIBUTION.sub("", text).split("\n"):
        in_code ^= line.lstrip().startswith("```")
        is_command = not attributed and _PROMPT.match(line) and line[2:] not in earlier
        if in_code or is_command or not line.lstrip().startswith(">"):
            kept.append(line.rstrip())
    return kept


def _signature_start(lines: list[str]) -> int:
    filled = [at for at, line in enumerate(lines) if line]
    for place, at in enumerate(filled):
        if (
            not place
            or not MAIL_SIGN_OFF.fullmatch(lines[at].strip())
            or "\n".join(lines[:at]).count("```") % 2
        ):
            continue
        rest = [lines[later] for later in filled[place + 1 : place + 2 + _SIGNATURE_LINES]]
        is_name_next = not rest or (
            len(rest[0].split()) <= 5 and not re.search(r" \w+ .*[a-z]{3}[.:]$", rest[0])
        )
        if len(rest) <= _SIGNATURE_LINES and is_name_next and not any(map(_CONTENT.match, rest)):
            return at
    return len(lines)
