"""What is stored about a case's text: its terms at once, and its vector when the analysis is done."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import bindparam, case, delete, insert, select

from helpdesk.cases import Case, Content, Status
from helpdesk.store.database import Connection, in_batches
from helpdesk.store.tables import cases, changes, features
from helpdesk.text.counts import term_counts


class Entry(NamedTuple):
    case_id: int
    terms: str  # distinct, with a space on both sides of each
    counts: bytes  # one byte for each term
    vector: bytes | None  # None until the case is analysed by the present model


def row(case_id: int, source_id: str, content: Content, also: str = "") -> dict[str, Any]:
    counts = term_counts(source_id, content.title, content.question, content.answer, also)
    text = "\0".join((content.title, content.question, content.answer)) + also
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
        add(connection, [row(one.id, one.source_id, one, one.also) for one in batch])


def vectors(
    connection: Connection, model: str, statuses: Sequence[Status], changed_after: int = 0
) -> tuple[NDArray[np.int64], NDArray[np.int8]]:
    """The ids and vectors of the analysed cases with these statuses."""
    wanted = select(cases.c.id).where(cases.c.status.in_(statuses))
    if changed_after:
        wanted = wanted.where(cases.c.id.in_(select(changes.c.case_id).where(changes.c.id > changed_after)))
    query = select(features.c.case_id, features.c.vector).where(
        features.c.model == model, features.c.case_id.in_(wanted)
    )
    rows = connection.execute(query.order_by(features.c.case_id)).all()
    matrix = np.frombuffer(b"".join(row.vector for row in rows), dtype=np.int8)
    return np.array([row.case_id for row in rows], dtype=np.int64), matrix.reshape(
        len(rows), -1 if rows else 0
    )


def published(connection: Connection, model: str, ids: Sequence[int] | None = None) -> Iterator[list[Entry]]:
    """Batches of the published cases' entries: of all, or of those among `ids`."""
    if ids is None:
        ids = connection.scalars(select(cases.c.id).where(cases.c.status == Status.PUBLISHED)).all()
        query = select()
    else:
        # `|| ''` keeps SQLite from walking the status index in place of looking up these few ids.
        query = select().select_from(features.join(cases)).where(cases.c.status + "" == Status.PUBLISHED)
    vector = case((features.c.model == model, features.c.vector))
    query = query.add_columns(features.c.case_id, features.c.terms, features.c.counts, vector)
    query = query.where(features.c.case_id.in_(bindparam("ids", expanding=True)))
    for batch in in_batches(sorted(ids)):
        yield list(map(Entry._make, connection.execute(query, {"ids": batch}).all()))
