"""Actions on many cases at once, and undoing them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from helpdesk.cases import LIVE, Status, check_length
from helpdesk.context import Context
from helpdesk.errors import InvalidInput
from helpdesk.fields import Audience, check_tags
from helpdesk.store import cases, import_details, revisions, users
from helpdesk.store.database import Connection, in_batches
from helpdesk.text.cleaning import clean

_STATUS_ACTIONS = {
    "publish": Status.PUBLISHED,
    "unpublish": Status.DRAFT,
    "archive": Status.ARCHIVED,
    "delete": Status.DELETED,
}
# The field that each sets, its value, and the action's name in a history. None stands for the agent's value.
_FIELD_ACTIONS: dict[str, tuple[str, Any, str]] = {
    "approve": ("approved", True, "approved"),
    "unapprove": ("approved", False, "no longer approved"),
    "for-agents": ("audience", Audience.AGENTS, "kept for agents"),
    "for-everyone": ("audience", Audience.EVERYONE, "opened to everyone"),
    "categorise": ("category", None, "categorised"),
    "uncategorise": ("category", "", "categorised"),
    "assign": ("owner", None, "given an owner"),
    "unassign": ("owner", "", "left without an owner"),
}
_NEED_A_VALUE = {"tag": "tag", "untag": "tag", "categorise": "category", "assign": "owner"}
_SHOW_TO_CUSTOMERS = ("publish", "for-everyone")


class Outcome(NamedTuple):
    """What undoing needs."""

    versions: dict[int, int]  # of the changed cases, afterwards
    held: int = 0  # cases that were kept from customers, since an agent has to read each


class BulkActions:
    def __init__(self, context: Context) -> None:
        self._context, self._database = context, context.database

    def apply(
        self, action: str, ids: Sequence[int], value: str = "", author: str = "", unread: bool = False
    ) -> Outcome:
        """Changes the cases in one transaction. With `unread`, those that an import held back stay hidden from customers.

        The actions are publish, unpublish, archive, delete, undelete, approve, unapprove, for-agents, for-everyone,
        uncategorise and unassign; and, with a value, tag, untag, categorise and assign.
        """
        with self._database.write() as connection:
            held = (
                import_details.held(connection).intersection(ids)
                if unread and action in _SHOW_TO_CUSTOMERS
                else set()
            )
            edits, done = _edits_for(
                connection, action, [id_ for id_ in ids if id_ not in held], clean(value)
            )
            cases.change(connection, edits, author, done)
            if action == "approve":
                cases.mark_reviewed(connection, list(edits))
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
    if action not in (*_STATUS_ACTIONS, "undelete", *_FIELD_ACTIONS, *_NEED_A_VALUE):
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
    if action in _FIELD_ACTIONS:
        name, fixed, done = _FIELD_ACTIONS[action]
        if action == "assign" and (value := value.lower()) not in users.every(connection):
            raise InvalidInput(f"There is no user named {value}.", "value")
        wanted = check_length(name, value) if fixed is None else fixed
        return {
            id_: {name: wanted} for id_, old in cases.column(connection, name, live).items() if old != wanted
        }, done
    named, edits = check_tags(tag.strip() for tag in value.split(",")), {}
    for case_id, tags in cases.column(connection, "tags", live).items():
        new = check_tags(
            [*tags, *named] if action == "tag" else [tag for tag in tags if tag not in (*named, value)]
        )
        if list(new) != tags:
            edits[case_id] = {"tags": new}
    return edits, f"{action}ged"
