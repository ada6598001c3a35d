"""What an action on many cases means for each of them."""

from collections.abc import Sequence
from typing import Any

from helpdesk.cases import LIVE, Status, check_length
from helpdesk.errors import InvalidInput
from helpdesk.fields import check_tags
from helpdesk.store import cases, revisions
from helpdesk.store.database import Connection

_STATUS_ACTIONS = {
    "publish": Status.PUBLISHED,
    "unpublish": Status.DRAFT,
    "archive": Status.ARCHIVED,
    "delete": Status.DELETED,
}


def edits_for(
    connection: Connection, action: str, ids: Sequence[int], value: str
) -> tuple[dict[int, dict[str, Any]], str]:
    """The fields to set for each case that the action changes, and the action's name in a history."""
    statuses = cases.column(connection, "status", ids)
    if action == "undelete":
        histories = revisions.of(
            connection, [id_ for id_, status in statuses.items() if status == Status.DELETED]
        )
        return {
            id_: {"status": revisions.last_live_status(own)} for id_, own in histories.items()
        }, "brought back"
    live = [case_id for case_id, status in statuses.items() if status in LIVE]
    if status := _STATUS_ACTIONS.get(action):
        done = "unpublished" if status is Status.DRAFT else str(status)
        return {case_id: {"status": status} for case_id in live if statuses[case_id] != status}, done
    if action == "categorise":
        others = [
            id_ for id_, category in cases.column(connection, "category", live).items() if category != value
        ]
        return {case_id: {"category": check_length("category", value)} for case_id in others}, "categorised"
    if action not in ("tag", "untag"):
        raise InvalidInput(f"There is no action {action!r}.", "action")
    if not value:
        raise InvalidInput("Name the tag.", "value")
    edits = {}
    for case_id, tags in cases.column(connection, "tags", live).items():
        if (value in tags) != (action == "tag"):
            edits[case_id] = {
                "tags": check_tags([*tags, value] if action == "tag" else [t for t in tags if t != value])
            }
    return edits, f"{action}ged"
