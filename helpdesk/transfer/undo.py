"""Takes an import back as a whole, except for the cases that an agent has touched since."""

from collections.abc import Sequence
from typing import Any

from helpdesk import imported
from helpdesk.cases import Revision
from helpdesk.context import Context
from helpdesk.errors import Conflict
from helpdesk.imported import ImportDetails
from helpdesk.indexing import analyse_pending
from helpdesk.store import cases, import_details, imports, origins, replacements, revisions, wordings
from helpdesk.store.database import Connection, in_batches
from helpdesk.store.imports import ImportJob, State


def undo(context: Context, import_id: int, author: str) -> str:
    removed = reverted = kept = 0
    with context.database.write() as connection:
        job, undone = imports.get(connection, import_id), imports.undone(connection) | {import_id}
        if job.is_active or job.state in (State.UNDONE, State.UPLOADED):
            raise Conflict(f"Import {import_id} is {job.state}, so it cannot be undone.")
        for batch in in_batches(imports.touched_cases(connection, import_id)):
            histories = revisions.of(connection, batch)
            _check_order(connection, job, histories, undone)
            touched = _touched_since(connection, job, histories, undone)
            free = {case_id: history for case_id, history in histories.items() if case_id not in touched}
            added = [
                case_id
                for case_id, history in free.items()
                if any((r.import_id, r.action) == (import_id, imported.IMPORTED) for r in history)
            ]
            origins.forget(connection, added)
            cases.erase(connection, added)
            reverted += _revert(
                connection, import_id, {id_: free[id_] for id_ in free.keys() - added}, author
            )
            removed, kept = removed + len(added), kept + len(touched)
        imports.change(connection, import_id, state=State.UNDONE)
    context.discard_index_files()
    analyse_pending(context)
    return f"Cases removed: {removed:,}. Updates reverted: {reverted:,}. Kept, as edited or used since: {kept:,}."


def _check_order(
    connection: Connection, job: ImportJob, histories: dict[int, list[Revision]], undone: set[int]
) -> None:
    """An upload has its number before it runs, so the order is that of their ends."""
    others = (imports.get(connection, id_) for id_ in imports.touching(connection, list(histories)) - undone)
    if later := [other for other in others if other.heartbeat > job.heartbeat]:
        last = max(later, key=lambda other: other.heartbeat)
        raise Conflict(
            f"Import {last.id} ({last.name}) has changed some of these cases since. Undo that one first."
        )


def _touched_since(
    connection: Connection, job: ImportJob, histories: dict[int, list[Revision]], undone: set[int]
) -> set[int]:
    """Changed, reviewed, confirmed, merged into, or shown in place of another."""
    ids = list(histories)
    touched = {
        id_
        for id_, history in histories.items()
        if any(r.import_id not in undone for r in _since(history, job))
    }
    touched |= {id_ for id_, at in cases.column(connection, "reviewed", ids).items() if at and at > job.at}
    touched |= {
        w.case_id
        for w in wordings.given_to(connection, ids)
        if w.at > job.at and w.kind in wordings.QUESTIONS
    }
    for case_id in histories.keys() - touched:
        others = cases.merged_into(connection, case_id) + replacements.replaced_by(connection, case_id)
        if any(
            own[-1].at > job.at and own[-1].import_id != job.id
            for own in revisions.of(connection, others).values()
        ):
            touched.add(case_id)
    # What was merged into a case that stays, stays with it.
    touched |= {id_ for id_, into in cases.column(connection, "merged_into", ids).items() if into in touched}
    return touched & histories.keys()


def _since(history: Sequence[Revision], job: ImportJob) -> Sequence[Revision]:
    """From the import's own revision on. Where it changed only the details, it has none."""
    own = (at for at, revision in enumerate(history) if revision.import_id == job.id)
    return history[next(own, sum(revision.at < job.at for revision in history)) :]


def _revert(connection: Connection, import_id: int, histories: dict[int, list[Revision]], author: str) -> int:
    edits: dict[int, dict[str, Any]] = {}
    for case_id, history in histories.items():
        if own := [revision for revision in history if revision.import_id == import_id]:
            earlier = revisions.state(history[: own[0].version - 1])
            edits[case_id] = {name: earlier[name] for revision in own for name in revision.fields}
    before = import_details.recall(connection, import_id, list(histories))
    # An import of format 0005 remembered nothing. Its masks are of the text that now goes.
    for case_id, origin in origins.of_cases(connection, list(edits.keys() - before.keys())).items():
        old = import_details.of(connection, [case_id])[case_id]
        details = old.renewed(ImportDetails(hold=old.hold, names=old.names), edits[case_id])
        before[case_id] = import_details.Before(details, origin.digests | imported.digests(edits[case_id]))
    cases.change(connection, edits, author, imported.REVERTED, import_id)
    import_details.put(connection, {case_id: state.details for case_id, state in before.items()})
    origins.renew(connection, {case_id: state.digests for case_id, state in before.items()})
    return len(edits)
