"""Exports the cases, and restores what a JSON Lines export carries beside their content."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from helpdesk.casebook import merging
from helpdesk.cases import CONTENT_FIELDS, LIVE, Case, ExportExtras, ImportDetails, Status
from helpdesk.context import Context
from helpdesk.errors import InvalidInput
from helpdesk.store import cases, import_details, revisions, wordings
from helpdesk.store.database import Connection, in_batches
from helpdesk.store.wordings import Kind
from helpdesk.transfer import spreadsheets
from helpdesk.transfer.readers import own_export
from helpdesk.transfer.readers.records import Record

_COLUMNS = ("id", *CONTENT_FIELDS, "status", "notes")
_SUFFIXES = (".jsonl", ".csv", ".xlsx")


def export(context: Context, path: Path) -> int:
    suffix = path.suffix.lower()
    if suffix not in _SUFFIXES:
        raise InvalidInput(f"The file's name must end in {', '.join(_SUFFIXES)}.")
    with context.database.read() as connection, spreadsheets.replacing(path) as scratch:
        ids = cases.ids(connection, LIVE)
        batches = (list(cases.get(connection, batch).values()) for batch in in_batches(ids, 1_000))
        if suffix == ".jsonl":
            merged = defaultdict(list)
            for case in cases.each(connection, [Status.MERGED]):
                merged[case.merged_into or 0].append(case)
            with scratch.open("w", encoding="utf-8") as file:
                for record in (record for batch in batches for record in _records(connection, batch, merged)):
                    file.write(json.dumps(own_export.as_item(record), ensure_ascii=False, default=str) + "\n")
        else:
            rows = (row for batch in batches for row in _rows(connection, batch))
            (spreadsheets.write_workbook if suffix == ".xlsx" else spreadsheets.write_csv_file)(
                scratch, _COLUMNS, rows
            )
    return len(ids)


def as_new_case(record: Record, status: Status) -> cases.NewCase:
    history = record.extras.history if record.extras else ()
    return cases.NewCase(record.content, record.source_id, status, record.notes, history)


def restore_extras(
    connection: Connection, case_id: int, record: Record, author: str, import_id: int | None
) -> None:
    """The confirmations and merged cases of an exported case. Their vectors follow with the analysis."""
    assert record.extras is not None
    for text, confirmer, at in record.extras.confirmations:
        wordings.add(connection, case_id, Kind.CONFIRMED, text, confirmer, "", b"", at)
    for other in record.merged:
        assert other.extras is not None
        (other_id,) = cases.add(
            connection, [as_new_case(other, other.extras.status)], author, "imported", import_id
        )
        import_details.put(connection, {other_id: other.extras.imported})
        restore_extras(connection, other_id, other, author, import_id)
        merging.merge_into(
            connection, cases.one(connection, other_id), cases.one(connection, case_id), author, import_id
        )


def _records(
    connection: Connection, batch: Sequence[Case], merged: dict[int, list[Case]]
) -> Iterator[Record]:
    ids = [case.id for case in batch]
    notes, known, histories = (
        cases.notes(connection, ids),
        import_details.of(connection, ids),
        revisions.of(connection, ids),
    )
    confirmed = defaultdict(list)
    for wording in wordings.given_to(connection, ids):
        if wording.kind == Kind.CONFIRMED:
            confirmed[wording.given_to].append((wording.text, wording.author, wording.at))
    for case in sorted(batch, key=lambda case: case.id):
        history = histories[case.id]
        kept = ExportExtras(
            revisions.last_live_status(history),
            known.get(case.id, ImportDetails()),
            confirmed[case.id],
            history,
        )
        others = tuple(_records(connection, merged[case.id], merged)) if case.id in merged else ()
        yield Record(0, case.source_id, case.with_changes(), notes=notes[case.id], extras=kept, merged=others)


def _rows(connection: Connection, batch: Sequence[Case]) -> Iterator[list[str]]:
    notes = cases.notes(connection, [case.id for case in batch])
    for case in sorted(batch, key=lambda case: case.id):
        yield [case.source_id, *case.texts().values(), case.status.value, notes[case.id]]
