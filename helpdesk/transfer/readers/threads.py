"""From a ticket's thread to a case."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from helpdesk.imported import Message
from helpdesk.text.english.messages import MAYBE_HISTORY
from helpdesk.text.messages import message_text
from helpdesk.text.replies.choice import choose
from helpdesk.text.replies.posts import posts_of
from helpdesk.text.signatures import RepeatedEndings
from helpdesk.transfer.readers.records import Record, RejectedRow, Row, read_or_reject, withdrawal

_READ_AHEAD = 500  # tickets, so that the first ones too lose the signatures that later ones reveal
_MOST_BYTES = 50 << 20  # of their pictures


def as_cases(rows: Iterable[Row]) -> Iterator[Row]:
    """Each record that has a thread gets its question and answer from it."""
    endings, remaining = RepeatedEndings(), iter(rows)
    while batch := _ahead(remaining):
        for row in batch:
            if isinstance(row, Record):
                endings.learn(row.thread)
        for row in batch:
            if isinstance(row, Record) and row.thread:
                yield read_or_reject(_as_case, row.line, row, endings.marked(row.thread))
            else:
                yield row


def _ahead(rows: Iterator[Row]) -> list[Row]:
    batch, size = [], 0
    for row in islice(rows, _READ_AHEAD):
        batch.append(row)
        if (
            size := size + (sum(map(len, row.images.values())) if isinstance(row, Record) else 0)
        ) > _MOST_BYTES:
            break
    return batch


def candidates(thread: Sequence[Message]) -> tuple[str, dict[int, str]]:
    """The question, and the own words of the other public messages, by position."""
    texts = {at: message_text(thread, at) for at, message in enumerate(thread) if not message.private}
    first = next(iter(texts), None)
    return texts.pop(first) if first is not None and (
        first == 0 or thread[first].from_customer
    ) else "", texts


def _as_case(line: int, record: Record, thread: Sequence[Message]) -> Row:
    question, texts = candidates(thread)
    chosen, is_sure = choose(posts_of(thread, f"{record.content.title} {question}", texts), record.staff)
    if not chosen:  # what was cut may be all that there is
        texts = {at: thread[at].text for at in texts}
        chosen = sorted(
            filter(texts.get, texts), key=lambda at: (not thread[at].from_customer, len(texts[at]))
        )[-1:]
    if not chosen:
        if any(thread[at].has_image for at in texts):
            return RejectedRow(line, f"The answer of {record.source_id} is only an image.")
        return withdrawal(replace(record, thread=()), f"{record.source_id} has no public reply.")
    content = replace(record.content, question=question, answer="\n\n".join(texts[at] for at in chosen))
    suspicion = record.suspicion if is_sure else "no reply clearly holds the fix"
    if not suspicion and any(map(MAYBE_HISTORY.search, (content.question, content.answer))):
        suspicion = "a message may quote earlier mail"
    marked = tuple(message._replace(chosen=at in chosen) for at, message in enumerate(thread))
    return replace(record, content=content, thread=marked, suspicion=suspicion)
