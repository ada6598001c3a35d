"""Import jobs: queue, progress and undo."""

import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from helpdesk import processes, scratch
from helpdesk.context import Context
from helpdesk.errors import BadFile, Conflict, HelpdeskError, StorageError, UnknownColumns
from helpdesk.fields import Audience
from helpdesk.indexing import analyse_cases, analyse_pending, catch_up, has_pending
from helpdesk.progress import Progress, no_progress
from helpdesk.store import imports
from helpdesk.store.imports import ImportJob, State
from helpdesk.text.cleaning import clean
from helpdesk.transfer import undo
from helpdesk.transfer.checking import check_and_mask
from helpdesk.transfer.importing import ImportOptions, import_rows
from helpdesk.transfer.readers import formats, standing
from helpdesk.transfer.readers.records import ReadContext, Record, Row
from helpdesk.transfer.report import ImportReport
from helpdesk.transfer.storing import ImportRun

_PREVIEWED = 2_000  # rows; more show rarer faults, and make the page wait
_SHOWN = 5
_LISTED = 50
_HEARTBEAT_SECONDS = 1  # each beat is a write, and moves the progress bar
_POLL_SECONDS = 15  # the longest that work left by a crash waits for a worker


class Preview(NamedTuple):
    reading: ReadContext
    error: str = ""
    report: ImportReport | None = None  # of a dry run
    is_whole: bool = False  # or else the dry run was of the first rows
    examples: Sequence[Record] = ()
    needs_mapping: bool = False


class ImportJobs:
    def __init__(self, context: Context) -> None:
        self._context, self._database = context, context.database
        self._worker: subprocess.Popen[str] | None = None
        self._starting = threading.Lock()

    def run(
        self, path: Path, options: ImportOptions, progress: Progress = no_progress, dry: bool = False
    ) -> ImportReport:
        if dry:
            reading = options.reading()
            return import_rows(
                self._context,
                formats.read(path, reading),
                reading,
                options,
                ImportRun(dry=True),
                progress,
            )[0]
        self._context.models.load()  # a missing model should stop it before it writes
        with self._database.write() as connection:
            import_id = imports.add(connection, clean(path.name), "import", State.RUNNING, vars(options))
        try:
            report = self._execute(import_id, path, options, "import", progress)
        except BadFile:
            with self._database.write() as connection:
                imports.remove(connection, import_id)
            raise
        progress("Indexing for keyword search", 0, None)
        catch_up(self._context)  # which leaves a snapshot for the next start
        self._context.keyword_indexes[Audience.EVERYONE].catch_up()
        return report

    def upsert(self, row: Row, author: str, source: str = "") -> tuple[str, str, int | None]:
        """One ticket, by the same path as a file's rows. Returns the outcome, its reason and the case's id."""
        if isinstance(row, Record):
            row.content.checked()  # raises, and names the field
        report, ids = import_rows(
            self._context, [row], ReadContext(), ImportOptions(source=source), ImportRun(author), no_progress
        )
        if report.added or report.updated:
            analyse_cases(self._context, ids)
        outcome = next(
            (name for name in ("added", "updated", "unchanged") if getattr(report, name)), "skipped"
        )
        reasons = [problem.reason for problem in report.problems]
        reasons += report.remarks if report.waiting or report.withdrawn or report.overruled else []
        return outcome, " ".join(reasons), next(iter(ids), None)

    def undo(self, import_id: int, author: str = "") -> str:
        """Returns what was done, in words."""
        return undo.undo(self._context, import_id, author)

    def newest(self) -> list[ImportJob]:
        with self._database.read() as connection:
            return imports.newest(connection, _LISTED)

    def get(self, import_id: int) -> tuple[ImportJob, ImportReport | None]:
        with self._database.read() as connection:
            found, report = imports.get(connection, import_id), imports.report(connection, import_id)
        return found, ImportReport.from_stored(report) if report else None

    def upload(self, name: str, file: IO[bytes], author: str) -> int:
        name = Path(clean(name).replace("\\", "/")).name.lstrip(".")[-100:] or "upload"
        with self._database.write() as connection:
            import_id = imports.add(connection, name, author, State.UPLOADED, {})
            imports.put_upload(connection, import_id, file)
        return import_id

    def remove_abandoned(self) -> None:
        """The uploads that nobody started within a day. They are not masked."""
        with self._database.write() as connection:
            imports.remove_abandoned(connection)

    def choose(self, import_id: int, options: ImportOptions) -> None:
        """Keeps the options of an upload that has not been started."""
        with self._database.write() as connection:
            if imports.get(connection, import_id).state == State.UPLOADED:
                imports.change(connection, import_id, options=vars(options))

    def preview(self, import_id: int, options: ImportOptions) -> Preview:
        """What importing an upload would do. Unknown columns are mapped as in an earlier import, if one fits."""
        preview = self._preview(import_id, options)
        if preview.needs_mapping and not options.mapping:
            earlier = (job.options.get("mapping", {}) for job in self.newest() if job.state == State.DONE)
            columns = {"", *preview.reading.columns}
            if mapping := next((one for one in earlier if one and columns.issuperset(one.values())), None):
                return self._preview(import_id, replace(options, mapping=mapping))
        return preview

    def _preview(self, import_id: int, options: ImportOptions) -> Preview:
        reading = options.reading()
        with self._uploaded(self.get(import_id)[0]) as path, closing(formats.read(path, reading)) as source:
            try:
                rows = list(islice(source, _PREVIEWED + 1))
            except BadFile as error:
                return Preview(reading, str(error), needs_mapping=isinstance(error, UnknownColumns))
        report, _ = import_rows(
            self._context, rows[:_PREVIEWED], reading, options, ImportRun(dry=True), no_progress
        )
        own = (standing.for_audience(row, reading.audience) for row in rows)
        checked = (check_and_mask(row, self._context.settings.team, options.reviewed) for row in own)
        examples = list(islice((row for row in checked if isinstance(row, Record)), _SHOWN))
        return Preview(reading, "", report, len(rows) <= _PREVIEWED, examples)

    def start(self, import_id: int, options: ImportOptions) -> None:
        with self._database.write() as connection:
            if imports.get(connection, import_id).state != State.UPLOADED:
                raise Conflict("This import has been started already.")
            imports.change(connection, import_id, state=State.QUEUED, options=vars(options))
        self._wake_worker()

    def work(self, progress: Progress = no_progress) -> bool:
        """Runs one queued import, or else the waiting analyses. Returns whether there was work."""
        if not self._has_work():
            return False
        with self._database.write() as connection:
            if job := imports.next_waiting(connection):
                imports.change(connection, job.id, state=State.RUNNING)
        if job is None:
            analyse_pending(self._context, progress)
            return True
        with self._uploaded(job) as path, suppress(BadFile):  # the import's own page shows the reason
            self._execute(job.id, path, ImportOptions(**job.options), job.author, progress)
        return True

    def supervise(self, stop: threading.Event) -> None:
        """Starts a worker whenever work is waiting, as after a crash or a change of model."""
        while not stop.is_set():
            with suppress(StorageError):
                if self._has_work():
                    self._wake_worker()
            stop.wait(_POLL_SECONDS)

    def close(self) -> None:
        """What the worker leaves unfinished is taken up at the next start."""
        if self._worker:
            self._worker.terminate()
            self._worker.wait()

    def _has_work(self) -> bool:
        with self._database.read() as connection:
            return imports.next_waiting(connection) is not None or has_pending(self._context)

    def _wake_worker(self) -> None:
        """In a process of its own, since a busy thread would hold up every customer's answer."""
        with self._starting:
            if self._worker is None or self._worker.poll() is not None:
                self._worker = processes.start(
                    self._context.settings, "helpdesk", "worker", "--until-idle", stdin=subprocess.DEVNULL
                )

    def _execute(
        self, import_id: int, path: Path, options: ImportOptions, author: str, progress: Progress
    ) -> ImportReport:
        beat = 0.0

        def watched(stage: str, done: int, total: int | None) -> None:
            nonlocal beat
            progress(stage, done, total)
            if time.monotonic() - beat > _HEARTBEAT_SECONDS:
                beat = time.monotonic()
                self._change(import_id, stage=stage, done=done, total=total)

        reading = options.reading()
        try:
            report, _ = import_rows(
                self._context,
                formats.read(path, reading),
                reading,
                options,
                ImportRun(author, import_id),
                watched,
            )
            self._change(import_id, report=report.stored())
            analyse_pending(self._context, watched)
        except (Exception, KeyboardInterrupt) as error:
            with suppress(StorageError):
                self._change(
                    import_id,
                    state=State.FAILED,
                    error=str(error) if isinstance(error, HelpdeskError) else "It was interrupted.",
                )
            raise
        self._change(import_id, state=State.DONE)
        return report

    def _change(self, import_id: int, **values: object) -> None:
        with self._database.write() as connection:
            imports.change(connection, import_id, **values)

    @contextmanager
    def _uploaded(self, job: ImportJob) -> Iterator[Path]:
        with scratch.folder() as folder:
            path = folder / job.name
            with self._database.read() as connection, path.open("wb") as file:
                file.writelines(imports.upload(connection, job.id))
            yield path
