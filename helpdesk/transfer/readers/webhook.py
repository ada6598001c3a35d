"""One ticket that the API was given."""

from collections.abc import Mapping, Sequence
from typing import Any

from helpdesk.cases import STANDING_FIELDS
from helpdesk.imported import Message
from helpdesk.transfer.readers import markup, standing, threads
from helpdesk.transfer.readers.columns import as_text, content_from
from helpdesk.transfer.readers.records import Record, Row, Source
from helpdesk.transfer.readers.tickets import texts, with_thread


def ticket(given: Mapping[str, Any], thread: Sequence[Message]) -> Row:
    cells = {name: as_text(value) for name, value in given.items()}
    content = content_from(cells, given.get("tags", ()))
    record = Record(
        1,
        as_text(given["source_id"]),
        content,
        as_text(given.get("created")),
        as_text(given["notes"]),
        source=Source("api", is_system=True),
        names=texts(given["requester"]),
    )
    record = standing.stating(record, **{name: given[name] for name in STANDING_FIELDS if name in given})
    messages = [m._replace(author=as_text(m.author), text=markup.from_cell(as_text(m.text))) for m in thread]
    return next(threads.as_cases([with_thread(record, messages) if messages else record]))
