"""One ticket that the API was given."""

from collections.abc import Mapping, Sequence
from typing import Any

from helpdesk.cases import Content, Message
from helpdesk.importers import markup
from helpdesk.importers.columns import as_text
from helpdesk.importers.records import Record, Row
from helpdesk.importers.threads import with_thread
from helpdesk.importers.tickets import texts


def ticket(given: Mapping[str, Any], thread: Sequence[Message]) -> Row:
    fields: dict[str, Any] = {name: as_text(given.get(name)) for name in ("title", "category", "url")}
    fields |= {name: markup.from_cell(as_text(given.get(name))) for name in ("question", "answer")}
    content = Content(**fields, tags=texts(*given.get("tags", ())))
    record = Record(
        1,
        as_text(given["source_id"]),
        content,
        as_text(given.get("created")),
        as_text(given["notes"]),
        names=texts(given["requester"]),
    )
    messages = [m._replace(author=as_text(m.author), text=markup.from_cell(as_text(m.text))) for m in thread]
    return with_thread(record, messages) if messages else record
