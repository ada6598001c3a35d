"""Actions on many cases at once, and undoing them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from helpdesk.cases import LIVE, Status, check_length
from helpdesk.context import Context
from helpdesk.errors import InvalidInput
from helpdesk.fields import check_tags
from helpdesk.store import cases, import_details, revisions
from helpdesk.store.database import Connection, in_batches
from helpdesk.text.cleaning import clean

_STATUS_ACTIONS = {
    "publish": Status.PUBLISHED,
    "unpublish": Status.DRAFT,
    "archive": Status.ARCHIVED,
    "delete": Status.DELETED,
}
_NEED_A_VALUE = {"tag": "tag", "untag": "tag", "categorise": "category"}


class Outcome(NamedTuple):
    """What undoing needs."""

    versions: dict[int, int]  # of the changed cases, afterwards
    held: int = 0  # drafts that were not published, since an agent has to read each


class BulkActions:
    def __init__(self, context: Context) -> None:
        self._context, self._database = context, context.database

    def apply(
        self, action: str, ids: Sequence[int], value: str = "", author: str = "", unread: bool = False
    ) -> Outcome:
        """Changes the cases in one transaction. With `unread`, the drafts that an import held back are not published.

        The actions are publish, unpublish, archive, delete, undelete and uncategorise; and, with a value, tag, untag
        and categorise.
        """
        with self._database.write() as connection:
            held = (
                import_details.held(connection).intersection(ids) if unread and action == "publish" else set()
            )
            edits, done = _edits_for(
                connection, action, [id_ for id_ in ids if id_ not in held], clean(value)
            )
            cases.change(connection, edits, author, done)
            versions = cases.column(connection, "version", list(edits))
        self._context.index.catch_up_fully()
        return Outcome(versions, len(held))

    def undo(self, versions: Mapping[int, int], author: str = "") -> int:
        """Takes back each case's revision of that number, unless it has a later one. Returns how many it did."""
        count = 0
        with self._database.write() as connection:
            for batch in in_batches(list(versions)):
                edits = {}
                for case_id, (*earlier, last) in revisions.of(connection, batch).items():
                    if last.version == versions[case_id]:
                        before = revisions.state(earlier)
                        edits[case_id] = {name: before[name] for name in last.fields}
                cases.change(connection, edits, author, "put back as it was")
                count += len(edits)
        self._context.index.catch_up_fully()
        return count


def check(action: str, value: str) -> None:
    if action not in (*_STATUS_ACTIONS, "undelete", "uncategorise", *_NEED_A_VALUE):
        raise InvalidInput(f"There is no action {action!r}.", "action")
    if action in _NEED_A_VALUE and not value.strip(" ,"):
        raise InvalidInput(f"Name the {_NEED_A_VALUE[action]}.", "value")


def _edits_for(
    connection: Connection, action: str, ids: Sequence[int], value: str
) -> tuple[dict[int, dict[str, Any]], str]:
    """The fields to set for each case that the action changes, and the action's name in a history."""
    check(action, value)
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
    if action in ("categorise", "uncategorise"):
        value = value if action == "categorise" else ""
        others = [
            id_ for id_, category in cases.column(connection, "category", live).items() if category != value
        ]
        return {case_id: {"category": check_length("category", value)} for case_id in others}, "categorised"
    named, edits = check_tags(tag.strip() for tag in value.split(",")), {}
    for case_id, tags in cases.column(connection, "tags", live).items():
        new = check_tags(
            [*tags, *named] if action == "tag" else [tag for tag in tags if tag not in (*named, value)]
        )
        if list(new) != tags:
            edits[case_id] = {"tags": new}
    return edits, f"{action}ged"
