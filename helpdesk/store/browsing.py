"""What customers browse, and what they say of a case's page."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import case, delete, false, func, insert, or_, select, true

from helpdesk.store import shown
from helpdesk.store.database import Connection, in_batches, now
from helpdesk.store.questions import SOLVED, UNSOLVED
from helpdesk.store.tables import case_votes, cases, questions

_QUESTION_START = 200  # characters; more than a headline takes


def categories(connection: Connection) -> dict[str, int]:
    """Each spelling, with its number of public cases."""
    name = cases.c.category + ""  # or SQLite would walk the index of categories, and then read every row
    return dict(connection.execute(select(name, func.count()).where(shown.TO_CUSTOMERS).group_by(name)).all())


def window(
    connection: Connection,
    spellings: Sequence[str] | None,
    among: Sequence[int] | None,
    offset: int,
    size: int,
) -> list[int]:
    """Approved answers first, and then the newest. Of these categories, or of these ids."""
    order = (cases.c.approved.desc(), func.coalesce(cases.c.created, date.min).desc(), cases.c.id.desc())
    query = select(cases.c.id).where(shown.TO_CUSTOMERS).order_by(*order)
    if among is not None:
        wanted = set(among)
        return [case_id for case_id in connection.scalars(query).all() if case_id in wanted][
            offset : offset + size
        ]
    if spellings is not None:
        query = query.where(shown.by_id(cases.c.category.in_(spellings)))
    return list(connection.scalars(query.offset(offset).limit(size)))


def offered_ids(connection: Connection, offer: str) -> list[int]:
    """Ascending: all public cases, the approved ones, or none."""
    which = {
        "all": shown.TO_CUSTOMERS,
        "approved": (cases.c.approved == true()) & shown.by_id(shown.TO_CUSTOMERS),
    }
    return sorted(connection.scalars(select(cases.c.id).where(which.get(offer, false()))).all())


def headlines(connection: Connection, ids: Sequence[int]) -> list[Any]:
    """Each one's id, title, start of its question, and last change."""
    start = case((cases.c.title == "", func.substr(cases.c.question, 1, _QUESTION_START)), else_="")
    query = select(cases.c.id, cases.c.title, start, cases.c.updated).order_by("id")
    return [
        row for batch in in_batches(ids) for row in connection.execute(query.where(cases.c.id.in_(batch)))
    ]


def vote(connection: Connection, case_id: int, voter: str, helped: bool) -> None:
    connection.execute(delete(case_votes).filter_by(case_id=case_id, voter=voter))
    connection.execute(insert(case_votes).values(case_id=case_id, voter=voter, at=now(), helped=helped))


def votes(connection: Connection, since_review: bool = False) -> dict[int, tuple[int, int]]:
    """For each public case with any: how often it helped and how often not, on its page and in answers together."""
    on_pages = select(case_votes.c.case_id, case_votes.c.at, case_votes.c.helped)
    in_answers = select(questions.c.case_id, questions.c.at, questions.c.vote == SOLVED)
    every = on_pages.union_all(in_answers.where(questions.c.vote.in_([SOLVED, UNSOLVED]))).subquery()
    query = (
        select(cases.c.id, func.count(case((every.c.helped, 1))), func.count())
        .join_from(every, cases, cases.c.id == every.c.case_id)
        .where(shown.by_id(shown.TO_CUSTOMERS))
        .group_by(cases.c.id)
    )
    if since_review:
        query = query.where(or_(cases.c.reviewed.is_(None), every.c.at > cases.c.reviewed))
    return {case_id: (helped, count - helped) for case_id, helped, count in connection.execute(query)}
