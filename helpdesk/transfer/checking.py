"""Checks and masks a record, and decides whether an agent has to look at it."""

from dataclasses import replace

from helpdesk.cases import check_length
from helpdesk.errors import InvalidInput
from helpdesk.imported import digest
from helpdesk.privacy import masking
from helpdesk.privacy.tickets import LOOKS_PERSONAL, RELAYS_A_NOTE, mask_ticket, relays_a_note
from helpdesk.text.english.names import NOT_NAMES
from helpdesk.text.english.people import is_name
from helpdesk.transfer.readers.records import Record, RejectedRow, Row

_CELL_CHARACTERS = 32_000  # of a rejected row; a spreadsheet holds no more


def check_and_mask(row: Row, team: frozenset[str], reviewed: bool = False) -> Row:
    """The row as it would be stored. With `reviewed`, nothing is held on mere suspicion."""
    if isinstance(row, RejectedRow):
        return replace(row, withdraws=_masked(row.withdraws, team)) if row.withdraws else row
    try:
        check_length("notes", row.notes)
        check_length("source_id", row.source_id)
        row = replace(row, content=row.content.checked())
    except InvalidInput as error:
        cells = row.cells or {"id": row.source_id, **row.content.texts(), **row.written_dates}.items()
        withdraws = (
            _masked(replace(row, content=row.content.with_changes(answer="")), team) if row.hold else None
        )
        return RejectedRow(
            row.line,
            str(error),
            cells=[(name, text[:_CELL_CHARACTERS]) for name, text in cells],
            withdraws=withdraws,
        )
    if row.extras:
        return row
    masked = _masked(row, team)
    if relays_a_note(row.content.answer, row.thread):
        return replace(masked, suspicion=RELAYS_A_NOTE)
    if reviewed:
        return replace(masked, suspicion="", doubts=())
    return replace(masked, suspicion=LOOKS_PERSONAL) if masked.doubts and not masked.suspicion else masked


def key_of(record: Record) -> str:
    """Its id or, without one, a digest of its problem."""
    return record.source_id or digest(record.content.title) + digest(record.content.question)


def _masked(record: Record, team: frozenset[str]) -> Record:
    """The key is taken before masking, whose rules may change."""
    own = team | {address.lower() for address in record.team} if record.team else team
    # An agent may go by "Acme Support", and masking "Acme" would spoil the answers.
    names = (
        *record.names,
        *(
            name
            for name in dict.fromkeys(record.agents)
            if is_name(name) and NOT_NAMES.isdisjoint(name.lower().split())
        ),
    )
    content, masks, doubts = mask_ticket(record.content, record.thread, names, own)
    # The case number is public.
    source_id = masking.mask_text(record.source_id) if "@" in record.source_id else record.source_id
    key = key_of(record) if source_id == record.source_id else digest(record.source_id)
    return replace(
        record,
        source_id=source_id,
        key=key,
        names=names,
        content=content,
        unmasked=record.content if masks else None,
        masks=masks,
        doubts=doubts,
        cells=(),
    )
