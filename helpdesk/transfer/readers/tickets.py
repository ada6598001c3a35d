"""What the readers of ticket systems share."""

from typing import Any

from helpdesk.cases import Message
from helpdesk.transfer.readers import markup
from helpdesk.transfer.readers.columns import as_text
from helpdesk.transfer.readers.records import RejectedRow

Item = dict[str, Any]


def message(
    author: object, *, from_customer: bool, private: bool = False, text: object = "", html: object = ""
) -> Message:
    """HTML is preferred, since the plain form of a reply loses its lists and links."""
    body = markup.from_html(as_text(html)) if html else markup.without_images(as_text(text))
    return Message(as_text(author), body, from_customer, private, markup.has_image(as_text(html or text)))


def unsolved(line: int, source_id: object, status: object) -> RejectedRow:
    return RejectedRow(line, f"Ticket {source_id} is not solved: its status is {status}.", "skipped")


def texts(*values: object) -> tuple[str, ...]:
    return tuple(filter(None, map(as_text, values)))
