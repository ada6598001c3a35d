"""From a ticket's thread to a case. No format marks the reply that was the fix, so the wording decides."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from enum import IntEnum

from helpdesk.cases import Message
from helpdesk.text.english import threads as cues
from helpdesk.text.english.messages import MAYBE_HISTORY
from helpdesk.text.messages import message_text
from helpdesk.text.passages import passage_spans
from helpdesk.transfer.readers.records import Record, RejectedRow, Row

_MOST_REPLIES = 3  # in one answer; more keep more steps, and more dead ends
_OWN_FIX_WORDS = 7  # a customer's "figured it out" needs more words than this to say how
_JUDGED_CHARACTERS, _NOTICE_WITHIN = 20_000, 200  # of a reply, and of one of its passages
_ENOUGH = re.compile(r"\S+\s+\S+\s+\S|\d|[^\x00-\u024f]{6}")  # three words, a number, or an unspaced script


class _Offers(IntEnum):
    NOTHING = 0  # courtesies, requests and notices
    EXPLANATION = 1
    INSTRUCTIONS = 2


def with_thread(record: Record, thread: Sequence[Message], staff: Collection[str] = ()) -> Row:
    """The record with its question and answer from the thread. `staff` are authors known to be of the team."""
    public = [at for at, message in enumerate(thread) if not message.private]
    opening = next((at for at in public[:1] if at == 0 or thread[at].from_customer), None)
    texts = {at: message_text(thread, at) for at in public}
    chosen = _fixes(thread, {at: text for at, text in texts.items() if at != opening}, staff)
    if not chosen:  # the fullest reply then gives an agent something to start from
        texts |= {at: thread[at].text for at in public if at != opening and not texts[at]}
        replies = [at for at in public if at != opening and texts[at]]
        chosen = sorted(replies, key=lambda at: (not thread[at].from_customer, len(texts[at])))[-1:]
        record = replace(record, hold=record.hold or "no reply clearly holds the fix")
    if not chosen:
        if any(not texts[at] and thread[at].has_image for at in public if at != opening):
            return RejectedRow(record.line, f"The answer of {record.source_id} is only an image.")
        return RejectedRow(
            record.line,
            f"{record.source_id} has no public reply.",
            "skipped",
            withdraws=(record.source_id, record.content.title),
        )
    content = replace(
        record.content,
        question=texts[opening] if opening is not None else "",
        answer="\n\n".join(texts[at] for at in chosen),
    )
    if not record.hold and any(map(MAYBE_HISTORY.search, (content.question, content.answer))):
        record = replace(record, hold="a message may quote earlier mail")
    marked = tuple(message._replace(chosen=at in chosen) for at, message in enumerate(thread))
    return replace(record, content=content, thread=marked)


def _fixes(thread: Sequence[Message], texts: dict[int, str], staff: Collection[str]) -> list[int]:
    """The replies that say what to do and that nobody took back or turned down; failing those, an explanation."""
    standing: list[int] = []
    offers = {at: _offers(text) for at, text in texts.items()}
    for at, text in texts.items():
        if not thread[at].from_customer:
            if cues.RETRACTS.search(text):
                standing = standing[:-1]
            if offers[at]:
                standing.append(at)
        elif _is_own_fix(text, any(offers[earlier] is _Offers.INSTRUCTIONS for earlier in standing)):
            standing, offers[at] = [at], _Offers.INSTRUCTIONS
        elif _turns_down(text):
            standing = []
    standing = [at for at in standing if thread[at].author in staff] or standing
    instructions = [at for at in standing if offers[at] is _Offers.INSTRUCTIONS]
    if not instructions:
        return standing[-1:]
    # A bystander's "please add this too" also reads as an instruction, so one author's replies make the answer.
    return [at for at in instructions if thread[at].author == thread[instructions[0]].author][-_MOST_REPLIES:]


def _is_own_fix(text: str, after_instructions: bool) -> bool:
    """Whether the customer says how they solved it, and is not just crediting a reply."""
    says_how = cues.FOUND_IT.search(text) and len(text.split()) > _OWN_FIX_WORDS
    return bool(says_how and (cues.OWN_WORK.search(text) or not after_instructions))


def _turns_down(text: str) -> bool:
    """Whether the customer reports a failure, and no success after it."""
    *before_failures, rest = cues.FAILED.split(text.replace("’", "'"))
    return bool(before_failures) and not cues.WORKED.search(rest)


def _offers(text: str) -> _Offers:
    spans = passage_spans(text[:_JUDGED_CHARACTERS])
    useful = [
        span for span in spans if not span.filler and not cues.NOTICE.search(span.text[:_NOTICE_WITHIN])
    ]
    if any(span.instructs for span in useful):
        return _Offers.INSTRUCTIONS
    return _Offers.EXPLANATION if any(_ENOUGH.search(span.text) for span in useful) else _Offers.NOTHING
