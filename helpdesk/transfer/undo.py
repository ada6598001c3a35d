"""Takes an import back as a whole, except for what agents have built on it since."""

from typing import Any

from helpdesk.cases import Content, Revision, Status
from helpdesk.context import Context
from helpdesk.errors import Conflict
from helpdesk.indexing import analyse_pending
from helpdesk.store import cases, imports, origins, revisions, wordings
from helpdesk.store.database import Connection, in_batches
from helpdesk.store.imports import State
from helpdesk.transfer.matching import digest

_HOUSEKEEPING = frozenset(
    ["status", "tags", "category"]
)  # changing only these does not make a case worth keeping


def undo(context: Context, import_id: int, author: str) -> str:
    removed = reverted = kept = 0
    with context.database.write() as connection:
        job = imports.get(connection, import_id)
        if job.is_active or job.state in (State.UNDONE, State.UPLOADED):
            raise Conflict(f"Import {import_id} is {job.state}, so it cannot be undone.")
        undone = imports.undone(connection) | {import_id}
        for batch in in_batches(revisions.touched_by(connection, import_id)):
            confirmed = {
                w.case_id
                for w in wordings.given_to(connection, batch)
                if w.at > job.at and w.kind == wordings.Kind.CONFIRMED
            }
            added, edits = [], {}
            for case_id, history in revisions.of(connection, batch).items():
                first = next(at for at, revision in enumerate(history) if revision.import_id == import_id)
                later = [revision for revision in history[first:] if revision.import_id not in undone]
                if history[first].action != "imported":
                    edits[case_id] = _reversal(history, first, later)
                elif case_id in confirmed or _is_built_on(connection, case_id, later, import_id):
                    kept += 1
                else:
                    added.append(case_id)
            edits = {case_id: edit for case_id, edit in edits.items() if edit}
            origins.forget(connection, added)
            cases.erase(connection, added)
            cases.change(connection, edits, author, "reverted with its import", import_id)
            renewed = {
                o.id: o.digests | {name: digest(value) for name, value in edits[o.case_id or 0].items()}
                for o in origins.of_cases(connection, list(edits))
            }
            origins.renew(connection, renewed)
            removed, reverted = removed + len(added), reverted + len(edits)
        imports.change(connection, import_id, state=State.UNDONE)
    context.discard_index_files()
    analyse_pending(context)
    return f"Cases removed: {removed:,}. Updates reverted: {reverted:,}. Kept, as edited or used since: {kept:,}."


def _reversal(history: list[Revision], first: int, later: list[Revision]) -> dict[str, Any]:
    """The earlier values of the fields that the import changed and nothing has changed since."""
    # A field that is newer than the case is in none of its early revisions.
    before, since = Content().values() | revisions.state(history[:first]), revisions.state(later)
    gone = revisions.state(history)["status"] in (Status.DELETED, Status.MERGED)
    return {
        name: before[name]
        for name in history[first].fields
        if name not in since and not (gone and name == "status")
    }


def _is_built_on(connection: Connection, case_id: int, later: list[Revision], import_id: int) -> bool:
    if any(revision.fields.keys() - _HOUSEKEEPING for revision in later):
        return True
    merged = revisions.of(connection, cases.merged_into(connection, case_id))
    return any(history[-1].import_id != import_id for history in merged.values())
