"""The one way from records to cases: mask, check, match, store.

The whole file is read and checked before anything is written, so a bad file changes nothing. Cases
then commit in batches, and are found at once by their words.
"""

import pickle
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import IO, Any

from helpdesk.cases import Status, check_length
from helpdesk.context import Context
from helpdesk.errors import InvalidInput
from helpdesk.privacy import masking
from helpdesk.privacy.tickets import RELAYS_A_NOTE, mask_ticket, relays_a_note
from helpdesk.progress import Progress
from helpdesk.store import cases, import_details, origins
from helpdesk.store.database import Connection, in_batches
from helpdesk.transfer import export, matching
from helpdesk.transfer.matching import IncomingCase, Plan
from helpdesk.transfer.readers import marks
from helpdesk.transfer.readers.dates import DateColumn
from helpdesk.transfer.readers.records import ReadContext, Record, RejectedRow, Row
from helpdesk.transfer.report import ImportReport

_BATCH = 500  # rows in one transaction; more are quicker, and make other writers wait longer
_MOST_REASONS = 12  # in a report; a column of free text would give one for each row
_CELL_CHARACTERS = 32_000  # of a rejected row; a spreadsheet holds no more


@dataclass(frozen=True)
class ImportOptions:
    publish: bool = False
    mapping: dict[str, str] = field(default_factory=dict)
    day_first: bool | None = None
    site: str = ""
    accept: Sequence[str] = ()

    def reading(self) -> ReadContext:
        return ReadContext(
            self.mapping, self.day_first, re.sub(r"^https?://|/+$", "", self.site), self.accept
        )


@dataclass(frozen=True)
class ImportRun:
    """Who imports, under which number. A dry run writes nothing."""

    author: str = "import"
    import_id: int | None = None
    dry: bool = False
    by_api: bool = False


def import_rows(
    context: Context,
    rows: Iterable[Row],
    reading: ReadContext,
    publish: bool,
    run: ImportRun,
    progress: Progress,
) -> tuple[ImportReport, set[int]]:
    """The report, and the ids of the cases that the rows stand for."""
    report = ImportReport(id=run.import_id)
    dates: dict[str, DateColumn] = defaultdict(lambda: DateColumn(reading.day_first))
    holds: Counter[str] = Counter()
    claimed: set[int] = set()
    done = reused_ids = 0
    with tempfile.SpooledTemporaryFile(1 << 20, dir=str(context.home)) as spool:
        total, withdrawn = _spool(
            (check_and_mask(row, context.settings.team) for row in rows), spool, report, dates, progress
        )
        _withdraw(context, withdrawn, run, reading)
        for records in _unspool(spool):
            batch = _incoming(records, dates, publish, run, report)
            with context.database.read() if run.dry else context.database.write() as connection:
                plan = matching.plan(connection, batch, claimed)
                if not run.dry:
                    claimed.update(_execute(connection, plan, run))
            _count(plan, report)
            holds.update(
                one.record.hold
                for one in plan.added
                if one.values["status"] is Status.DRAFT and not one.record.extras
            )
            done, reused_ids = done + len(records), reused_ids + plan.reused_ids
            progress("Storing", done, total)
    report.format = reading.format
    report.problems.sort(key=lambda problem: problem.line)
    report.remarks = reading.remarks + _remarks(report, holds, reused_ids, run.dry)
    return report, claimed


def check_and_mask(row: Row, team: frozenset[str]) -> Row:
    """The row as it would be stored: checked and masked."""
    if isinstance(row, RejectedRow):
        return row
    try:
        check_length("notes", row.notes)
        check_length("source_id", row.source_id)
        content = row.content.checked()
    except InvalidInput as error:
        return RejectedRow(row.line, str(error), cells=_cells(row))
    if row.extras:
        return row

    own = team | {address.lower() for address in row.team} if row.team else team
    content, masks = mask_ticket(content, row.thread, row.names, own)
    hold = RELAYS_A_NOTE if relays_a_note(row.content.answer, row.thread) else ""
    # The case number is public.
    source_id = masking.mask_text(row.source_id) if "@" in row.source_id else row.source_id
    return replace(row, source_id=source_id, content=content, masks=tuple(masks), hold=row.hold or hold)


def _spool(
    rows: Iterable[Row],
    spool: IO[bytes],
    report: ImportReport,
    dates: dict[str, DateColumn],
    progress: Progress,
) -> tuple[int, list[tuple[str, str]]]:
    """Writes the valid records to disk, in batches. Returns their number, and what the other rows withdraw."""
    withdrawn = []
    batch: list[Record] = []
    seen: set[int] = set()
    for number, row in enumerate(rows, 1):
        if isinstance(row, RejectedRow):
            report.reject(row.line, row.reason, row.outcome, row.cells)
            if row.withdraws:
                withdrawn.append(row.withdraws)
        elif (identity := hash((row.source_id, row.content, row.extras and row.line))) in seen:
            report.reject(row.line, "It repeats an earlier row.", "skipped", {"id": row.source_id})
        else:
            seen.add(identity)
            for name, text in row.written_dates.items():
                dates[name].observe(text)
            batch.append(row)
        if number % _BATCH == 0:
            pickle.dump(batch, spool)
            batch.clear()
            progress("Reading", number, None)
    pickle.dump(batch, spool)
    return len(seen), withdrawn


def _withdraw(context: Context, rows: list[tuple[str, str]], run: ImportRun, reading: ReadContext) -> None:
    count = 0
    for batch in in_batches([(source_id, masking.mask_text(title)) for source_id, title in rows]):
        with context.database.read() if run.dry else context.database.write() as connection:
            edits = {case_id: {"status": Status.DRAFT} for case_id in matching.withdrawn(connection, batch)}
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
    cells = {"id": record.source_id, **record.content.texts(), **record.written_dates}
    return {name: text[:_CELL_CHARACTERS] for name, text in cells.items()}


def _incoming(
    records: list[Record], dates: dict[str, DateColumn], publish: bool, run: ImportRun, report: ImportReport
) -> list[IncomingCase]:
    batch = []
    for record in records:
        read: dict[str, Any] = {}
        for name, text in record.written_dates.items():
            try:
                read[name] = dates[name].read(text)
            except ValueError as error:
                report.reject(record.line, f"It went in without a date, since {error}.", "imported", {})
        record = replace(record, content=replace(record.content, **read))
        status = Status.PUBLISHED if publish and not record.hold else Status.DRAFT
        batch.append(IncomingCase.of(record, record.extras.status if record.extras else status, run.by_api))
    return batch


def _execute(connection: Connection, plan: Plan, run: ImportRun) -> list[int]:
    new = [export.as_new_case(one.record, one.values["status"]) for one in plan.added]
    added = dict(
        zip(cases.add(connection, new, run.author, "imported", run.import_id), plan.added, strict=True)
    )
    origins.add(connection, [(case_id, one.key, one.digests) for case_id, one in added.items()])
    cases.change(connection, plan.updated, run.author, "updated by an import", run.import_id)
    origins.renew(connection, plan.digests)
    import_details.put(connection, {case_id: one.details for case_id, one in added.items()} | plan.details)
    for case_id, one in added.items():
        if one.record.extras:
            export.restore_extras(connection, case_id, one.record, run.author, run.import_id)
    return list(added)


def _count(plan: Plan, report: ImportReport) -> None:
    report.added += len(plan.added)
    report.drafts += sum(one.values["status"] is Status.DRAFT for one in plan.added)
    report.masked += sum(len(one.record.masks) for one in plan.added) + sum(
        len(s.masks) for s in plan.details.values()
    )
    report.updated += len(plan.updated)
    report.unchanged += len(plan.unchanged)
    for record, reason in plan.skipped:
        report.reject(record.line, reason, "skipped", {"id": record.source_id})


def _remarks(report: ImportReport, holds: Counter[str], reused_ids: int, dry: bool) -> list[str]:
    unpublished = (
        "Added as drafts, which customers cannot see: {:,}. Review them, or import again with --publish."
    )
    remarks = [
        f"Kept as drafts until an agent has looked: {count:,}, because {reason}."
        if reason
        else unpublished.format(count)
        for reason, count in holds.most_common(_MOST_REASONS)
    ]
    if others := sum(count for _, count in holds.most_common()[_MOST_REASONS:]):
        remarks.append(f"Kept as drafts for further reasons: {others:,}.")
    if any(reason.endswith(marks.UNKNOWN) for reason in holds):
        remarks.append(
            "If such a value does mean solved and public, accept it in the preview, or with --accept VALUE."
        )
    if reused_ids:
        remarks.append(
            f"Added as new cases although their id was in use for another problem: {reused_ids:,}."
        )
    if report.masked:
        remarks.append(
            f"Personal details and secrets masked: {report.masked:,}. Agents can see and restore each."
        )
    if dry:
        remarks.append("This was a dry run: nothing was changed.")
    return remarks
