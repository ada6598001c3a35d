"""Takes the quoted history, the greeting and the signature off one message."""

import re
from collections.abc import Sequence

_ATTRIBUTION = re.compile(
    r"^(?:On|Am|Le|El|Op) [^\n]{4,200}(?:\n[^\n>]{0,200})?(?:wrote|écrit|escribió|(?:schrieb|schreef)[^\n]{0,80}) ?: *$",
    re.M,
)
_HISTORY = re.compile(
    r"""^[-_ *#]*(?:Original\ Message|Forwarded\ message|Begin\ forwarded\ message|Please\ type\ your\ reply)\b.*$
    |^(?:_{10,}\n+)?\**(?:From|Von|De):\**\ .+\n+(?:.+\n+)?\**(?:Sent|Date|Gesendet|Envoyé):""",
    re.M | re.I | re.X,
)
_PROMPT = re.compile(r"> [a-z.][\w./\\-]* (?:\S+ ){0,4}(?:--?\w|/\w|install\b)")
_GREETING = re.compile(
    r"(?:hi|hello|hey|dear|hallo|greetings|good (?:morning|afternoon|evening))\b"
    r"(?:,?(?: [\w.'@-]+){0,3} ?[,!:]?[ ]*\n+|(?: [\w.'@-]+){0,2} ?[,!:-] +)",
    re.I,
)
_SIGN_OFF = re.compile(
    r"(?:(?:with )?(?:best|kind|warm|many)? ?(?:regards|wishes|thanks)"
    r"(?: again| in advance| (?:and|&) regards)?|sincerely"
    r"|cheers|best(?=,)|thank you|yours \w+)(?:[,.!]*|[,.!] [A-Z][\w.'-]*(?: [A-Z][\w.'-]*){0,2})"
    r"|--|Sent from my .*|Get Outlook for .*",
    re.I,
)
_CONTENT = re.compile(r"(?:[-*] |\d+[.)] |\$ |`|--\w|P\.?S\b)")
_SIGNATURE_LINES = 12


def own_words(text: str, earlier: Sequence[str] = ()) -> str:
    """What the writer wrote. `earlier` are the messages that it may quote."""
    body = "\n".join(_unquoted(split_history(text)[0], " ".join(earlier))).strip()
    if (greeting := _GREETING.match(body)) and greeting.end() < len(body):
        body = body[greeting.end() :]
    lines = body.split("\n")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines[: _signature_start(lines)])).strip()


def split_history(text: str) -> tuple[str, str]:
    """The message, and any history below it that is not marked line by line."""
    cuts = [match.start() for match in [_HISTORY.search(text)] if match]
    cuts += [
        m.start()
        for m in _ATTRIBUTION.finditer(text)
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
    return "\n".join(line for line in lines if not re.match(r"(?:From|Sent|Date|To|Cc|Subject): ", line))


def _unquoted(text: str, earlier: str) -> list[str]:
    """Answers between quoted lines stay, and so do code and commands written after a ">" prompt."""
    kept, in_code, attributed = [], False, _ATTRIBUTION.search(text)
    for line in _ATTRIBUTION.sub("", text).split("\n"):
        in_code ^= line.lstrip().startswith("```")
        is_command = not attributed and _PROMPT.match(line) and line[2:] not in earlier
        if in_code or is_command or not line.lstrip().startswith(">"):
            kept.append(line.rstrip())
    return kept


def _signature_start(lines: list[str]) -> int:
    filled = [at for at, line in enumerate(lines) if line]
    for place, at in enumerate(filled):
        if not place or not _SIGN_OFF.fullmatch(lines[at].strip()) or "\n".join(lines[:at]).count("```") % 2:
            continue
        rest = [lines[later] for later in filled[place + 1 : place + 2 + _SIGNATURE_LINES]]
        is_name_next = not rest or (
            len(rest[0].split()) <= 5 and not re.search(r" \w+ .*[a-z]{3}[.:]$", rest[0])
        )
        if len(rest) <= _SIGNATURE_LINES and is_name_next and not any(map(_CONTENT.match, rest)):
            return at
    return len(lines)
