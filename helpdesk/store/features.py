"""What is stored about a case's text: its terms at once, and its vector when the analysis is done."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import LargeBinary, Select, bindparam, case, delete, insert, literal, select

from helpdesk.cases import SEARCHED_FIELDS, Case, Content, Status
from helpdesk.fields import Audience
from helpdesk.store import shown
from helpdesk.store.database import Connection, in_batches
from helpdesk.store.tables import cases, changes, features
from helpdesk.text.counts import term_counts

_NO_WORDS = " # "  # an entry needs a term, and no question has this one
Vectors = tuple[NDArray[np.int64], NDArray[np.int8]]  # ids, (cases,); and vectors, (cases, dimensions)


class Entry(NamedTuple):
    case_id: int
    terms: str  # distinct, with a space on both sides of each
    counts: bytes  # one byte for each term
    vector: bytes | None  # None until the case is analysed by the present model
    sections: bytes | None  # likewise; the further vectors of a long case, end to end


def row(case_id: int, source_id: str, content: Content, merged_text: str = "") -> dict[str, Any]:
    counts = term_counts(source_id, content.title, content.question, content.answer, merged_text)
    text = "\0".join(getattr(content, name) for name in SEARCHED_FIELDS) + merged_text
    return {
        "case_id": case_id,
        "digest": hashlib.sha256(text.encode()).hexdigest()[:32],
        "terms": f" {' '.join(counts)} ",
        "counts": bytes([count if count < 255 else 255 for count in counts.values()]),
    }


def add(connection: Connection, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        connection.execute(insert(features), rows)


def renew(connection: Connection, reworded: Sequence[Case]) -> None:
    for batch in in_batches(reworded):
        connection.execute(delete(features).where(features.c.case_id.in_([one.id for one in batch])))
        add(connection, [row(one.id, one.source_id, one, one.merged_text) for one in batch])


def vectors(connection: Connection, model: str, statuses: Sequence[Status]) -> Vectors:
    """Of the analysed cases with these statuses."""
    return _vectors(connection, model, select(cases.c.id).where(cases.c.status.in_(statuses)))


def shown_vectors(connection: Connection, model: str) -> Vectors:
    """Of the analysed cases that answers show, to customers or to agents."""
    return _vectors(connection, model, select(cases.c.id).where(shown.TO_AGENTS))


def public_vectors(connection: Connection, model: str, changed_after: int = 0) -> Vectors:
    """Of the analysed public cases: all, or those that changed after this position in the log."""
    wanted = select(cases.c.id).where(shown.TO_CUSTOMERS)
    if changed_after:
        wanted = wanted.where(cases.c.id.in_(select(changes.c.case_id).where(changes.c.id > changed_after)))
    return _vectors(connection, model, wanted)


def _vectors(connection: Connection, model: str, wanted: Select[Any]) -> Vectors:
    query = select(features.c.case_id, features.c.vector).where(
        features.c.model == model, features.c.case_id.in_(wanted)
    )
    rows = connection.execute(query.order_by(features.c.case_id)).all()
    matrix = np.frombuffer(b"".join(row.vector for row in rows), dtype=np.int8)
    return np.array([row.case_id for row in rows], dtype=np.int64), matrix.reshape(
        len(rows), -1 if rows else 0
    )


def indexed(
    connection: Connection, model: str, audience: Audience, ids: Sequence[int] | None = None
) -> Iterator[list[Entry]]:
    """Batches of the entries of one audience's index: all, or those among `ids`.

    An agents' case that a public answer replaces finds that answer by its meaning alone, so its words stay private.
    """
    query = shown.indexed_for(audience)
    if ids is None:
        ids = connection.scalars(query).all()
    has_words = cases.c.audience.in_([Audience.EVERYONE, audience])
    query = query.join(features, features.c.case_id == cases.c.id).add_columns(
        case((has_words, features.c.terms), else_=_NO_WORDS),
        case((has_words, features.c.counts), else_=literal(b"\1", LargeBinary)),
        *(case((features.c.model == model, own)) for own in (features.c.vector, features.c.sections)),
    )
    query = query.where(cases.c.id.in_(bindparam("ids", expanding=True)))
    for batch in in_batches(sorted(ids)):
        yield list(map(Entry._make, connection.execute(query, {"ids": batch}).all()))
