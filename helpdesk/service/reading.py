"""A case as customers read it."""

from helpdesk.cases import Case, Status
from helpdesk.errors import NotFound
from helpdesk.service import asking
from helpdesk.service.base import Base
from helpdesk.store import cases

_RELATED = 5


def published_case(base: Base, case_id: int) -> Case:
    """The case or, where it was merged, the one that took its place."""
    with base.database.read() as connection:
        case = cases.surviving(connection, case_id)
    if case.status is not Status.PUBLISHED:
        raise NotFound(f"There is no case {case_id}.")
    return case


def related(base: Base, case: Case) -> list[Case]:
    text = f"{case.title}\n{case.question[:300]}"
    return [hit.case for hit in asking.similar(base, text, 0.45) if hit.case.id != case.id][:_RELATED]
