"""Selections of cases by their fields. Those for agents reach drafts too."""

import json
from datetime import date
from typing import Any

from sqlalchemy import Select, Text, and_, cast, delete, func, insert, or_, select

from helpdesk.cases import LIVE, Filter, Scope
from helpdesk.store.database import Connection
from helpdesk.store.tables import IS_PUBLIC, cases, distinct_pairs, features, revisions
from helpdesk.text.counts import cited_numbers
from helpdesk.text.words import terms

_MOST_TERMS = 12  # of a search; each is looked for in every case
_MOST_CATEGORIES = 500  # that a menu offers


def ids(connection: Connection, chosen: Filter) -> list[int]:
    """Newest first."""
    return sorted(connection.scalars(_selected(connection, chosen)).all(), reverse=True)


def window(connection: Connection, chosen: Filter, offset: int, size: int) -> tuple[list[int], int]:
    """Some of `ids`, and the number of all."""
    if chosen.words or chosen.tag:  # these take a scan, which had better run once
        every = ids(connection, chosen)
        return every[offset : offset + size], len(every)
    query = _selected(connection, chosen)
    total = connection.scalar(select(func.count()).select_from(query.subquery())) or 0
    return list(connection.scalars(query.order_by(cases.c.id.desc()).offset(offset).limit(size))), total


def _selected(connection: Connection, chosen: Filter) -> Select[Any]:
    query: Select[Any] = select(cases.c.id).where(
        cases.c.status.in_([chosen.status] if chosen.status else LIVE)
    )
    if chosen.category:
        query = query.where(cases.c.category == chosen.category)
    if chosen.source_id:
        query = query.where(cases.c.source_id == chosen.source_id)
    if chosen.tag:
        query = query.where(
            cast(cases.c.tags, Text).contains(json.dumps(chosen.tag, ensure_ascii=False), autoescape=True)
        )
    if chosen.import_id:
        query = query.where(
            cases.c.id.in_(
                select(revisions.c.case_id).where(
                    revisions.c.import_id == min(abs(chosen.import_id), 2**31 - 1)
                )
            )
        )
    if wanted := terms(chosen.words)[:_MOST_TERMS]:
        # The last word may be unfinished, so it also matches as the start of a term.
        held = [_holds(connection, f" {term} ") for term in wanted[:-1]] + [
            _holds(connection, f" {wanted[-1]}")
        ]
        numbered = [_holds(connection, f" {number} ") for number in cited_numbers(chosen.words)]
        query = query.where(cases.c.id.in_(select(features.c.case_id).where(or_(and_(*held), *numbered))))
    return query


def ids_within(connection: Connection, scope: Scope) -> list[int]:
    """Ascending. Letter case does not matter in a category or a tag."""
    query = select(cases.c.id).where(IS_PUBLIC)
    if scope.category:
        every = connection.scalars(select(cases.c.category).distinct())
        query = query.where(
            cases.c.category.in_([name for name in every if name.casefold() == scope.category.casefold()])
        )
    if newer := scope.older_than:
        query = query.where(cases.c.created < newer.created if newer.created else cases.c.id < newer.id)
    if not scope.tag:
        return sorted(connection.scalars(query))
    rows = connection.execute(query.add_columns(cases.c.tags).where(cast(cases.c.tags, Text) != "[]"))
    return sorted(case_id for case_id, tags in rows if scope.tag.casefold() in map(str.casefold, tags))


def categories(connection: Connection) -> list[str]:
    query = select(cases.c.category).distinct().where(cases.c.category > "")
    return list(connection.scalars(query.order_by("category").limit(_MOST_CATEGORIES)))


def unreviewed_since(connection: Connection, day: date) -> list[int]:
    """Public cases, oldest first."""
    age = func.coalesce(func.date(cases.c.reviewed), cases.c.created, func.date(cases.c.updated))
    return list(connection.scalars(select(cases.c.id).where(IS_PUBLIC, age < day).order_by(age, "id")))


def distinct(connection: Connection) -> set[tuple[int, int]]:
    return {(one, other) for one, other in connection.execute(select(distinct_pairs))}


def mark_distinct(connection: Connection, one: int, other: int) -> None:
    connection.execute(delete(distinct_pairs).filter_by(one=one, other=other))
    connection.execute(insert(distinct_pairs).values(one=one, other=other))


def _holds(connection: Connection, text: str) -> Any:
    """Several times faster than LIKE."""
    return (func.strpos if connection.dialect.name == "postgresql" else func.instr)(
        features.c.terms, text
    ) > 0
