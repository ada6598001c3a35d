"""Showing one case in place of others. Their wording still finds it, and their replies no longer show."""

from collections.abc import Sequence
from typing import NamedTuple

from helpdesk.casebook.merging import check_can_take_over
from helpdesk.cases import LIVE
from helpdesk.context import Context
from helpdesk.errors import Conflict, InvalidInput
from helpdesk.store import cases, listing, replacements
from helpdesk.visibility import is_public


class StandsFor(NamedTuple):
    replaced: list[int]
    waiting: list[int]  # those that it replaces once it is approved and published


class Replacing:
    def __init__(self, context: Context) -> None:
        self._context, self._database = context, context.database

    def replace(self, old_id: int, new_id: int, author: str = "") -> None:
        with self._database.write() as connection:
            old, new = cases.one(connection, old_id), cases.one(connection, new_id)
            if old.id == new.id:
                raise InvalidInput("A case cannot replace itself.")
            if gone := [case for case in (old, new) if case.status not in LIVE]:
                raise Conflict(f"Case {gone[0].source_id} is {gone[0].status}.")
            check_can_take_over(new, old)
            if old.replaced_by != new.id:
                replacements.uncover(connection, [old.id])
                cases.set_replacement(connection, [old.id], new.id, author)
        self._context.index.catch_up_fully()

    def cover(self, answer_id: int, ids: Sequence[int], author: str = "") -> None:
        """The answer replaces these cases for as long as it is approved."""
        with self._database.write() as connection:
            answer = cases.one(connection, answer_id)
            replacements.cover(connection, answer.id, cases.column(connection, "id", ids))
            cases.settle_covered(connection, [answer.id], author)
        self._context.index.catch_up_fully()

    def give_back(self, ids: Sequence[int], author: str = "") -> None:
        """These cases speak for themselves again, whatever becomes of their replacement."""
        with self._database.write() as connection:
            found = cases.column(connection, "replaced_by", ids)
            replacements.uncover(connection, list(found))
            cases.set_replacement(connection, [case_id for case_id, by in found.items() if by], None, author)
        self._context.index.catch_up_fully()

    def leave_out(self, answer_id: int, case_id: int, author: str = "") -> None:
        """The case gives another fix than the answer, so it is not offered for that answer again."""
        self.give_back([case_id], author)
        with self._database.write() as connection:
            listing.mark_distinct(
                connection, *sorted(cases.one(connection, id_).id for id_ in (answer_id, case_id))
            )

    def count_stranded(self, ids: Sequence[int]) -> int:
        """How many cases stay hidden behind those of these that customers cannot find."""
        with self._database.read() as connection:
            ends = replacements.shown_as(connection)
            wanted = set(ids).intersection(ends.values())
            hidden = wanted - {
                case.id for case in cases.get(connection, list(wanted)).values() if is_public(case)
            }
        return sum(end in hidden for end in ends.values())

    def stands_for(self, case_id: int) -> StandsFor:
        with self._database.read() as connection:
            replaced = replacements.replaced_by(connection, case_id)
            covered = replacements.covered(connection).get(case_id, [])
        return StandsFor(replaced, sorted(set(covered) - set(replaced), reverse=True))
