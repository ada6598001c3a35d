"""The log of customers' questions, with their votes."""

import json
from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Text, case, cast, delete, func, insert, select, true, update

from helpdesk.store import shown
from helpdesk.store.database import Connection, in_batches, is_id
from helpdesk.store.tables import cases, questions

SOLVED, UNSOLVED = "solved", "unsolved"


class Outcome(StrEnum):
    """Each question has one of the first three, and may have one of the votes."""

    SURE = "sure"
    DOUBTFUL = "doubtful"
    UNANSWERED = "unanswered"
    SOLVED = SOLVED
    UNSOLVED = UNSOLVED


class Period(NamedTuple):
    first: date
    last: date

    @property
    def days(self) -> list[date]:
        return [self.first + timedelta(days=number) for number in range((self.last - self.first).days + 1)]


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
    answered: bool
    doubtful: bool
    right_case: int | None

    @property
    def outcome(self) -> Outcome:
        return Outcome.SURE if self.answered else Outcome.DOUBTFUL if self.doubtful else Outcome.UNANSWERED


class Day(NamedTuple):
    day: date
    asked: int
    sure: int
    doubtful: int
    unanswered: int
    solved: int
    unsolved: int


_ALL = select(*(questions.c[name] for name in LoggedQuestion._fields))
_HAS_OUTCOME: dict[Outcome, ColumnElement[bool]] = {
    Outcome.SURE: questions.c.answered,
    Outcome.DOUBTFUL: questions.c.doubtful,
    Outcome.UNANSWERED: ~questions.c.answered & ~questions.c.doubtful,
    Outcome.SOLVED: questions.c.vote == SOLVED,
    Outcome.UNSOLVED: questions.c.vote == UNSOLVED,
}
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
    is_public = (
        select(cases.c.id)
        .where(cases.c.id == questions.c.closed_by, shown.by_id(shown.TO_CUSTOMERS))
        .exists()
    )
    reopened = update(questions).where(questions.c.closed_by.is_not(None), ~is_public)
    connection.execute(reopened.values(gap=True, closed_by=None, checked=0))


def forget(connection: Connection, case_ids: Sequence[int], texts: Collection[str]) -> None:
    """Blanks the questions that these cases answered, or that have one of these texts. They still count."""
    about = (
        questions.c.case_id.in_(case_ids)
        | questions.c.closed_by.in_(case_ids)
        | questions.c.right_case.in_(case_ids)
    )
    blank = {"text": "", "vector": None, "model": "", "gap": False, "closed_by": None, "vote_handled": True}
    for which in (about, *(questions.c.text.in_(batch) for batch in in_batches(list(texts)))):
        connection.execute(update(questions).where(which).values(blank))


def gaps(connection: Connection, limit: int, period: Period) -> list[LoggedQuestion]:
    return _newest(
        connection, (questions.c.gap == true()) & (questions.c.text != "") & _within(period), limit
    )


def listed(
    connection: Connection, period: Period, outcome: Outcome | None, limit: int | None, offset: int = 0
) -> list[LoggedQuestion]:
    """Newest first."""
    query = _ALL.where(_within(period), _HAS_OUTCOME[outcome] if outcome else true())
    rows = connection.execute(query.order_by(questions.c.id.desc()).limit(limit).offset(offset))
    return list(map(LoggedQuestion._make, rows))


def by_day(connection: Connection, period: Period) -> list[Day]:
    day = func.date(questions.c.at)
    query = select(day, func.count(), *map(_count, _HAS_OUTCOME.values())).where(_within(period))
    counts = {str(day): numbers for day, *numbers in connection.execute(query.group_by(day))}
    return [Day(day, *counts.get(day.isoformat(), [0] * (1 + len(Outcome)))) for day in period.days]


def leading_cases(connection: Connection, period: Period) -> dict[int, int]:
    """How often each case led a sure answer, or was marked by an agent as the right one."""
    lead = func.coalesce(questions.c.right_case, questions.c.closed_by, questions.c.case_id)
    is_turned_down = (
        (questions.c.vote == UNSOLVED) & (lead == questions.c.case_id) & questions.c.right_case.is_(None)
    )
    query = select(lead, func.count()).where(_within(period), lead.is_not(None), ~is_turned_down)
    return dict(connection.execute(query.group_by(lead)).all())


def first_screens(connection: Connection) -> dict[tuple[int, ...], int]:
    """Each list of cases that a first screen has shown, and how often."""
    listed = cast(questions.c.shown, Text)
    rows = connection.execute(select(listed, func.count()).group_by(listed))
    return {tuple(json.loads(ids)): count for ids, count in rows}


def expire(connection: Connection, before: datetime) -> None:
    connection.execute(delete(questions).where(questions.c.at < before))


def _within(period: Period) -> ColumnElement[bool]:
    return questions.c.at.between(
        datetime.combine(period.first, time.min), datetime.combine(period.last, time.max)
    )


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
