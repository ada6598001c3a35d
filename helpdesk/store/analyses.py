"""Stored analyses, and the cases that still wait for one."""

import json
import time
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from pydantic_core import from_json  # twice as fast as the standard library
from sqlalchemy import LargeBinary, Select, bindparam, delete, func, insert, or_, select, update

from helpdesk.cases import Case
from helpdesk.fields import Audience
from helpdesk.store import changes, features, shown
from helpdesk.store import tables as t
from helpdesk.store.cases import COLUMNS, to_case
from helpdesk.store.database import Connection, in_batches
from helpdesk.text.analysis import AnalysedPassage, Analysis, Ties
from helpdesk.text.parsed import ParsedText
from helpdesk.text.subjects import Detail, Subject

_LOAD = (
    select(
        *COLUMNS,
        t.features.c.model,
        t.features.c.vector,
        t.features.c.sections,
        t.passages.c.parsed,
        t.passages.c.vectors,
    )
    .select_from(t.cases.join(t.features).outerjoin(t.passages, t.passages.c.case_id == t.cases.c.id))
    .where(t.cases.c.id.in_(bindparam("ids", expanding=True)))
)
_LOAD_SHOWN = {audience: _LOAD.where(shown.by_id(shown.to(audience))) for audience in Audience}


def of_shown(
    connection: Connection, audience: Audience, ids: Sequence[int], model: str
) -> list[tuple[Case, Analysis | None]]:
    """Those of the cases that this audience may see now. One statement reads text and analysis, so they agree."""
    return [
        (to_case(row), _decoded(row) if row.model == model else None)
        for row in connection.execute(_LOAD_SHOWN[audience], {"ids": ids})
    ]


def helpful_passages(
    connection: Connection, model: str, least_worth: float, ids: Sequence[int] | None = None
) -> Iterator[tuple[int, str]]:
    """Of each case that answers show, the passages of its reply that are worth this much. An approved one is whole."""
    query = (
        select(t.cases.c.id, t.cases.c.answer, t.cases.c.approved, t.passages.c.parsed)
        .select_from(t.cases.join(t.features).join(t.passages, t.passages.c.case_id == t.cases.c.id))
        .where(shown.by_id(shown.TO_AGENTS), t.features.c.model == model)
    )
    queries = [query] if ids is None else [query.where(t.cases.c.id.in_(batch)) for batch in in_batches(ids)]
    rows = (row for one in queries for row in connection.execute(one.order_by(t.cases.c.id)))
    for case_id, answer, approved, parsed in rows:
        passages = map(AnalysedPassage._make, from_json(parsed)[1])
        yield (
            case_id,
            "\n".join(answer[p.start : p.end] for p in passages if approved or p.worth >= least_worth),
        )


def reply_vectors(connection: Connection, ids: Sequence[int], dimensions: int) -> dict[int, bytes]:
    query = select(t.passages.c.case_id, func.substr(t.passages.c.vectors, 1, dimensions, type_=LargeBinary))
    found = (connection.execute(query.where(t.passages.c.case_id.in_(batch))) for batch in in_batches(ids))
    return {case_id: vector for rows in found for case_id, vector in rows}


def claim(connection: Connection, model: str, limit: int) -> list[int]:
    """Waiting cases, those longest unclaimed first.

    Workers so take different batches, and a dead worker's comes round again without any timeout.
    """
    ids = list(connection.scalars(_pending(model).order_by(t.features.c.claimed).limit(limit)))
    connection.execute(update(t.features).where(t.features.c.case_id.in_(ids)).values(claimed=time.time()))
    return ids


def any_pending(connection: Connection, model: str) -> bool:
    return connection.scalar(_pending(model).limit(1)) is not None


def count_pending(connection: Connection, model: str) -> int:
    return connection.scalar(select(func.count()).select_from(_pending(model).subquery())) or 0


def count_outdated(connection: Connection, model: str) -> int:
    """Cases whose analysis is by another model."""
    return (
        connection.scalar(
            select(func.count()).select_from(_pending(model).where(t.features.c.model > "").subquery())
        )
        or 0
    )


def save(connection: Connection, analysed: Sequence[tuple[Case, Analysis]], model: str) -> None:
    """Stores each analysis, unless its case was reworded or erased meanwhile."""
    saved: list[dict[str, Any]] = []
    for case, analysis in analysed:
        values = features.row(case.id, case.source_id, case, case.merged_text)
        current = (t.features.c.case_id == case.id) & (t.features.c.digest == values["digest"])
        values |= {
            "model": model,
            "vector": analysis.vector.tobytes(),
            "sections": analysis.sections.tobytes(),
        }
        if connection.execute(update(t.features).where(current).values(values)).rowcount:
            parsed = json.dumps([analysis.problem, analysis.passages, analysis.ties], separators=(",", ":"))
            saved.append(
                {
                    "case_id": case.id,
                    "parsed": parsed,
                    "vectors": analysis.reply_vector.tobytes() + analysis.passage_vectors.tobytes(),
                }
            )
    if ids := [row["case_id"] for row in saved]:
        connection.execute(delete(t.passages).where(t.passages.c.case_id.in_(ids)))
        connection.execute(insert(t.passages), saved)
        changes.record(connection, ids)


def _pending(model: str) -> Select[Any]:
    # Two ranges use the index on `model`; `!=` would scan the table.
    return select(t.features.c.case_id).where(or_(t.features.c.model < model, t.features.c.model > model))


def _decoded(row: Any) -> Analysis:
    problem, passages, (in_problem, in_reply, details) = from_json(row.parsed)
    sections, vectors = (
        np.frombuffer(own, np.int8).reshape(-1, len(row.vector)) for own in (row.sections, row.vectors)
    )
    return Analysis(
        vector=np.frombuffer(row.vector, dtype=np.int8),
        sections=sections,
        problem=ParsedText(*problem),
        reply_vector=vectors[0],
        passages=[AnalysedPassage._make((*fields[:-1], ParsedText(*fields[-1]))) for fields in passages],
        passage_vectors=vectors[1:],
        ties=Ties(
            list(map(Subject._make, in_problem)),
            list(map(Subject._make, in_reply)),
            [(Detail(kind), term) for kind, term in details],
        ),
    )
