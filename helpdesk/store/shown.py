"""The rule of `visibility` as SQL, and the cases that each index holds because of it."""

from datetime import date
from types import SimpleNamespace
from typing import Any

from sqlalchemy import Date, FromClause, Select, bindparam, false, func, select

from helpdesk import visibility
from helpdesk.cases import Status
from helpdesk.fields import Audience
from helpdesk.store.tables import cases

_TODAY = bindparam("today", type_=Date, callable_=lambda: visibility.today())
# The case that an answer shows when it finds one: that case itself, or its replacement.
in_its_place = cases.alias("in_its_place")


def to(audience: Audience, table: FromClause = cases) -> Any:
    columns = SimpleNamespace(**table.c, last_day=func.coalesce(table.c.valid_until, date.max))
    return visibility.is_shown(columns, audience, _TODAY)


def by_id(condition: Any) -> Any:
    """For a query that starts from a few ids. SQLite would walk the status index in place of looking them up."""
    return func.coalesce(condition, false())


def findable(audience: Audience) -> Select[Any]:
    """The ids of the cases that lead to one that is shown to this audience."""
    return (
        select(cases.c.id)
        .join_from(cases, in_its_place, in_its_place.c.id == func.coalesce(cases.c.shown_as, cases.c.id))
        .where(by_id((cases.c.status == Status.PUBLISHED) & to(audience, in_its_place)))
    )


def indexed_for(audience: Audience) -> Select[Any]:
    """Those of them that are meant for just this audience. So no case is in the indexes of both."""
    return findable(audience).where(by_id(in_its_place.c.audience == audience))


TO_CUSTOMERS, TO_AGENTS = to(Audience.EVERYONE), to(Audience.AGENTS)
