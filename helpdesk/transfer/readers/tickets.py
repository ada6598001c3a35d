"""What the readers of ticket systems share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from helpdesk.cases import Content
from helpdesk.imported import Message
from helpdesk.transfer.readers import markup
from helpdesk.transfer.readers.columns import as_text
from helpdesk.transfer.readers.records import Record, RejectedRow, Row, Source, withdrawal

Item = dict[str, Any]


def message(
    author: object, *, from_customer: bool, private: bool = False, text: object = "", html: object = ""
) -> Message:
    """HTML is preferred, since the plain form of a reply loses its lists and links."""
    body = markup.from_html(as_text(html)) if html else markup.without_images(as_text(text))
    return Message(as_text(author), body, from_customer, private, markup.has_image(as_text(html or text)))


def unsolved(
    line: int, source: Source, source_id: str, status: object, title: str = "", as_of: str = ""
) -> RejectedRow:
    record = Record(line, source_id, Content(title=title), source=source, as_of=as_of)
    return withdrawal(record, f"Ticket {source_id} is not solved: its status is {status}.")


def with_thread(record: Record, thread: Sequence[Message], staff: Sequence[str] = ()) -> Row:
    if not thread:
        return withdrawal(record, f"{record.source_id} has no public reply.")
    return replace(record, thread=tuple(thread), staff=tuple(staff))


def texts(*values: object) -> tuple[str, ...]:
    return tuple(filter(None, map(as_text, values)))
