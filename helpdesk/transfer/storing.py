"""Writes an import's records to the base, batch by batch, and counts what became of each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from helpdesk import imported
from helpdesk.casebook import merging
from helpdesk.cases import LIVE, Status
from helpdesk.imported import Origin
from helpdesk.store import cases, images, import_details, imports, origins, revisions
from helpdesk.store.database import Connection, is_id
from helpdesk.transfer import updates
from helpdesk.transfer.matching import Matcher
from helpdesk.transfer.moving import MovedCases
from helpdesk.transfer.readers.records import ReadContext, Record, Source
from helpdesk.transfer.report import ImportReport
from helpdesk.transfer.sources import Sources
from helpdesk.transfer.updates import Stored, Update


@dataclass(frozen=True)
class ImportRun:
    """Who imports, under which number. A dry run writes nothing."""

    author: str = "import"
    import_id: int | None = None
    dry: bool = False


class Writer:
    def __init__(
        self,
        connection: Connection,
        run: ImportRun,
        publish: bool,
        sources: Sources,
        matcher: Matcher,
        report: ImportReport,
    ) -> None:
        self._run, self._publish, self._report = run, publish, report
        self._sources, self._matcher = sources, matcher
        self.case_ids: list[int] = []  # that the records stand for
        self.holds: Counter[str] = Counter()  # of the new drafts, by reason
        self._used_ids: int | None = None
        self._moved = MovedCases()
        self._before_a_restart = set(imports.touched_cases(connection, run.import_id or 0))

    def store(self, connection: Connection, records: Sequence[Record]) -> None:
        found = self._matcher.match(connection, records)
        stored, changes = _load(connection, found), {}
        self._report.pictures += sum(len(record.images) for record in records)
        for record, origin in zip(records, found, strict=True):
            if origin is None:
                self._count_new(record)
            elif (own := stored.get(origin.case_id or 0)) and own.case.status in LIVE:
                changes[own.case.id] = updates.update(record, own, self._publish)
                self._count_known(record, own, changes[own.case.id])
                self._keep_images(connection, own.case.id, record)
                if record.extras:
                    self._moved.note(own.case.id, record.extras, is_new=own.case.id in self._before_a_restart)
            elif own and own.case.id in self._before_a_restart:
                self._count_new(record)
            else:
                self._report.reject(
                    record.line, f"An agent has {own.case.status if own else 'removed'} its case.", "skipped"
                )
        self.case_ids += changes
        if not self._run.dry:
            self.case_ids += self._add(
                connection, [r for r, origin in zip(records, found, strict=True) if not origin]
            )
            self._change(connection, stored, changes)

    def withdraw(self, connection: Connection, records: Sequence[Record]) -> None:
        found = self._matcher.match(connection, records)
        stored = _load(connection, found)
        changes = {
            own.case.id: updates.withdraw(record, own)
            for record, origin in zip(records, found, strict=True)
            if origin and (own := stored.get(origin.case_id or 0))
        }
        self._report.withdrawn += sum(bool(change.edit) for change in changes.values())
        if not self._run.dry:
            self._change(connection, stored, changes)

    def finish_move(self, connection: Connection, reading: ReadContext) -> None:
        """What an export has replaced or removed stays so, and its numbers stay used."""
        self._moved.link(connection, self._run.author, self._run.import_id)
        known = origins.by_key(connection, [origin.key for origin in reading.removed])
        placed = (o._replace(source=self._sources.continued(Source(o.source))[0]) for o in reading.removed)
        origins.add(connection, [o for o in placed if not any(_is_same(o, other) for other in known[o.key])])
        if is_id(reading.last_number):
            cases.reserve_ids(connection, reading.last_number)

    def _status(self, record: Record) -> Status:
        if record.extras:
            return record.extras.status
        return Status.PUBLISHED if updates.may_publish(record, self._publish) else Status.DRAFT

    def _count_new(self, record: Record) -> None:
        self._report.added += 1
        self._report.masked += len(record.masks)
        if self._status(record) is Status.DRAFT:
            self._report.drafts += 1
            if not record.extras:
                self.holds[record.hold or record.suspicion] += 1

    def _count_known(self, record: Record, stored: Stored, change: Update) -> None:
        report = self._report
        earlier = (
            [r.action for r in stored.history if r.import_id == self._run.import_id]
            if stored.case.id in self._before_a_restart
            else []
        )
        report.overruled += change.overruled
        if imported.IMPORTED in earlier:
            self._count_new(record)
        elif earlier or _action(stored, change):
            report.updated += 1
            report.masked += len(record.masks)
            report.waiting += bool(change.details.proposal)
            report.withdrawn += imported.WITHDRAWN in (*earlier, _action(stored, change))
        else:
            report.unchanged += 1

    def _add(self, connection: Connection, records: Sequence[Record]) -> list[int]:
        run = self._run
        new = [
            cases.NewCase(
                r.content,
                r.source_id,
                self._status(r),
                r.notes,
                r.extras.history if r.extras else (),
                id_,
                r.extras.owner if r.extras else "",
            )
            for r, id_ in zip(records, self._free_numbers(connection, records), strict=True)
        ]
        added = dict(
            zip(
                cases.add(connection, new, run.author, imported.IMPORTED, run.import_id), records, strict=True
            )
        )
        origins.add(
            connection,
            [
                Origin(self._sources.continued(r.source)[0], r.key, updates.new_digests(r), id_)
                for id_, r in added.items()
            ],
        )
        import_details.put(connection, {id_: updates.new_details(record) for id_, record in added.items()})
        for case_id, record in added.items():
            self._keep_images(connection, case_id, record)
            if record.extras:
                self._moved.add(connection, case_id, record.extras)
            for other in self._add(connection, record.merged) if record.merged else ():
                duplicate, kept = cases.one(connection, other), cases.one(connection, case_id)
                merging.merge_into(connection, duplicate, kept, run.author, run.import_id)
        return list(added)

    def _keep_images(self, connection: Connection, case_id: int, record: Record) -> None:
        if record.images and not self._run.dry:
            images.add(connection, record.images)
            images.attach(connection, case_id, record.images)

    def _free_numbers(self, connection: Connection, records: Sequence[Record]) -> list[int | None]:
        """An exported case keeps its number, unless a case of this base has had it."""
        wanted = [(record.extras.number or 0) if record.extras else 0 for record in records]
        if not any(wanted):
            return [None] * len(records)
        if self._used_ids is None:
            self._used_ids = cases.last_id(connection) if any(cases.counts(connection).values()) else 0
        free = {n for n in wanted if n > self._used_ids and is_id(n)}
        free -= cases.column(connection, "id", list(free)).keys()
        first = {number: at for at, number in reversed(list(enumerate(wanted)))}
        return [
            number if number in free and first[number] == at else None for at, number in enumerate(wanted)
        ]

    def _change(self, connection: Connection, stored: dict[int, Stored], changes: dict[int, Update]) -> None:
        run = self._run
        before = {
            id_: import_details.Before(stored[id_].details, stored[id_].origin.digests) for id_ in changes
        }
        changes = {
            id_: new for id_, new in changes.items() if new.edit or (new.details, new.digests) != before[id_]
        }
        if run.import_id:
            import_details.remember(connection, run.import_id, {id_: before[id_] for id_ in changes})
        for action in (imported.UPDATED, imported.WITHDRAWN, imported.PROPOSED):
            edits = {id_: new.edit for id_, new in changes.items() if _action(stored[id_], new) == action}
            cases.change(connection, edits, run.author, action, run.import_id)
        import_details.put(connection, {id_: new.details for id_, new in changes.items()})
        origins.renew(connection, {id_: new.digests for id_, new in changes.items()})


def _load(connection: Connection, found: Sequence[Origin | None]) -> dict[int, Stored]:
    ids = [origin.case_id for origin in found if origin and origin.case_id]
    notes, known = cases.notes(connection, ids), origins.of_cases(connection, ids)
    details, histories = import_details.of(connection, ids), revisions.of(connection, ids)
    return {
        id_: Stored(case, notes[id_], known[id_], details[id_], histories[id_])
        for id_, case in cases.get(connection, ids).items()
    }


def _action(stored: Stored, change: Update) -> str:
    """The revision's. New waiting text makes one too, so that an agent can only publish what they have read."""
    if change.edit.get("status") is Status.DRAFT:
        return imported.WITHDRAWN
    before, after = (
        details.proposal and details.proposal.fields for details in (stored.details, change.details)
    )
    if after and after != before:
        return imported.PROPOSED
    return imported.UPDATED if change.edit or after != before else ""


def _is_same(one: Origin, other: Origin) -> bool:
    return (one.source, one.key, one.digests["answer"]) == (other.source, other.key, other.digests["answer"])
