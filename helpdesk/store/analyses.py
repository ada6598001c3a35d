"""Stored analyses, and the cases that still wait for one."""

import json
import time
from collections.abc import Sequence
from typing import Any

import numpy as np
import orjson
from sqlalchemy import Select, bindparam, delete, func, insert, or_, select, update

from helpdesk.cases import Case, Status
from helpdesk.store import changes, features
from helpdesk.store import tables as t
from helpdesk.store.cases import COLUMNS, to_case
from helpdesk.store.database import Connection
from helpdesk.text.analysis import Analysis, Excerpt
from helpdesk.text.statements import Statement

_LOAD = (
    select(*COLUMNS, t.features.c.model, t.features.c.vector, t.excerpts.c.parsed, t.excerpts.c.vectors)
    .select_from(t.cases.join(t.features).outerjoin(t.excerpts, t.excerpts.c.case_id == t.cases.c.id))
    .where(t.cases.c.id.in_(bindparam("ids", expanding=True)))
)


def published(
    connection: Connection, ids: Sequence[int], model: str
) -> dict[int, tuple[Case, Analysis | None]]:
    """Those of the cases that are published now. One statement reads text and analysis, so they agree."""
    found = {}
    for row in connection.execute(_LOAD, {"ids": ids}):
        if row.status == Status.PUBLISHED:
            analysis = _decoded(row.vector, row.parsed, row.vectors) if row.model == model else None
            found[row.id] = (to_case(row), analysis)
    return found


def claim(connection: Connection, model: str, limit: int) -> list[int]:
    """Waiting cases, those longest unclaimed first.

    Workers so take different batches, and a dead worker's comes round again without any timeout.
    """
    ids = list(connection.scalars(_waiting(model).order_by(t.features.c.claimed).limit(limit)))
    connection.execute(update(t.features).where(t.features.c.case_id.in_(ids)).values(claimed=time.time()))
    return ids


def any_waiting(connection: Connection, model: str) -> bool:
    return connection.scalar(_waiting(model).limit(1)) is not None


def count_waiting(connection: Connection, model: str) -> int:
    return connection.scalar(select(func.count()).select_from(_waiting(model).subquery())) or 0


def count_outdated(connection: Connection, model: str) -> int:
    """Cases whose analysis is by another model."""
    return (
        connection.scalar(
            select(func.count()).select_from(_waiting(model).where(t.features.c.model > "").subquery())
        )
        or 0
    )


def discard_all(connection: Connection) -> None:
    connection.execute(update(t.features).values(model=""))


def save(connection: Connection, analysed: Sequence[tuple[Case, Analysis]], model: str) -> None:
    """Stores each analysis, unless its case was reworded or erased meanwhile."""
    saved: list[dict[str, Any]] = []
    for case, analysis in analysed:
        values = features.row(case.id, case.source_id, case, case.also)
        current = (t.features.c.case_id == case.id) & (t.features.c.digest == values["digest"])
        values |= {"model": model, "vector": analysis.vector.tobytes()}
        if connection.execute(update(t.features).where(current).values(values)).rowcount:
            parsed = json.dumps([analysis.problem, analysis.excerpts], separators=(",", ":"))
            saved.append(
                {"case_id": case.id, "parsed": parsed, "vectors": analysis.excerpt_vectors.tobytes()}
            )
    if ids := [row["case_id"] for row in saved]:
        connection.execute(delete(t.excerpts).where(t.excerpts.c.case_id.in_(ids)))
        connection.execute(insert(t.excerpts), saved)
        changes.record(connection, ids)


def _waiting(model: str) -> Select[Any]:
    # Two ranges use the index on `model`; `!=` would scan the table.
    return select(t.features.c.case_id).where(or_(t.features.c.model < model, t.features.c.model > model))


def _decoded(vector: bytes, parsed: str, vectors: bytes) -> Analysis:
    problem, excerpts = orjson.loads(parsed)
    return Analysis(
        np.frombuffer(vector, dtype=np.int8),
        Statement(*problem),
        [Excerpt._make((*fields[:-1], Statement(*fields[-1]))) for fields in excerpts],
        np.frombuffer(vectors, dtype=np.int8).reshape(-1, len(vector)),
    )
