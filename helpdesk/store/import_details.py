"""The threads, masks and waiting text of imported cases, and what they were before each import."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import delete, func, insert, select

from helpdesk.cases import Status
from helpdesk.fields import Audience
from helpdesk.imported import ImportDetails
from helpdesk.store import imports
from helpdesk.store.database import Connection, in_batches
from helpdesk.store.tables import before_imports, cases, import_details

_IS_PUBLISHED = cases.c.status == Status.PUBLISHED


class Before(NamedTuple):
    details: ImportDetails
    digests: dict[str, str]


def of(connection: Connection, ids: Sequence[int]) -> dict[int, ImportDetails]:
    """Empty details where none are stored."""
    found = dict.fromkeys(ids, ImportDetails())
    query = select(import_details.c.case_id, import_details.c.details)
    for batch in in_batches(ids):
        for case_id, details in connection.execute(query.where(import_details.c.case_id.in_(batch))):
            found[case_id] = ImportDetails.from_json(details)
    return found


def put(connection: Connection, given: Mapping[int, ImportDetails]) -> None:
    for batch in in_batches(list(given)):
        connection.execute(delete(import_details).where(import_details.c.case_id.in_(batch)))
    rows = [
        {
            "case_id": case_id,
            "hold": details.hold,
            "details": details.to_json(),
            "doubt": max(
                (
                    doubt.chance
                    for doubt in (details.proposal.details if details.proposal else details).doubts
                ),
                default=0,
            ),
            "proposed": bool(details.proposal),
        }
        for case_id, details in given.items()
        if any(details)
    ]
    if rows:
        connection.execute(insert(import_details), rows)


def held(connection: Connection) -> set[int]:
    """The cases that an agent has to read before customers may."""
    is_unseen = (cases.c.status == Status.DRAFT) | (cases.c.audience == Audience.AGENTS)
    query = select(import_details.c.case_id).join(cases).where(import_details.c.hold != "", is_unseen)
    return set(connection.scalars(query))


def to_review(connection: Connection, import_id: int | None = None) -> list[int]:
    """The drafts, and the published cases with waiting text. Those likeliest to hold personal data come first."""
    query = (
        select(cases.c.id)
        .outerjoin(import_details)
        .where((cases.c.status == Status.DRAFT) | (_IS_PUBLISHED & import_details.c.proposed))
        .order_by(func.coalesce(import_details.c.doubt, 0).desc(), cases.c.id)
    )
    ids = list(connection.scalars(query))
    if import_id is None:
        return ids
    own = set(imports.touched_cases(connection, import_id))
    return [case_id for case_id in ids if case_id in own]


def count_proposals(connection: Connection) -> int:
    query = (
        select(func.count())
        .select_from(import_details.join(cases))
        .where(_IS_PUBLISHED, import_details.c.proposed)
    )
    return connection.scalar(query) or 0


def remember(connection: Connection, import_id: int, given: Mapping[int, Before]) -> None:
    rows = [
        {"import_id": import_id, "case_id": case_id, "details": details.to_json(), "digests": digests}
        for case_id, (details, digests) in given.items()
    ]
    if rows:
        connection.execute(insert(before_imports), rows)


def recall(connection: Connection, import_id: int, ids: Sequence[int]) -> dict[int, Before]:
    """Where an import ran twice, after a restart, the earlier state wins."""
    query = select(before_imports).where(
        before_imports.c.import_id == import_id, before_imports.c.case_id.in_(ids)
    )
    return {
        row.case_id: Before(ImportDetails.from_json(row.details), row.digests)
        for row in connection.execute(query.order_by(before_imports.c.id.desc()))
    }
