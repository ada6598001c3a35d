"""The one way from records to cases: check and mask, match, store.

The whole file is read and checked before anything is written, so a bad file changes nothing. Cases
then commit in batches, and are found at once by their words.
"""

import pickle
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import IO, Any, NamedTuple

from helpdesk.context import Context
from helpdesk.fields import Audience
from helpdesk.imported import LONGEST_SOURCE, digest
from helpdesk.processes import map_on_all_cores
from helpdesk.progress import Progress
from helpdesk.text.cleaning import clean
from helpdesk.transfer.checking import check_and_mask
from helpdesk.transfer.linking import link_articles
from helpdesk.transfer.matching import Matcher
from helpdesk.transfer.readers import standing
from helpdesk.transfer.readers.dates import DateColumn
from helpdesk.transfer.readers.records import ReadContext, Record, RejectedRow, Row
from helpdesk.transfer.readers.references import TO_AN_ARTICLE
from helpdesk.transfer.report import ImportReport, remarks_on, remarks_on_left_out
from helpdesk.transfer.sources import Sources
from helpdesk.transfer.storing import ImportRun, Writer

_BATCH = 500  # rows in one transaction; more are quicker, and make other writers wait longer


@dataclass(frozen=True)
class ImportOptions:
    publish: bool = False
    mapping: dict[str, str] = field(default_factory=dict)
    day_first: bool | None = None
    site: str = ""
    accept: Sequence[str] = ()
    reviewed: bool = False
    source: str = ""
    sheet: str = ""
    header_row: int | None = None
    audience: str = Audience.EVERYONE

    def reading(self) -> ReadContext:
        site = re.sub(r"^https?://|/+$", "", self.site)
        return ReadContext(
            self.mapping,
            self.day_first,
            site,
            self.accept,
            self.sheet,
            self.header_row,
            Audience.named(self.audience),
        )


def import_rows(
    context: Context,
    rows: Iterable[Row],
    reading: ReadContext,
    options: ImportOptions,
    run: ImportRun,
    progress: Progress,
) -> tuple[ImportReport, list[int]]:
    """The report, and the ids of the cases that the rows stand for."""
    report, database = ImportReport(id=run.import_id), context.database
    sources = Sources(clean(options.source)[:LONGEST_SOURCE])
    matcher = Matcher(sources)
    with tempfile.SpooledTemporaryFile(1 << 20, dir=str(context.home)) as file:
        spool = _Spool(file, reading, report)
        check = partial(check_and_mask, team=context.settings.team, reviewed=options.reviewed)
        spool.fill(
            map_on_all_cores(check, (standing.for_audience(row, reading.audience) for row in rows)), progress
        )
        with database.read() as connection:
            for records, withdrawn in spool.batches():
                sources.weigh(connection, records + withdrawn)
                matcher.expect(records + withdrawn)
            sources.settle(connection)
            writer = Writer(connection, run, options.publish, sources, matcher, report)
        done, linking = 0, set[str]()
        for records, withdrawn in spool.batches():
            dated = list(map(spool.dated, records))
            linking |= {
                sources.continued(r.source)[0] for r in records if TO_AN_ARTICLE.search(r.content.answer)
            }
            with database.read() if run.dry else database.write() as connection:
                writer.store(connection, dated)
                writer.withdraw(connection, withdrawn)
            progress("Storing", done := done + len(records), spool.total)
    for source in () if run.dry else linking:
        with database.write() as connection:
            link_articles(connection, source, run.author, run.import_id)
    if not run.dry and (reading.removed or reading.last_number):
        with database.write() as connection:
            writer.finish_move(connection, reading)
    report.format, report.sources = reading.format, sources.names()
    report.problems.sort(key=lambda problem: problem.line)
    report.holds = dict(writer.holds.most_common())
    report.remarks = (
        reading.remarks + remarks_on_left_out(reading.left_out) + sources.remarks() + remarks_on(report)
    )
    return report, writer.case_ids


class _State(NamedTuple):
    as_of: str
    position: int
    line: int | None  # None for a withdrawal, which is in the report already


class _Spool:
    """The valid records, on disk. The other rows go into the report."""

    def __init__(self, file: IO[bytes], reading: ReadContext, report: ImportReport) -> None:
        self._file, self._reading, self._report = file, reading, report
        self._dates: dict[str, DateColumn] = defaultdict(lambda: DateColumn(reading.day_first))
        self._seen: set[int] = set()
        # A ticket system's export may have a ticket twice, and its last state counts.
        self._latest: dict[tuple[str, str, str], _State] = {}
        self._outdated: set[int] = set()
        self.total = 0

    def fill(self, rows: Iterable[Row], progress: Progress) -> None:
        batch: list[tuple[int, Record, bool]] = []
        for position, row in enumerate(rows, 1):
            if record := self._admitted(position, row):
                batch.append((position, record, isinstance(row, RejectedRow)))
            if position % _BATCH == 0 or (record and record.images):  # pictures are too large to hold many
                pickle.dump(batch, self._file)
                batch.clear()
                progress("Reading", position, None)
        pickle.dump(batch, self._file)

    def batches(self) -> Iterator[tuple[list[Record], list[Record]]]:
        """The records to store, and those to withdraw."""
        end = self._file.seek(0, 2)
        self._file.seek(0)
        while self._file.tell() < end:
            batch = [row for position, *row in pickle.load(self._file) if position not in self._outdated]
            yield [record for record, gone in batch if not gone], [record for record, gone in batch if gone]

    def dated(self, record: Record) -> Record:
        read: dict[str, Any] = {}
        for name, text in record.written_dates.items():
            try:
                read[name] = self._dates[name].read(text)
            except ValueError as error:
                self._report.reject(record.line, f"It went in without a date, since {error}.", "imported")
                if name == "valid_until":
                    record = replace(
                        record, hold=record.hold or "the day on which they expire cannot be read"
                    )
        return replace(record, content=replace(record.content, **read))

    def _admitted(self, position: int, row: Row) -> Record | None:
        if isinstance(row, RejectedRow):
            self._report.reject(row.line, row.reason, row.outcome, row.cells)
            return row.withdraws and self._as_latest(position, row.withdraws, None)
        identity = hash((row.source_id, row.content, row.hold, row.extras and row.line))
        if identity in self._seen and not (row.source.is_system and row.source_id):
            self._report.reject(row.line, "It repeats an earlier row.", "skipped")
            return None
        self._seen.add(identity)
        if row.source_id and not (row.source.is_system or row.extras):
            if (own_id := hash((row.source, row.source_id))) in self._seen:
                self._reading.remark("Some ids stand in several rows, and each row makes its own case.")
            self._seen.add(own_id)
        self.total += 1
        for name, text in row.written_dates.items():
            self._dates[name].observe(text)
        return self._as_latest(position, row, row.line)

    def _as_latest(self, position: int, record: Record, line: int | None) -> Record:
        """A table may well repeat an id, so there only a withdrawal of the same title outdates a row."""
        if record.source_id:
            is_system = record.source.is_system
            identity = (record.source.name, record.key, "" if is_system else digest(record.content.title))
            state = _State(record.as_of, position, line)
            known = self._latest.get(identity)
            older, self._latest[identity] = sorted([known, state]) if known else (None, state)
            if older and (is_system or line is None):
                self._outdated.add(older.position)
                if older.line is not None:
                    self._report.reject(
                        older.line, f"Another row has a later state of {record.source_id}.", "skipped"
                    )
                    self.total -= 1
        return record
