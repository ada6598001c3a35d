"""Other ways to ask for a case: confirmed and pinned questions, and the cases merged into it."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import delete, func, insert, select, update

from helpdesk.fields import Audience
from helpdesk.store import changes, shown
from helpdesk.store.database import Connection, in_batches, is_id, now
from helpdesk.store.tables import cases, wordings


class Kind(StrEnum):
    CONFIRMED = "confirmed"
    PINNED = "pinned"
    MERGED = "merged"
    MERGED_UNPUBLISHED = "merged unpublished"  # finds its case by meaning only: its words stay private


QUESTIONS = (Kind.CONFIRMED, Kind.PINNED)  # the kinds that an agent gave to a case


class Wording(NamedTuple):
    id: int
    case_id: int
    given_to: int
    at: datetime
    kind: str
    author: str
    text: str


Indexed = tuple[int, bool, bytes, int]  # case id, whether it is a confirmation, vector, own id

_ALL = select(*(wordings.c[name] for name in Wording._fields))
_CONFIRMED, _PINNED = wordings.c.kind == Kind.CONFIRMED, wordings.c.kind == Kind.PINNED


def add(
    connection: Connection,
    case_id: int,
    kind: Kind,
    text: str,
    author: str,
    model: str,
    vector: bytes,
    at: datetime | None = None,
) -> int:

    row = {
        "case_id": case_id,
        "given_to": case_id,
        "at": at or now(),
        "kind": kind,
        "author": author,
        "text": text,
    }
    changes.record(connection, [case_id])
    return connection.execute(
        insert(wordings).values(**row, model=model, vector=vector).returning(wordings.c.id)
    ).scalar_one()


def confirmation(connection: Connection, case_id: int, text: str) -> int | None:
    same = select(wordings.c.id).where(wordings.c.case_id == case_id, _CONFIRMED, wordings.c.text == text)
    return connection.scalar(same.limit(1))


def remove_confirmation(connection: Connection, wording_id: int) -> bool:
    return is_id(wording_id) and _remove(connection, _CONFIRMED & (wordings.c.id == wording_id))


def pins(connection: Connection) -> list[Wording]:
    """Newest first."""
    return list(map(Wording._make, connection.execute(_ALL.where(_PINNED).order_by(wordings.c.id.desc()))))


def remove_pin(connection: Connection, wording_id: int) -> bool:
    return is_id(wording_id) and _remove(connection, _PINNED & (wordings.c.id == wording_id))


def remove_merged(connection: Connection, case_id: int) -> None:
    _remove(connection, wordings.c.kind.not_in(QUESTIONS) & (wordings.c.given_to == case_id))


def move(connection: Connection, given_to: Sequence[int], case_id: int) -> list[Wording]:
    """Makes those cases' wordings find this case, and returns all that now do."""
    connection.execute(update(wordings).where(wordings.c.given_to.in_(given_to)).values(case_id=case_id))
    return list(
        map(Wording._make, connection.execute(_ALL.where(wordings.c.case_id == case_id).order_by("id")))
    )


def confirmations(connection: Connection, limit: int, offset: int = 0) -> list[Wording]:
    """Newest first."""
    query = _ALL.where(_CONFIRMED).order_by(wordings.c.id.desc()).limit(limit).offset(offset)
    return list(map(Wording._make, connection.execute(query)))


def given_to(connection: Connection, ids: Sequence[int]) -> list[Wording]:
    found = (
        connection.execute(_ALL.where(wordings.c.given_to.in_(batch)).order_by("id"))
        for batch in in_batches(ids)
    )
    return [Wording._make(row) for rows in found for row in rows]


def count_confirmations(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(_CONFIRMED)) or 0


def most_confirmed(connection: Connection, limit: int | None = None) -> dict[int, int]:
    query = select(wordings.c.case_id, func.count()).where(_CONFIRMED).group_by(wordings.c.case_id)
    return dict(
        connection.execute(query.order_by(func.count().desc(), wordings.c.case_id).limit(limit)).all()
    )


def indexed(
    connection: Connection, model: str, audience: Audience, ids: Sequence[int] | None
) -> list[Indexed]:
    """Of all cases in one audience's index, or of those among `ids`."""
    query = (
        shown.indexed_for(audience)
        .join(wordings, wordings.c.case_id == cases.c.id)
        .add_columns(_CONFIRMED, wordings.c.vector, wordings.c.id)
        .where(wordings.c.model == model, cases.c.id.in_(select(wordings.c.case_id)))
        .order_by(wordings.c.id)
    )
    queries = (
        [query] if ids is None else [query.where(wordings.c.case_id.in_(batch)) for batch in in_batches(ids)]
    )
    return [(row[0], row[1], row[2], row[3]) for one in queries for row in connection.execute(one)]


def of_other_models(connection: Connection, model: str) -> list[Wording]:
    return list(map(Wording._make, connection.execute(_ALL.where(wordings.c.model != model))))


def set_vectors(connection: Connection, vectors: Mapping[int, bytes], model: str) -> None:
    for wording_id, vector in vectors.items():
        query = update(wordings).where(wordings.c.id == wording_id).values(model=model, vector=vector)
        changes.record(connection, connection.scalars(query.returning(wordings.c.case_id)).all())


def _remove(connection: Connection, which: Any) -> bool:
    ids = connection.scalars(delete(wordings).where(which).returning(wordings.c.case_id)).all()
    changes.record(connection, ids)
    return bool(ids)
