"""From a ticket's thread to a case. No format marks the reply that was the fix, so the wording decides."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from helpdesk.cases import Message
from helpdesk.importers.records import LeftOut, Record, Row
from helpdesk.importers.replies import own_words, split_history
from helpdesk.privacy import names
from helpdesk.text.passages import cut

_NOTICE = re.compile(
    r"""closed\ and\ merged|merged\ into\ (?:this\ )?(?:request|ticket)|out\ of\ (?:the\ )?office\ (?:until|from|and)
    |\b(?:clos(?:e|ed|ing)|mark(?:ed|ing)?|escalat(?:ed|ing))\ (?:this|the|your)\ (?:ticket|issue|request|case)
    |(?:request|ticket)\b.{0,30}\bhas\ been\ (?:received|created|updated|closed|solved|resolved|escalated)
    |received\ your\ (?:request|message)|\bclosing\b\W*$|haven't\ heard|rate\ (?:our|the|your)|\bour\ (?:\w+\ )?survey
    |feel\ free\ to\ (?:reach|contact|reply|reopen|ask|write|get|let)|anything\ else|(?:looking|look)\ into\ (?:it|this)
    |get\ back\ to\ you|while\ you\ wait|reply\ to\ this\ (?:e-?mail|message)
    |^\W*(?:\+1|same\ (?:here|issue|problem)|me\ too|any\ updates?)""",
    re.I | re.X,
)
_FAILED = re.compile(
    r"""\b(?:(?:did|does|do|has|is)\ ?n[o']?t\ (?:work|help|fix|solve|change)\w*|nope|(?:it|that)\ keeps|tried\ that
    |still\ (?:not|no\b|the\ same|\w+n't|fail|get|hav|happen|see|broken|\w+ing)\w*(?:\ work\w*)?|already\ tried
    |no\ (?:luck|joy|change|difference|effect)|same\ (?:error|problem|issue|result))""",
    re.I | re.X,
)
_WORKED = re.compile(r"\b(?:work(?:s|ed|ing (?:now|again))|fixed|solved|did (?:it|the trick)|sorted)\b", re.I)
_FOUND_IT = re.compile(
    r"\b(?:(?:fixed|solved|resolved)\b.{0,25}\bby|turn(?:s|ed) out|(?:fix|solution|cause|problem) was|figured)",
    re.I,
)
_RETRACTS = re.compile(
    r"\b(?:ignore|disregard) (?:my|that|the) (?:last|previous|earlier|above)|scratch that", re.I
)
_ENOUGH = re.compile(r"\S+\s+\S+\s+\S|\d|[^\x00-\u024f]{6}")  # three words, a number, or an unspaced script
_MOST_REPLIES = 3


def with_thread(record: Record, thread: Sequence[Message], staff: Collection[str] = ()) -> Row:
    """The record with its question and answer from the thread. `staff` are authors known to be of the team."""
    public = [at for at, message in enumerate(thread) if not message.private]
    opening = next((at for at in public[:1] if at == 0 or thread[at].from_customer), None)
    texts = {at: words_of(thread, at) for at in public}
    chosen = _fixes(thread, {at: text for at, text in texts.items() if at != opening}, staff)
    if not chosen:
        if any(not texts[at] and thread[at].has_image for at in public if at != opening):
            return LeftOut(record.line, f"The answer of {record.source_id} is only an image.")
        return LeftOut(
            record.line,
            f"No public reply of {record.source_id} holds a fix.",
            "skipped",
            withdraws=(record.source_id, record.content.title),
        )
    content = replace(
        record.content,
        question=texts[opening] if opening is not None else "",
        answer="\n\n".join(texts[at] for at in chosen),
    )
    marked = tuple(message._replace(chosen=at in chosen) for at, message in enumerate(thread))
    return replace(record, content=content, thread=marked)


def words_of(thread: Sequence[Message], at: int) -> str:
    return own_words(thread[at].text, [message.text for message in thread[max(0, at - 10) : at]])


def notes_before_the_answer(thread: Sequence[Message]) -> list[str]:
    """The private notes that a chosen reply could be quoting. A later note may well quote the reply."""
    last = max((at for at, message in enumerate(thread) if message.chosen), default=0)
    return [words_of(thread, at) for at, message in enumerate(thread[:last]) if message.private]


def requester_names(title: str, thread: Sequence[Message]) -> list[str]:
    """From the greetings and signatures that `own_words` takes off."""
    public = [(split_history(m.text)[0].strip(), m.from_customer) for m in thread if not m.private]
    found = (names.of_requester(title, text * own, text * (not own)) for text, own in public)
    return list(dict.fromkeys(name for own in found for name in own))


def _fixes(thread: Sequence[Message], texts: dict[int, str], staff: Collection[str]) -> list[int]:
    """The replies that say what to do and that nobody took back or turned down; failing those, an explanation."""
    standing: list[int] = []
    strength = {at: _strength(text) for at, text in texts.items()}
    for at, text in texts.items():
        if not thread[at].from_customer:
            standing = standing[: -1 if _RETRACTS.search(text) else None] + [at] * bool(strength[at])
        elif (
            _FOUND_IT.search(text)
            and len(text.split()) > 7
            and not _credits_the_reply(text, standing, strength)
        ):
            standing, strength[at] = [at], 2
        elif not _WORKED.search((parts := _FAILED.split(text.replace("’", "'")))[-1]) and len(parts) > 1:
            standing = []
    standing = [at for at in standing if thread[at].author in staff] or standing
    best = [at for at in standing if strength[at] == max(map(strength.__getitem__, standing))]
    if not best or strength[best[0]] < 2:
        return best[-1:]
    # A bystander's "please add this too" also reads as an instruction, so one author's replies make the answer.
    return [at for at in best if thread[at].author == thread[best[0]].author][-_MOST_REPLIES:]


def _credits_the_reply(text: str, standing: list[int], strength: dict[int, int]) -> bool:
    own_work = re.search(r"never ?mind|myself|instead|\bI (?:fixed|solved|found|figured)", text, re.I)
    return not own_work and any(strength[at] == 2 for at in standing)


def _strength(text: str) -> int:
    """2 for instructions, 1 for an explanation, 0 for courtesies, requests and notices."""
    useful = [
        piece
        for piece in cut(text[:20_000])
        if not piece.filler and not _NOTICE.search(text[piece.start : piece.end][:200])
    ]
    if any(piece.instructs for piece in useful):
        return 2
    return int(any(_ENOUGH.search(text, piece.start, piece.end) for piece in useful))
