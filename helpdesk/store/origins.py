"""Which imported record each case came from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update

from helpdesk.store.database import Connection, in_batches
from helpdesk.store.tables import origins


class Origin(NamedTuple):
    id: int
    case_id: int | None  # None once the case is erased
    key: str
    digests: dict[str, str]


def by_key(connection: Connection, keys: Sequence[str]) -> dict[str, list[Origin]]:
    found = defaultdict(list)
    for row in connection.execute(select(origins).where(origins.c.key.in_(keys)).order_by("id")):
        found[row.key].append(Origin._make(row))
    return found


def add(connection: Connection, new: Sequence[tuple[int, str, dict[str, str]]]) -> None:
    if new:
        connection.execute(insert(origins), [dict(zip(Origin._fields[1:], row, strict=True)) for row in new])


def renew(connection: Connection, digests: Mapping[int, dict[str, str]]) -> None:
    if digests:
        rows = [{"origin": origin, "digests": value} for origin, value in digests.items()]
        connection.execute(update(origins).where(origins.c.id == bindparam("origin")), rows)


def of_cases(connection: Connection, ids: Sequence[int]) -> list[Origin]:
    found = (
        connection.execute(select(origins).where(origins.c.case_id.in_(batch))) for batch in in_batches(ids)
    )
    return [Origin._make(row) for rows in found for row in rows]


def forget(connection: Connection, ids: Sequence[int]) -> None:
    for batch in in_batches(ids):
        connection.execute(delete(origins).where(origins.c.case_id.in_(batch)))
