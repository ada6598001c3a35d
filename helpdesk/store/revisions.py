"""The history of cases."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import select

from helpdesk.cases import CONTENT_FIELDS, LIVE, Content, Revision, Status
from helpdesk.store.database import Connection, in_batches
from helpdesk.store.tables import revisions

_DEFAULTS = Content().values() | {"owner": "", "replaced_by": None}


def of(connection: Connection, ids: Sequence[int]) -> dict[int, list[Revision]]:
    """Each case's revisions, oldest first."""
    found = defaultdict(list)
    for batch in in_batches(ids):
        for row in connection.execute(
            select(revisions).where(revisions.c.case_id.in_(batch)).order_by("case_id", "version")
        ):
            fields = {name: _typed(name, value) for name, value in row.fields.items()}
            found[row.case_id].append(
                Revision(row.version, row.at, row.author, row.action, fields, row.import_id)
            )
    return found


def state(history: Iterable[Revision]) -> dict[str, Any]:
    """Every field as these revisions left it. One that is newer than the case is in none of its early revisions."""
    return _DEFAULTS | {name: value for revision in history for name, value in revision.fields.items()}


def last_live_status(history: Iterable[Revision]) -> Status:
    statuses = [revision.fields["status"] for revision in history if "status" in revision.fields]
    return next((s for s in reversed(statuses) if s in LIVE), Status.DRAFT)


def _typed(name: str, value: Any) -> Any:
    if name == "status":
        return Status(value)
    return CONTENT_FIELDS[name].from_json(value) if name in CONTENT_FIELDS else value
