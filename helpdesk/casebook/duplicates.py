"""Finding duplicates, and merging them or keeping them apart."""

import time
from typing import NamedTuple

from helpdesk.algorithms.neighbours import close_pairs
from helpdesk.casebook import merging
from helpdesk.cases import Case, Status
from helpdesk.context import Context
from helpdesk.store import cases, changes, features, listing

PAGE = 20
_DUPLICATE = 0.86  # cosine; lower also offers cases with one problem and different fixes
_SLOW_FROM, _KEPT_SECONDS = 10_000, 300  # in a base this large, a search for duplicates is reused that long
_COMPARED = (Status.DRAFT, Status.PUBLISHED)


class _Search(NamedTuple):
    position: int
    good_until: float
    pairs: list[tuple[int, int]]


class Duplicates:
    def __init__(self, context: Context) -> None:
        self._context, self._database = context, context.database
        self._search = _Search(-1, 0, [])

    def likely(self, limit: int = PAGE, offset: int = 0) -> list[tuple[Case, Case]]:
        """Likely duplicates among drafts and published cases, most alike first."""
        pairs = self._pairs()[offset : offset + limit]
        with self._database.read() as connection:
            found = cases.get(connection, [case_id for pair in pairs for case_id in pair])
        return [(found[one], found[other]) for one, other in pairs if one in found and other in found]

    def count(self) -> int:
        return len(self._pairs())

    def _pairs(self) -> list[tuple[int, int]]:
        with self._database.read() as connection:
            position = changes.latest(connection)
            if position != self._search.position and time.monotonic() > self._search.good_until:
                ids, vectors = features.vectors(connection, self._context.model, _COMPARED)
                cosines = close_pairs(vectors, _DUPLICATE)
                pairs = [
                    (int(ids[a]), int(ids[b])) for a, b in sorted(cosines, key=lambda pair: -cosines[pair])
                ]
                kept_seconds = _KEPT_SECONDS if len(ids) >= _SLOW_FROM else 0
                self._search = _Search(position, time.monotonic() + kept_seconds, pairs)
            judged, compared = listing.distinct(connection), set(cases.ids(connection, _COMPARED))
        return [pair for pair in self._search.pairs if pair not in judged and compared.issuperset(pair)]

    def keep_apart(self, one: int, other: int) -> None:
        with self._database.write() as connection:
            listing.mark_distinct(
                connection, *sorted(cases.one(connection, case_id).id for case_id in (one, other))
            )

    def merge(self, duplicate_id: int, kept_id: int, author: str = "") -> None:
        """The duplicate's wording, confirmations and links all lead to the kept case from now on."""
        merging.merge(self._context, duplicate_id, kept_id, author)

    def unmerge(self, case_id: int, author: str = "") -> None:
        merging.unmerge(self._context, case_id, author)
