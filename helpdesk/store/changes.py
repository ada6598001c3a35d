"""The change log, which tells every process which cases to look at again."""

from collections.abc import Iterable

from sqlalchemy import func, insert, select

from helpdesk.store.database import Connection
from helpdesk.store.tables import changes

_LATEST = select(func.max(changes.c.id))


def record(connection: Connection, case_ids: Iterable[int]) -> None:
    if rows := [{"case_id": case_id} for case_id in case_ids]:
        connection.execute(insert(changes), rows)


def latest(connection: Connection) -> int:
    return connection.scalar(_LATEST) or 0


def since(connection: Connection, position: int, until: int) -> list[int]:
    return sorted(
        set(
            connection.scalars(
                select(changes.c.case_id).where(changes.c.id > position, changes.c.id <= until)
            )
        )
    )


def case_at(connection: Connection, position: int) -> int | None:
    return connection.scalar(select(changes.c.case_id).where(changes.c.id == position))
