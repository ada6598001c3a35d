"""Keeps the result of a look through the whole base, so that only the first page to need it has to wait."""

from collections.abc import Callable
from typing import Any

from helpdesk.cases import Status
from helpdesk.context import Context
from helpdesk.store import analyses, cases, changes
from helpdesk.store.stash import Stash

_SLOW_FROM = 5_000  # cases; a smaller base is looked through again after any change
# The share of new cases from which a larger one is; more waits less often, and shows them later.
_OUTGROWN = 0.02


def remembered(context: Context, name: str, scan: Callable[[], Any]) -> Any:
    """What `scan` returns, as JSON. It may be half a day old, so callers check the cases that it names."""
    stash = Stash(context.database)
    with context.database.read() as connection:
        position = changes.latest(connection)
        size = cases.counts(connection)[Status.PUBLISHED] - analyses.count_pending(connection, context.model)
    kept = stash.get(name)
    if kept and (
        kept["position"] == position or (size >= _SLOW_FROM and abs(size - kept["size"]) < _OUTGROWN * size)
    ):
        return kept["result"]
    kept = {"position": position, "size": size, "result": scan()}
    stash.remove(name)
    stash.claim(name, kept)
    return kept["result"]
