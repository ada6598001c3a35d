"""The log of customers' questions, with their votes."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, case, delete, func, insert, or_, select, update

from helpdesk.store.database import Connection, in_batches, is_id
from helpdesk.store.tables import IS_PUBLIC_BY_ID, cases, questions

SOLVED, UNSOLVED = "solved", "unsolved"


class LoggedQuestion(NamedTuple):
    id: int
    at: datetime
    text: str
    vote: str
    case_id: int | None
    contact: str
    shown: list[int]
    checked: int
    model: str
    vector: bytes | None


class Day(NamedTuple):
    day: date
    asked: int
    answered: int
    solved: int


_ALL = select(*(questions.c[name] for name in LoggedQuestion._fields))


def add(connection: Connection, rows: Sequence[dict[str, Any]]) -> None:
    """A question whose vote arrived first, perhaps at another process, is there already."""
    for batch in in_batches(rows):
        known = set(
            connection.scalars(
                select(questions.c.token).where(questions.c.token.in_([r["token"] for r in batch]))
            )
        )
        if new := [row for row in batch if row["token"] not in known]:
            connection.execute(insert(questions), new)


def set_by_token(connection: Connection, token: str, values: Mapping[str, Any]) -> None:
    connection.execute(update(questions).where(questions.c.token == token).values(dict(values)))


def set_by_id(connection: Connection, ids: Sequence[int], values: Mapping[str, Any]) -> None:
    for batch in in_batches(list(filter(is_id, ids))):
        connection.execute(update(questions).where(questions.c.id.in_(batch)).values(dict(values)))


def get(connection: Connection, question_id: int) -> LoggedQuestion | None:
    return (
        next(iter(_newest(connection, questions.c.id == question_id, 1)), None)
        if is_id(question_id)
        else None
    )


def waiting_votes(connection: Connection, limit: int) -> list[LoggedQuestion]:
    return _newest(connection, (questions.c.vote == SOLVED) & ~questions.c.handled, limit)


def passed_on(connection: Connection, limit: int) -> list[LoggedQuestion]:
    return _newest(
        connection, (questions.c.vote == UNSOLVED) & ~questions.c.handled & questions.c.passed_on, limit
    )


def gaps(connection: Connection, limit: int) -> list[LoggedQuestion]:
    return _newest(connection, questions.c.gap == True, limit)  # noqa: E712 - a bare column would not use the index


def by_day(connection: Connection, first: date, days: int) -> list[Day]:
    day = func.date(questions.c.at)
    query = select(day, func.count(), _count(questions.c.answered), _count(questions.c.vote == SOLVED))
    rows = connection.execute(
        query.where(questions.c.at >= datetime.combine(first, datetime.min.time())).group_by(day)
    )
    counts = {str(day): numbers for day, *numbers in rows}
    every = (first + timedelta(days=number) for number in range(days))
    return [Day(day, *counts.get(day.isoformat(), (0, 0, 0))) for day in every]


def unhelpful(connection: Connection, least: int) -> dict[int, int]:
    """Public cases that led an answer which failed more often than it helped, since their last review."""
    failed, helped = _count(questions.c.vote == UNSOLVED), _count(questions.c.vote == SOLVED)
    query = (
        select(cases.c.id, failed)
        .join(cases, cases.c.id == questions.c.case_id)
        .where(questions.c.vote.in_([SOLVED, UNSOLVED]), IS_PUBLIC_BY_ID)
        .where(or_(cases.c.reviewed.is_(None), questions.c.at > cases.c.reviewed))
        .group_by(cases.c.id)
        .having(failed >= least, failed > helped)
    )
    return dict(connection.execute(query.order_by(failed.desc())).all())


def expire(connection: Connection, before: datetime) -> None:
    connection.execute(delete(questions).where(questions.c.at < before))


def _newest(connection: Connection, which: ColumnElement[bool], limit: int) -> list[LoggedQuestion]:
    return list(
        map(
            LoggedQuestion._make,
            connection.execute(_ALL.where(which).order_by(questions.c.id.desc()).limit(limit)),
        )
    )


def _count(condition: Any) -> Any:
    return func.count(case((condition, 1)))
