"""Selections of cases by their fields. Those for agents reach drafts too."""

import json
import re
from datetime import date
from typing import Any

from sqlalchemy import Select, Text, and_, cast, delete, func, insert, or_, select, true

from helpdesk.cases import LIVE, SEARCHED_FIELDS, Filter, Scope, Standing, Status
from helpdesk.fields import Audience
from helpdesk.store import replacements, shown
from helpdesk.store.database import Connection
from helpdesk.store.tables import cases, distinct_pairs, features, revisions
from helpdesk.text.cleaning import clean
from helpdesk.text.counts import cited_numbers
from helpdesk.text.english.frequencies import is_english
from helpdesk.text.words import terms
from helpdesk.visibility import today

_MOST_TERMS = 12  # of a search; each is looked for in every case
_LONGEST_ENDING, _SHORTEST_STEM = 4, 4  # letters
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
    if chosen.standing:
        query = query.where(_has_standing(chosen.standing))
    if chosen.owner:
        query = query.where(cases.c.owner == chosen.owner)
    if chosen.unchanged_since:
        query = query.where(cases.c.updated <= chosen.unchanged_since)
    return query.where(_has_words(connection, chosen.words.strip())) if chosen.words.strip() else query


def _has_standing(standing: Standing) -> Any:
    return {
        Standing.APPROVED: cases.c.approved,
        Standing.FOR_AGENTS: cases.c.audience == Audience.AGENTS,
        Standing.EXPIRED: cases.c.valid_until < today(),
        Standing.REPLACED: cases.c.replaced_by.is_not(None),
    }[standing]


def _has_words(connection: Connection, words: str) -> Any:
    wanted = terms(words)[:_MOST_TERMS]
    # "IT" or "how to": the index has no such words, so they are looked for as they are written.
    if not wanted:
        pattern = rf"{'' if words.isupper() else '(?i)'}(^|\W){re.escape(clean(words))}(\W|$)"
        return or_(*(cases.c[name].regexp_match(pattern) for name in SEARCHED_FIELDS))
    # A word may be unfinished. It is then the start of a term, or a term such as "configur" with part of its ending.
    held = []
    for at, term in enumerate(wanted, 1):
        is_unfinished = term.isalpha() and not is_english(term)
        stems = (
            [term[:-cut] for cut in range(1, _LONGEST_ENDING + 1) if len(term) - cut >= _SHORTEST_STEM]
            if is_unfinished
            else []
        )
        forms = [
            f" {term}" if is_unfinished or at == len(wanted) else f" {term} ",
            *(f" {stem} " for stem in stems),
        ]
        held.append(or_(*(_holds(connection, form) for form in forms)))
    numbered = [_holds(connection, f" {number} ") for number in cited_numbers(words)]
    return cases.c.id.in_(select(features.c.case_id).where(or_(and_(*held), *numbered)))


def ids_within(connection: Connection, scope: Scope) -> list[int]:
    """Ascending, and with the cases that they replace."""
    own = _shown_within(connection, scope)
    return sorted(own + replacements.leading_to(connection, own))


def _shown_within(connection: Connection, scope: Scope) -> list[int]:
    """Letter case does not matter in a category or a tag."""
    query = select(cases.c.id).where(shown.to(scope.audience))
    if scope.category:
        every = connection.scalars(select(cases.c.category).distinct())
        query = query.where(
            cases.c.category.in_([name for name in every if name.casefold() == scope.category.casefold()])
        )
    if newer := scope.older_than:
        query = query.where(cases.c.created < newer.created if newer.created else cases.c.id < newer.id)
    if not scope.tag:
        return list(connection.scalars(query))
    written = (
        json.dumps(scope.tag.lower()) if scope.tag.isascii() else '"'
    )  # SQL knows no other letters' case
    has_it = func.lower(cast(cases.c.tags, Text)).contains(written, autoescape=True)
    rows = connection.execute(query.add_columns(cases.c.tags).where(has_it))
    return [case_id for case_id, tags in rows if scope.tag.casefold() in map(str.casefold, tags)]


def shown_dates(connection: Connection) -> dict[int, date | None]:
    """Of the cases that answers show."""
    return dict(connection.execute(select(cases.c.id, cases.c.created).where(shown.TO_AGENTS)).all())


def categories(connection: Connection) -> list[str]:
    query = select(cases.c.category).distinct().where(cases.c.category > "")
    return list(connection.scalars(query.order_by("category").limit(_MOST_CATEGORIES)))


def unreviewed_since(connection: Connection, day: date) -> list[int]:
    """Of the cases that answers show, oldest first."""
    age = func.coalesce(func.date(cases.c.reviewed), cases.c.created, func.date(cases.c.updated))
    return list(connection.scalars(select(cases.c.id).where(shown.TO_AGENTS, age < day).order_by(age, "id")))


def expiring_unreviewed(connection: Connection, first: date, last: date) -> list[int]:
    """Published cases whose last day is within this span, and that nobody has looked at since it came so near."""
    query = select(cases.c.id, cases.c.valid_until, cases.c.reviewed).where(
        cases.c.valid_until.between(first, last),
        shown.by_id((cases.c.status == Status.PUBLISHED) & cases.c.replaced_by.is_(None)),
    )
    rows = connection.execute(query.order_by(cases.c.valid_until))
    return [id_ for id_, day, reviewed in rows if not reviewed or reviewed.date() < day - (last - first) / 2]


def approved_and_shown(connection: Connection) -> list[int]:
    return list(
        connection.scalars(select(cases.c.id).where(cases.c.approved == true(), shown.by_id(shown.TO_AGENTS)))
    )


def owners(connection: Connection) -> dict[int, str]:
    return dict(connection.execute(select(cases.c.id, cases.c.owner).where(cases.c.owner > "")).all())


def pair(one: int, other: int) -> tuple[int, int]:
    """As `distinct` has it."""
    return min(one, other), max(one, other)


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
