"""The one way from records to cases.

The whole file is read and checked before anything is written, so a bad file changes nothing. Cases
then commit in batches, found at once by their words, and their analysis follows.
"""

import pickle
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

from helpdesk.cases import Status, check_length
from helpdesk.errors import InvalidInput
from helpdesk.importers import formats
from helpdesk.importers.dates import DateColumn
from helpdesk.importers.records import LeftOut, Reading, Record, Row, Rows
from helpdesk.reports import ImportReport
from helpdesk.service import reconciling
from helpdesk.service.analysing import Progress, analyse_waiting
from helpdesk.service.base import Base
from helpdesk.service.reconciling import Incoming, Plan
from helpdesk.store import cases, origins
from helpdesk.store.database import Connection

_BATCH = 500
_AUTHOR = "import"


def import_file(base: Base, path: Path, reading: Reading, publish: bool, progress: Progress) -> ImportReport:
    base.models.parser, base.models.encoder  # noqa: B018 - a missing model should stop it before it writes
    report = store_rows(base, formats.read(path, reading), reading, publish, progress)
    analyse_waiting(base, progress)
    progress("Indexing for keyword search", 0, None)
    base.keywords.catch_up()
    return report


def store_rows(base: Base, rows: Rows, reading: Reading, publish: bool, progress: Progress) -> ImportReport:
    report, dates = ImportReport(), DateColumn(reading.day_first)
    holds: Counter[str] = Counter()
    claimed: set[int] = set()
    done = reused_ids = 0
    with tempfile.TemporaryFile(dir=base.home) as spool:
        total = _spool(rows, spool, report, dates, progress)
        for records in _unspool(spool):
            batch = _incoming(records, dates, publish, report)
            with base.database.write() as connection:
                plan = reconciling.plan(connection, batch, claimed)
                claimed.update(_carry_out(connection, plan))
            _count(plan, report)
            holds.update(one.record.hold for one in plan.added if one.values["status"] is Status.DRAFT)
            done, reused_ids = done + len(records), reused_ids + plan.reused_ids
            progress("Storing", done, total)
    report.format = reading.format
    report.problems.sort(key=lambda problem: problem.line)
    report.remarks = reading.remarks + _remarks(holds, reused_ids)
    return report


def _spool(rows: Rows, spool: IO[bytes], report: ImportReport, dates: DateColumn, progress: Progress) -> int:
    """Parks the sound records on disk, in batches, and returns their number."""
    batch: list[Record] = []
    seen: set[int] = set()
    for row in map(_checked, rows):
        if isinstance(row, LeftOut):
            report.leave_out(row.line, row.reason, row.outcome, row.cells)
        elif (identity := hash((row.source_id, row.content))) in seen:
            report.leave_out(row.line, "It repeats an earlier row.", "skipped", _cells(row))
        else:
            seen.add(identity)
            dates.observe(row.created)
            batch.append(row)
        if len(batch) == _BATCH:
            pickle.dump(batch, spool)
            batch.clear()
            progress("Reading", len(seen), None)
    pickle.dump(batch, spool)
    return len(seen)


def _unspool(spool: IO[bytes]) -> Iterator[list[Record]]:
    end = spool.tell()
    spool.seek(0)
    while spool.tell() < end:
        yield pickle.load(spool)


def _checked(row: Row) -> Row:
    if isinstance(row, LeftOut):
        return row
    try:
        check_length("notes", row.notes)
        check_length("source_id", row.source_id)
        return replace(row, content=row.content.checked())
    except InvalidInput as error:
        return LeftOut(row.line, str(error), cells=_cells(row))


def _cells(record: Record) -> dict[str, str]:
    content = record.content
    cells = {
        "id": record.source_id,
        **content.values(),
        "tags": ", ".join(content.tags),
        "created": record.created,
    }
    return {name: text[:32_000] for name, text in cells.items()}


def _incoming(
    records: list[Record], dates: DateColumn, publish: bool, report: ImportReport
) -> list[Incoming]:
    batch = []
    for record in records:
        try:
            record = replace(record, content=replace(record.content, created=dates.read(record.created)))
        except ValueError as error:
            report.leave_out(record.line, f"It went in without a date, since {error}.", "imported", {})
        batch.append(Incoming.of(record, Status.PUBLISHED if publish and not record.hold else Status.DRAFT))
    return batch


def _carry_out(connection: Connection, plan: Plan) -> list[int]:
    new = [
        cases.NewCase(one.record.content, one.record.source_id, one.values["status"], one.record.notes)
        for one in plan.added
    ]
    ids = cases.add(connection, new, _AUTHOR, "imported")
    origins.add(connection, [(id_, one.key, one.digests) for id_, one in zip(ids, plan.added, strict=True)])
    cases.change(connection, plan.updated, _AUTHOR, "updated by an import")
    origins.renew(connection, plan.digests)
    return ids


def _count(plan: Plan, report: ImportReport) -> None:
    report.added += len(plan.added)
    report.drafts += sum(one.values["status"] is Status.DRAFT for one in plan.added)
    report.updated += len(plan.updated)
    report.unchanged += len(plan.unchanged)
    for record, reason in plan.skipped:
        report.leave_out(record.line, reason, "skipped", {"id": record.source_id})


def _remarks(holds: Counter[str], reused_ids: int) -> list[str]:
    remarks = [
        f"Kept as drafts until an agent has looked: {count:,}, because {reason}."
        if reason
        else f"Added as drafts, which customers cannot see: {count:,}. To publish them, import again with --publish."
        for reason, count in holds.items()
    ]
    if reused_ids:
        remarks.append(
            f"Added as new cases although their id was in use for another problem: {reused_ids:,}."
        )
    return remarks
