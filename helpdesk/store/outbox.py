"""Passed-on questions that have yet to reach the team's ticket system."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import delete, func, insert, select, update

from helpdesk.store.database import Connection, is_id, now
from helpdesk.store.tables import outbox


class Waiting(NamedTuple):
    id: int
    channel: str
    question_id: int
    handoff: dict[str, Any]
    attempts: int
    due: datetime
    error: str  # of the last attempt


_ALL = select(*(outbox.c[name] for name in Waiting._fields)).order_by(outbox.c.id)


def add(connection: Connection, channel: str, question_id: int, handoff: dict[str, Any]) -> None:
    connection.execute(
        insert(outbox).values(
            channel=channel, question_id=question_id, handoff=handoff, attempts=0, due=now()
        )
    )


def next_due(connection: Connection, passed_over: set[str]) -> Waiting | None:
    row = connection.execute(
        _ALL.where(outbox.c.due <= now(), outbox.c.channel.not_in(passed_over)).limit(1)
    ).first()
    return Waiting._make(row) if row else None


def failing(connection: Connection, limit: int) -> list[Waiting]:
    return list(map(Waiting._make, connection.execute(_ALL.where(outbox.c.error != "").limit(limit))))


def count_failing(connection: Connection) -> int:
    """Questions, by however many channels each goes."""
    return (
        connection.scalar(select(func.count(outbox.c.question_id.distinct())).where(outbox.c.error != ""))
        or 0
    )


def change(connection: Connection, waiting_id: int, **values: Any) -> None:
    connection.execute(update(outbox).where(outbox.c.id == waiting_id).values(values))


def make_failing_due(connection: Connection) -> None:
    connection.execute(update(outbox).where(outbox.c.error != "").values(due=now()))


def remove(connection: Connection, waiting_id: int) -> None:
    if is_id(waiting_id):
        connection.execute(delete(outbox).where(outbox.c.id == waiting_id))
