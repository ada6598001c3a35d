"""Which case is shown in place of which, and the cases that an approved answer covers."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, delete, insert, select, update

from helpdesk.cases import Status
from helpdesk.fields import Audience
from helpdesk.store import changes
from helpdesk.store.database import Connection, in_batches
from helpdesk.store.tables import cases, covered_cases

_answers = cases.alias("answers")


def shown_as(connection: Connection) -> dict[int, int]:
    """For each replaced case, the one that is shown in its place."""
    return dict(connection.execute(select(cases.c.id, cases.c.shown_as).where(cases.c.shown_as > 0)).all())


def replaced_by(connection: Connection, case_id: int) -> list[int]:
    """Newest first."""
    return sorted(connection.scalars(select(cases.c.id).where(cases.c.replaced_by == case_id)), reverse=True)


def leading_to(connection: Connection, ids: Collection[int]) -> list[int]:
    wanted = set(ids)
    return [case_id for case_id, end in shown_as(connection).items() if end in wanted]


def relink(connection: Connection) -> None:
    """Follows each chain of replacements and merges to its end, so that no question has to."""
    steps: dict[int, int] = {}
    for column in (cases.c.merged_into, cases.c.replaced_by):
        own = dict(connection.execute(select(cases.c.id, column).where(column > 0)).all())
        steps = own | steps
    ends, before = {case_id: _end(case_id, steps) for case_id in own}, shown_as(connection)
    moved = [case_id for case_id in ends.keys() | before.keys() if ends.get(case_id) != before.get(case_id)]
    if moved:
        rows = [{"key": case_id, "shown_as": ends.get(case_id)} for case_id in moved]
        connection.execute(update(cases).where(cases.c.id == bindparam("key")), rows)
        changes.record(connection, moved)


def _end(case_id: int, steps: dict[int, int]) -> int:
    passed = set()
    while case_id in steps and case_id not in passed:
        passed.add(case_id)
        case_id = steps[case_id]
    return case_id


def covered(connection: Connection) -> dict[int, list[int]]:
    """By answer, newest first."""
    found = defaultdict(list)
    for answer_id, case_id in connection.execute(
        select(covered_cases).order_by(covered_cases.c.case_id.desc())
    ):
        found[answer_id].append(case_id)
    return dict(found)


def cover(connection: Connection, answer_id: int, ids: Collection[int]) -> None:
    """A case that another answer covered passes to this one."""
    uncover(connection, list(ids))
    if rows := [{"answer_id": answer_id, "case_id": case_id} for case_id in set(ids) - {answer_id}]:
        connection.execute(insert(covered_cases), rows)


def uncover(connection: Connection, ids: Sequence[int]) -> None:
    for batch in in_batches(ids):
        connection.execute(delete(covered_cases).where(covered_cases.c.case_id.in_(batch)))


def due(connection: Connection, answer_ids: Sequence[int]) -> dict[int | None, list[int]]:
    """The covered cases that these answers now have to replace, by answer; and under None, those that they give back.

    An answer that expires or is archived keeps its cases, since their fix is as outdated as its own.
    """
    is_open_to_it = (_answers.c.audience == Audience.EVERYONE) | (cases.c.audience == Audience.AGENTS)
    may_keep = _answers.c.approved & is_open_to_it & _answers.c.status.not_in([Status.DRAFT, Status.DELETED])
    may_take = may_keep & (_answers.c.status == Status.PUBLISHED) & _answers.c.replaced_by.is_(None)
    query = (
        select(_answers.c.id, cases.c.id, cases.c.replaced_by, may_take, may_keep)
        .join_from(covered_cases, _answers, _answers.c.id == covered_cases.c.answer_id)
        .join(cases, cases.c.id == covered_cases.c.case_id)
    )
    found: dict[int | None, list[int]] = defaultdict(list)
    for batch in in_batches(answer_ids):
        rows = connection.execute(query.where(covered_cases.c.answer_id.in_(batch)))
        for answer_id, case_id, replacement, takes, keeps in rows:
            if replacement is None and takes:
                found[answer_id].append(case_id)
            elif replacement == answer_id and not keeps:
                found[None].append(case_id)
    return found
