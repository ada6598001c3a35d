"""Reading and writing cases. A case, its revision, its terms and its log row change together."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, func, insert, select, update

from helpdesk.cases import CONTENT_FIELDS, Case, Content, Status
from helpdesk.store import changes, features
from helpdesk.store.database import Connection, in_batches, now
from helpdesk.store.tables import cases, revisions

_NAMES = ("id", "source_id", "status", "version", "updated", "merged_into", *CONTENT_FIELDS)
COLUMNS = [cases.c[name] for name in _NAMES]
_SEARCHED = frozenset(["title", "question", "answer"])
LIVE = (Status.DRAFT, Status.PUBLISHED, Status.ARCHIVED)


@dataclass(frozen=True)
class NewCase:
    content: Content
    source_id: str  # when empty, the case's own id serves
    status: Status
    notes: str = ""


def to_case(row: Sequence[Any]) -> Case:
    values = dict(zip(_NAMES, row, strict=False))
    values["tags"], values["status"] = tuple(values["tags"]), Status(values["status"])
    return Case(**values)


def get(connection: Connection, ids: Sequence[int]) -> dict[int, Case]:
    found = (connection.execute(select(*COLUMNS).where(cases.c.id.in_(batch))) for batch in in_batches(ids))
    return {row.id: to_case(row) for rows in found for row in rows}


def each(connection: Connection, statuses: Sequence[Status] = LIVE) -> Iterator[Case]:
    return map(
        to_case, connection.execute(select(*COLUMNS).where(cases.c.status.in_(statuses)).order_by("id"))
    )


def counts(connection: Connection) -> dict[Status, int]:
    rows = connection.execute(select(cases.c.status, func.count()).group_by(cases.c.status))
    return dict.fromkeys(Status, 0) | {Status(status): count for status, count in rows}


def add(connection: Connection, new: Sequence[NewCase], author: str, action: str) -> list[int]:
    if not new:
        return []
    time = now()
    rows = [{**case.content.values(), "notes": case.notes, "status": case.status} for case in new]
    # A writer has the base to itself, so the ids that come back ascend in the order of the rows.
    ids = sorted(
        connection.scalars(
            insert(cases).returning(cases.c.id),
            [
                {**row, "source_id": case.source_id, "version": 1, "updated": time}
                for row, case in zip(rows, new, strict=True)
            ],
        )
    )
    for case_id, case in zip(ids, new, strict=True):
        if not case.source_id:
            connection.execute(update(cases).where(cases.c.id == case_id).values(source_id=str(case_id)))
    features.add(
        connection,
        {id_: (case.source_id or str(id_), case.content) for id_, case in zip(ids, new, strict=True)},
    )
    _log(connection, dict(zip(ids, rows, strict=True)), dict.fromkeys(ids, 1), author, action)
    return ids


def change(connection: Connection, edits: Mapping[int, dict[str, Any]], author: str, action: str) -> None:
    """Sets the given fields of each case."""
    versions: dict[int, int] = {}
    for batch in in_batches(list(edits)):
        query = select(cases.c.id, cases.c.version + 1).where(cases.c.id.in_(batch))
        versions.update(connection.execute(query).all())
    time = now()
    alike = defaultdict(list)
    for case_id, version in versions.items():
        alike[tuple(edits[case_id])].append(
            {**edits[case_id], "key": case_id, "version": version, "updated": time}
        )
    for rows in alike.values():
        connection.execute(update(cases).where(cases.c.id == bindparam("key")), rows)
    reworded = get(connection, [case_id for case_id in versions if _SEARCHED & edits[case_id].keys()])
    features.renew(connection, {case.id: (case.source_id, case) for case in reworded.values()})
    _log(connection, edits, versions, author, action)


def _log(
    connection: Connection,
    edits: Mapping[int, dict[str, Any]],
    versions: dict[int, int],
    author: str,
    action: str,
) -> None:
    stamp = {"at": now(), "author": author, "action": action}
    rows = [
        {"case_id": id_, "version": version, "fields": edits[id_], **stamp}
        for id_, version in versions.items()
    ]
    if rows:
        connection.execute(insert(revisions), rows)
    changes.record(connection, versions)


def notes(connection: Connection, ids: Sequence[int]) -> dict[int, str]:
    """The internal notes, which no `Case` carries."""
    return dict(connection.execute(select(cases.c.id, cases.c.notes).where(cases.c.id.in_(ids))).all())
