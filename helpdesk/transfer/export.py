"""Exports the cases as JSON Lines, which loses nothing, or as a table."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from helpdesk.cases import LIVE, Case, Status
from helpdesk.context import Context
from helpdesk.errors import InvalidInput
from helpdesk.imported import ExportExtras
from helpdesk.store import cases, images, import_details, origins, replacements, revisions, wordings
from helpdesk.store.database import Connection, in_batches
from helpdesk.store.wordings import Kind
from helpdesk.transfer import spreadsheets
from helpdesk.transfer.readers import own_export
from helpdesk.transfer.readers.records import EXPORTED_COLUMNS, Record
from helpdesk.transfer.readers.tickets import Item

SUFFIXES = (".jsonl", ".csv", ".xlsx")


class _Links(NamedTuple):
    merged: dict[int, list[Case]]  # by the case that they were merged into
    covered_by: dict[int, int]
    exported: set[int]


def export(context: Context, path: Path) -> int:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise InvalidInput(f"The file's name must end in {', '.join(SUFFIXES)}.")
    with (
        context.database.transaction("REPEATABLE READ") as connection,
        spreadsheets.replacing(path) as scratch,
    ):
        ids = cases.ids(connection, LIVE)

        def batches() -> Iterator[list[Case]]:
            return (list(cases.get(connection, batch).values()) for batch in in_batches(ids, 1_000))

        def rows() -> Iterator[list[str]]:
            return (row for batch in batches() for row in _rows(connection, batch))

        if suffix == ".jsonl":
            with scratch.open("w", encoding="utf-8") as file:
                for item in _items(connection, ids, batches()):
                    file.write(json.dumps(item, ensure_ascii=False, default=str) + "\n")
        elif suffix == ".xlsx":
            spreadsheets.write_workbook(scratch, EXPORTED_COLUMNS, rows)
        else:
            spreadsheets.write_csv_file(scratch, EXPORTED_COLUMNS, rows())
    return len(ids)


def _items(connection: Connection, ids: Sequence[int], batches: Iterable[Sequence[Case]]) -> Iterator[Item]:
    merged = defaultdict(list)
    for case in cases.each(connection, [Status.MERGED]):
        merged[case.merged_into or 0].append(case)
    exported = list(ids)
    for case_id in exported:
        exported += [case.id for case in merged.get(case_id, ())]
    present = set(exported)
    removed = [origin for origin in origins.each(connection) if origin.case_id not in present]
    covered_by = {id_: answer for answer, own in replacements.covered(connection).items() for id_ in own}
    links = _Links(merged, covered_by, present)
    records = (record for batch in batches for record in _records(connection, batch, links))
    return own_export.as_items(records, removed, cases.last_id(connection))


def _records(connection: Connection, batch: Sequence[Case], links: _Links) -> Iterator[Record]:
    ids = [case.id for case in batch]
    notes, known, histories = (
        cases.notes(connection, ids),
        import_details.of(connection, ids),
        revisions.of(connection, ids),
    )
    identities, owners = origins.of_cases(connection, ids), cases.column(connection, "owner", ids)
    keys, questions = images.of(connection, ids), defaultdict(list)
    for wording in wordings.given_to(connection, ids):
        questions[wording.given_to, wording.kind].append((wording.text, wording.author, wording.at))
    for case in sorted(batch, key=lambda case: case.id):
        history = histories[case.id]
        kept = ExportExtras(
            # Where its replacement was deleted, it must not come back as current advice.
            Status.ARCHIVED
            if case.replaced_by and case.replaced_by not in links.exported
            else revisions.last_live_status(history),
            known[case.id],
            questions[case.id, Kind.CONFIRMED],
            history,
            case.id,
            identities[case.id],
            owners[case.id],
            questions[case.id, Kind.PINNED],
            case.replaced_by,
            links.covered_by.get(case.id),
        )
        own = {key: data for key in keys.get(case.id, ()) if (data := images.get(connection, key))}
        others = tuple(_records(connection, links.merged[case.id], links)) if case.id in links.merged else ()
        yield Record(
            0,
            case.source_id,
            case.with_changes(),
            notes=notes[case.id],
            extras=kept,
            merged=others,
            images=own,
        )


def _rows(connection: Connection, batch: Sequence[Case]) -> Iterator[list[str]]:
    notes = cases.notes(connection, [case.id for case in batch])
    for case in sorted(batch, key=lambda case: case.id):
        status = "replaced" if case.replaced_by and case.is_published else case.status.value
        cells = case.texts() | {"id": case.source_id, "status": status, "notes": notes[case.id]}
        yield [cells[name] for name in EXPORTED_COLUMNS]
