"""What is stored about a case's text: its terms at once, and its vector when the analysis is done."""

import hashlib
from array import array
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import case, delete, insert, select

from helpdesk.cases import Content, Status
from helpdesk.store.database import Connection, in_batches
from helpdesk.store.tables import cases, features
from helpdesk.text.counts import term_counts


class Entry(NamedTuple):
    case_id: int
    terms: str  # distinct, with a space on both sides of each
    counts: bytes  # one byte for each term
    vector: bytes | None  # None until the case is analysed by the present model


def digest(content: Content) -> str:
    text = "\0".join((content.title, content.question, content.answer))
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def row(case_id: int, source_id: str, content: Content) -> dict[str, Any]:
    counts = term_counts(source_id, content.title, content.question, content.answer)
    return {
        "case_id": case_id,
        "digest": digest(content),
        "terms": f" {' '.join(counts)} ",
        "counts": array("B", [min(count, 255) for count in counts.values()]).tobytes(),
    }


def add(connection: Connection, texts: Mapping[int, tuple[str, Content]]) -> None:
    if texts:
        connection.execute(insert(features), [row(case_id, *text) for case_id, text in texts.items()])


def renew(connection: Connection, texts: Mapping[int, tuple[str, Content]]) -> None:
    for batch in in_batches(list(texts)):
        connection.execute(delete(features).where(features.c.case_id.in_(batch)))
    add(connection, texts)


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
    for batch in in_batches(sorted(ids)):
        yield list(map(Entry._make, connection.execute(query.where(features.c.case_id.in_(batch)))))
