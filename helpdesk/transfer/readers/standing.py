"""A record's approval, audience and expiry, as its columns, its kind or the import's options give them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from helpdesk.fields import Audience
from helpdesk.text.english import headers as english
from helpdesk.transfer.readers import marks
from helpdesk.transfer.readers.marks import Mark
from helpdesk.transfer.readers.records import ReadContext, Record, Row

_AUDIENCES = dict.fromkeys(english.PUBLIC, Audience.EVERYONE) | dict.fromkeys(
    english.FOR_AGENTS, Audience.AGENTS
)


def stating(record: Record, **values: Any) -> Record:
    return replace(record, content=replace(record.content, **values), stated={*record.stated, *values})


def as_article(record: Record) -> Record:
    """The team wrote it to be read, so it arrives approved, unless it says otherwise."""
    return record if "approved" in record.stated else stating(record, approved=True)


def for_audience(row: Row, audience: Audience) -> Row:
    """An import for agents makes every case theirs. An import for everyone opens none that is marked as theirs."""
    return stating(row, audience=audience) if isinstance(row, Record) and audience is Audience.AGENTS else row


def with_cells(record: Record, cells: dict[str, Mark]) -> Record:
    """`cells` are those of the standing fields that the row has."""
    values: dict[str, Any] = {}
    if "approved" in cells:
        values["approved"] = cells["approved"].key in english.APPROVED
    if "audience" in cells and cells["audience"].key in _AUDIENCES:
        values["audience"] = _AUDIENCES[cells["audience"].key]
    if "valid_until" in cells:
        values["valid_until"] = None  # the date is read once its whole column is known
        record = replace(record, other_dates={"valid_until": cells["valid_until"].value})
    return stating(record, **values) if values else record


def against(record: Record, found: Sequence[Mark], reading: ReadContext) -> list[Mark]:
    """The marks that hold it back. "Internal" is no reason to keep a case from agents."""
    is_for_agents = Audience.AGENTS in (record.content.audience, reading.audience)
    return marks.against(
        (mark for mark in found if mark.field == "status" or not is_for_agents), reading.accept
    )
