"""Who may see a case. The store, every index and every page ask here."""

from typing import Any

from helpdesk.cases import Status


def is_public(case: Any) -> Any:
    """Whether customers may see it.

    Given a `Case`, it returns a bool. Given the columns of the cases table, it returns the same rule as SQL.
    So join any further condition with `&`, and not with `and`.
    """
    return case.status == Status.PUBLISHED
