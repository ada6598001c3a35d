"""The log of customers' questions, with their votes."""

from collections.abc import Collection, Mapping, Sequence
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
    message: str
    contact_digest: str
    passed_on: bool
    handled: bool
    vote_handled: bool


class Day(NamedTuple):
    day: date
    asked: int
    answered: int
    solved: int


_ALL = select(*(questions.c[name] for name in LoggedQuestion._fields))
_WAITING_VOTE = (questions.c.vote == SOLVED) & ~questions.c.vote_handled
_PASSED_ON = (
    questions.c.vote.in_([SOLVED, UNSOLVED]) & questions.c.passed_on & ~questions.c.handled
)  # by the index


def add(connection: Connection, rows: Sequence[dict[str, Any]]) -> None:
    """A question is there already after a reload, or if its vote arrived first, perhaps at another process."""
    first = {row["token"]: row for row in reversed(rows)}
    for batch in in_batches(rows):
        known = set(
            connection.scalars(
                select(questions.c.token).where(questions.c.token.in_([r["token"] for r in batch]))
            )
        )
        if new := [row for row in batch if row["token"] not in known and first[row["token"]] is row]:
            connection.execute(insert(questions), new)


def set_by_id(connection: Connection, ids: Sequence[int], values: Mapping[str, Any]) -> None:
    for batch in in_batches(list(filter(is_id, ids))):
        connection.execute(update(questions).where(questions.c.id.in_(batch)).values(dict(values)))


def get(connection: Connection, question_id: int) -> LoggedQuestion | None:
    return (
        next(iter(_newest(connection, questions.c.id == question_id, 1)), None)
        if is_id(question_id)
        else None
    )


def by_token(connection: Connection, token: str) -> LoggedQuestion:
    return _newest(connection, questions.c.token == token, 1)[0]


def waiting_votes(connection: Connection, limit: int, offset: int) -> list[LoggedQuestion]:
    return _oldest(connection, _WAITING_VOTE, limit, offset)


def passed_on(connection: Connection, limit: int, offset: int) -> list[LoggedQuestion]:
    return _oldest(connection, _PASSED_ON, limit, offset)


def count_waiting(connection: Connection) -> tuple[int, int]:
    query = select(_count(_PASSED_ON), _count(_WAITING_VOTE)).where(questions.c.vote.in_([SOLVED, UNSOLVED]))
    passed, votes = connection.execute(query).one()
    return passed, votes


def without_masked_text(connection: Connection) -> list[LoggedQuestion]:
    rows = connection.execute(
        _ALL.where(questions.c.passed_on, questions.c.text == "", questions.c.message != "")
    )
    return list(map(LoggedQuestion._make, rows))


def reopen_gaps(connection: Connection) -> None:
    """Those whose closing case customers can no longer find. They are asked again, since another may answer."""
    is_public = select(cases.c.id).where(cases.c.id == questions.c.closed_by, IS_PUBLIC_BY_ID).exists()
    reopened = update(questions).where(questions.c.closed_by.is_not(None), ~is_public)
    connection.execute(reopened.values(gap=True, closed_by=None, checked=0))


def forget(connection: Connection, case_ids: Sequence[int], texts: Collection[str]) -> None:
    """Blanks the questions that these cases answered, or that have one of these texts. They still count."""
    about = questions.c.case_id.in_(case_ids) | questions.c.closed_by.in_(case_ids)
    blank = {"text": "", "vector": None, "model": "", "gap": False, "closed_by": None, "vote_handled": True}
    for which in (about, *(questions.c.text.in_(batch) for batch in in_batches(list(texts)))):
        connection.execute(update(questions).where(which).values(blank))


def gaps(connection: Connection, limit: int) -> list[LoggedQuestion]:
    return _newest(connection, (questions.c.gap == True) & (questions.c.text != ""), limit)  # noqa: E712 - a bare column would not use the index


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


def _oldest(
    connection: Connection, which: ColumnElement[bool], limit: int, offset: int
) -> list[LoggedQuestion]:
    rows = connection.execute(_ALL.where(which).order_by(questions.c.id).offset(offset).limit(limit))
    return list(map(LoggedQuestion._make, rows))


def _count(condition: Any) -> Any:
    return func.count(case((condition, 1)))
