"""The one way from records to cases: mask, check, reconcile, store.

The whole file is read and checked before anything is written, so a bad file changes nothing. Cases
then commit in batches, and are found at once by their words.
"""

import pickle
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import IO

from helpdesk.cases import Status, check_length
from helpdesk.errors import InvalidInput
from helpdesk.importers import threads
from helpdesk.importers.dates import DateColumn
from helpdesk.importers.records import LeftOut, Reading, Record, Row
from helpdesk.privacy import masking
from helpdesk.reports import ImportReport
from helpdesk.service import exporting, reconciling
from helpdesk.service.analysing import Progress
from helpdesk.service.base import Base
from helpdesk.service.reconciling import Incoming, Plan
from helpdesk.store import cases, origins, sources
from helpdesk.store.database import Connection, in_batches

_BATCH = 500


@dataclass(frozen=True)
class Options:
    publish: bool = False
    mapping: dict[str, str] = field(default_factory=dict)
    day_first: bool | None = None
    site: str = ""

    def reading(self) -> Reading:
        return Reading(self.mapping, self.day_first, re.sub(r"^https?://|/+$", "", self.site))


@dataclass(frozen=True)
class Run:
    """Who imports, under which number. A dry run writes nothing."""

    author: str = "import"
    import_id: int | None = None
    dry: bool = False
    by_api: bool = False


def store_rows(
    base: Base, rows: Iterable[Row], reading: Reading, publish: bool, run: Run, progress: Progress
) -> tuple[ImportReport, set[int]]:
    """The report, and the ids of the cases that the rows stand for."""
    report, dates = ImportReport(id=run.import_id), DateColumn(reading.day_first)
    holds: Counter[str] = Counter()
    claimed: set[int] = set()
    done = reused_ids = 0
    with tempfile.SpooledTemporaryFile(1 << 20, dir=str(base.home)) as spool:
        total, gone = _spool(
            (prepared(row, base.settings.team) for row in rows), spool, report, dates, progress
        )
        _withdraw(base, gone, run, reading)
        for records in _unspool(spool):
            batch = _incoming(records, dates, publish, run, report)
            with base.database.read() if run.dry else base.database.write() as connection:
                plan = reconciling.plan(connection, batch, claimed)
                claimed.update([] if run.dry else _carry_out(connection, plan, run))
            _count(plan, report)
            holds.update(
                one.record.hold
                for one in plan.added
                if one.values["status"] is Status.DRAFT and not one.record.keepsakes
            )
            done, reused_ids = done + len(records), reused_ids + plan.reused_ids
            progress("Storing", done, total)
    report.format = reading.format
    report.problems.sort(key=lambda problem: problem.line)
    report.remarks = reading.remarks + _remarks(report, holds, reused_ids, run.dry)
    return report, claimed


def prepared(row: Row, team: frozenset[str]) -> Row:
    """The row as it would be stored: checked and masked."""
    if isinstance(row, LeftOut):
        return row
    try:
        check_length("notes", row.notes)
        check_length("source_id", row.source_id)
        content = row.content.checked()
    except InvalidInput as error:
        return LeftOut(row.line, str(error), cells=_cells(row))
    if row.keepsakes:
        return row
    names = [*row.names, *threads.requester_names(content.title, row.thread)]
    own = team | {address.lower() for address in row.team} if row.team else team
    content, masks = masking.masked(content, names, own, threads.notes_before_the_answer(row.thread))
    hides_a_note = any(mask.kind == "private note" for mask in masks)
    hold = (
        "a reply repeats a private note, and what is left of it may not help"
        if hides_a_note and len(content.answer) < 40
        else ""
    )
    source_id = (
        masking.plain(row.source_id) if "@" in row.source_id else row.source_id
    )  # the case number is public
    return replace(row, source_id=source_id, content=content, masks=tuple(masks), hold=row.hold or hold)


def _spool(
    rows: Iterable[Row], spool: IO[bytes], report: ImportReport, dates: DateColumn, progress: Progress
) -> tuple[int, list[tuple[str, str]]]:
    """Parks the sound records on disk, in batches. Returns their number, and what the other rows withdraw."""
    gone = []
    batch: list[Record] = []
    seen: set[int] = set()
    for number, row in enumerate(rows, 1):
        if isinstance(row, LeftOut):
            report.leave_out(row.line, row.reason, row.outcome, row.cells)
            gone += [row.withdraws] if row.withdraws else []
        elif (identity := hash((row.source_id, row.content, row.keepsakes and row.line))) in seen:
            report.leave_out(row.line, "It repeats an earlier row.", "skipped", {"id": row.source_id})
        else:
            seen.add(identity)
            dates.observe(row.created)
            batch.append(row)
        if number % _BATCH == 0:
            pickle.dump(batch, spool)
            batch.clear()
            progress("Reading", number, None)
    pickle.dump(batch, spool)
    return len(seen), gone


def _withdraw(base: Base, rows: list[tuple[str, str]], run: Run, reading: Reading) -> None:
    count = 0
    for batch in in_batches([(source_id, masking.plain(title)) for source_id, title in rows]):
        with base.database.read() if run.dry else base.database.write() as connection:
            edits = {
                case_id: {"status": Status.DRAFT} for case_id in reconciling.withdrawn(connection, batch)
            }
            cases.change(
                connection, {} if run.dry else edits, run.author, "withdrawn by an import", run.import_id
            )
        count += len(edits)
    if count:
        reading.remark(f"Made drafts again, since their fix is no longer public or they are spam: {count:,}.")


def _unspool(spool: IO[bytes]) -> Iterator[list[Record]]:
    end = spool.tell()
    spool.seek(0)
    while spool.tell() < end:
        yield pickle.load(spool)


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
    records: list[Record], dates: DateColumn, publish: bool, run: Run, report: ImportReport
) -> list[Incoming]:
    batch = []
    for record in records:
        try:
            record = replace(record, content=replace(record.content, created=dates.read(record.created)))
        except ValueError as error:
            report.leave_out(record.line, f"It went in without a date, since {error}.", "imported", {})
        status = Status.PUBLISHED if publish and not record.hold else Status.DRAFT
        batch.append(Incoming.of(record, record.keepsakes.status if record.keepsakes else status, run.by_api))
    return batch


def _carry_out(connection: Connection, plan: Plan, run: Run) -> list[int]:
    new = [exporting.as_new_case(one.record, one.values["status"]) for one in plan.added]
    added = dict(
        zip(cases.add(connection, new, run.author, "imported", run.import_id), plan.added, strict=True)
    )
    origins.add(connection, [(case_id, one.key, one.digests) for case_id, one in added.items()])
    cases.change(connection, plan.updated, run.author, "updated by an import", run.import_id)
    origins.renew(connection, plan.digests)
    sources.put(connection, {case_id: one.source for case_id, one in added.items()} | plan.sources)
    for case_id, one in added.items():
        if one.record.keepsakes:
            exporting.bring_back(connection, case_id, one.record, run.author, run.import_id)
    return list(added)


def _count(plan: Plan, report: ImportReport) -> None:
    report.added += len(plan.added)
    report.drafts += sum(one.values["status"] is Status.DRAFT for one in plan.added)
    report.masked += sum(len(one.record.masks) for one in plan.added) + sum(
        len(s.masks) for s in plan.sources.values()
    )
    report.updated += len(plan.updated)
    report.unchanged += len(plan.unchanged)
    for record, reason in plan.skipped:
        report.leave_out(record.line, reason, "skipped", {"id": record.source_id})


def _remarks(report: ImportReport, holds: Counter[str], reused_ids: int, dry: bool) -> list[str]:
    unpublished = (
        "Added as drafts, which customers cannot see: {:,}. Review them, or import again with --publish."
    )
    remarks = [
        f"Kept as drafts until an agent has looked: {count:,}, because {reason}."
        if reason
        else unpublished.format(count)
        for reason, count in holds.items()
    ]
    if reused_ids:
        remarks.append(
            f"Added as new cases although their id was in use for another problem: {reused_ids:,}."
        )
    if report.masked:
        remarks.append(
            f"Personal details and secrets masked: {report.masked:,}. Agents can see and restore each."
        )
    return remarks + ["This was a dry run: nothing was changed."] * dry
