"""Out again, and back in: the cases with everything that belongs to them."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from helpdesk.cases import CONTENT_FIELDS, Case, Keepsakes, Source, Status
from helpdesk.errors import InvalidInput
from helpdesk.importers import own_export, sheets
from helpdesk.importers.records import Record
from helpdesk.service import merging
from helpdesk.service.base import Base
from helpdesk.store import cases, revisions, sources, wordings
from helpdesk.store.database import Connection, in_batches
from helpdesk.store.wordings import Kind

_COLUMNS = ("id", *CONTENT_FIELDS, "status", "notes")
_SUFFIXES = (".jsonl", ".csv", ".xlsx")


def export(base: Base, path: Path) -> int:
    suffix = path.suffix.lower()
    if suffix not in _SUFFIXES:
        raise InvalidInput(f"The file's name must end in {', '.join(_SUFFIXES)}.")
    with base.database.read() as connection, sheets.replacing(path) as scratch:
        ids = cases.ids(connection, cases.LIVE)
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
            (sheets.write_workbook if suffix == ".xlsx" else sheets.write_csv_file)(scratch, _COLUMNS, rows)
    return len(ids)


def as_new_case(record: Record, status: Status) -> cases.NewCase:
    history = record.keepsakes.history if record.keepsakes else ()
    return cases.NewCase(record.content, record.source_id, status, record.notes, history)


def bring_back(
    connection: Connection, case_id: int, record: Record, author: str, import_id: int | None
) -> None:
    """The confirmations and merged cases of an exported case. Their vectors follow with the analysis."""
    assert record.keepsakes is not None
    for text, confirmer, at in record.keepsakes.confirmations:
        wordings.add(connection, case_id, Kind.CONFIRMED, text, confirmer, "", b"", at)
    for other in record.merged:
        assert other.keepsakes is not None
        (other_id,) = cases.add(
            connection, [as_new_case(other, other.keepsakes.status)], author, "imported", import_id
        )
        sources.put(connection, {other_id: other.keepsakes.source})
        bring_back(connection, other_id, other, author, import_id)
        merging.absorb(
            connection, cases.one(connection, other_id), cases.one(connection, case_id), author, import_id
        )


def _records(
    connection: Connection, batch: Sequence[Case], merged: dict[int, list[Case]]
) -> Iterator[Record]:
    ids = [case.id for case in batch]
    notes, known, histories = (
        cases.notes(connection, ids),
        sources.of(connection, ids),
        revisions.of(connection, ids),
    )
    confirmed = defaultdict(list)
    for wording in wordings.given_to(connection, ids):
        if wording.kind == Kind.CONFIRMED:
            confirmed[wording.given_to].append((wording.text, wording.author, wording.at))
    for case in sorted(batch, key=lambda case: case.id):
        history = histories[case.id]
        kept = Keepsakes(
            revisions.last_live_status(history), known.get(case.id, Source()), confirmed[case.id], history
        )
        others = tuple(_records(connection, merged[case.id], merged)) if case.id in merged else ()
        yield Record(0, case.source_id, case.but(), notes=notes[case.id], keepsakes=kept, merged=others)


def _rows(connection: Connection, batch: Sequence[Case]) -> Iterator[list[str]]:
    notes = cases.notes(connection, [case.id for case in batch])
    for case in sorted(batch, key=lambda case: case.id):
        values = case.values() | {"tags": ", ".join(case.tags), "created": str(case.created or "")}
        yield [case.source_id, *values.values(), case.status.value, notes[case.id]]
