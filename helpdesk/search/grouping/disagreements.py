"""Finds cases about one problem whose fixes disagree: they are opposite, or a newer one has taken over."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from helpdesk.algorithms.neighbours import nearest_of
from helpdesk.context import Context
from helpdesk.search.grouping.whole_base import SAME_FIX, fix_terms
from helpdesk.search.ranking.replies import STATES_A_FIX
from helpdesk.store import analyses, features, listing
from helpdesk.text.opposition import contradiction
from helpdesk.text.subjects import Detail, details

_NEWEST = 2_000  # cases that are compared with all others, beside the approved ones; each takes a millisecond at most
_NEIGHBOURS = 6
_SAME_PROBLEM = 0.66  # cosine; lower also pairs cases that only share a subject
_LATER_DAYS = 180  # fewer takes two causes of one problem for an old and a new fix
_LEAST_NEWER = 2  # cases that must agree on the newer fix, unless it is approved
_LONG_AGO = timedelta(days=3 * 365)  # after which one newer case is enough
_SAME_SUBJECT = 0.08  # by their words; replies that are more alike may be one fix in two wordings


class Kind(StrEnum):
    OPPOSITE = "opposite"
    OVERTAKEN = "overtaken"


class Disagreement(NamedTuple):
    kind: str
    older: int
    newer: int
    support: int = 1  # newer cases that give the newer fix
    steps: Sequence[str] = ()  # the two that are opposite


def find(context: Context) -> list[Disagreement]:
    """The closest problems first."""
    from helpdesk.algorithms.clusters import tf_idf  # SciPy is slow to import

    with context.database.read() as connection:
        ids, vectors = features.shown_vectors(connection, context.model)
        days = {id_: day or date.min for id_, day in listing.shown_dates(connection).items()}
    approved = context.curation.approved
    newest = sorted(days, key=lambda id_: (id_ in approved, days[id_], id_))[-_NEWEST:]
    cosines = (
        nearest_of(vectors, np.flatnonzero(np.isin(ids, newest)), _SAME_PROBLEM, _NEIGHBOURS)
        if len(ids)
        else {}
    )
    closest = ((int(ids[a]), int(ids[b])) for a, b in sorted(cosines, key=lambda pair: -cosines[pair]))
    ordered = (sorted(pair, key=lambda id_: (days.get(id_, date.min), id_)) for pair in closest)
    pairs = list(dict.fromkeys((older, newer) for older, newer in ordered))
    with context.database.read() as connection:
        involved = sorted({id_ for pair in pairs for id_ in pair} & days.keys())
        fixes = {
            id_: text
            for id_, text in analyses.helpful_passages(connection, context.model, STATES_A_FIX, involved)
            if text
            and all(kind is not Detail.OUTAGE for kind, _ in details(text))  # one day's news is no fix
        }
    if not (pairs := [pair for pair in pairs if fixes.keys() >= set(pair)]):
        return []
    matrix = tf_idf([fix_terms(text) for text in fixes.values()])
    bags = {
        id_: dict(zip(matrix.indices[start:end].tolist(), matrix.data[start:end].tolist(), strict=True))
        for id_, start, end in zip(fixes, matrix.indptr, matrix.indptr[1:], strict=False)
    }

    def alike(one: int, other: int) -> float:
        return sum(
            bags[one][column] * bags[other][column] for column in bags[one].keys() & bags[other].keys()
        )

    opposite = [
        Disagreement(Kind.OPPOSITE, older, newer, steps=steps)
        for older, newer in pairs
        if (steps := contradiction(fixes[older], fixes[newer]))
    ]
    flagged = {one.older for one in opposite}
    return opposite + [one for one in _overtaken(pairs, days, approved, alike) if one.older not in flagged]


def _overtaken(
    pairs: list[tuple[int, int]],
    days: dict[int, date],
    approved: frozenset[int],
    alike: Callable[[int, int], float],
) -> Iterator[Disagreement]:
    """No much later case of its problem gives its fix, and several agree on another, or the team has approved another."""
    later = defaultdict(list)
    for older, newer in pairs:
        if days[older] > date.min and (days[newer] - days[older]).days >= _LATER_DAYS:
            later[older].append(newer)
    for older, cases in later.items():
        if any(alike(older, newer) >= _SAME_SUBJECT for newer in cases):
            continue
        support = {one: sum(alike(one, other) >= SAME_FIX for other in cases) for one in cases}
        best = max(cases, key=lambda one: (one in approved, support[one], days[one]))
        if best in approved or support[best] >= _LEAST_NEWER or days[best] - days[older] >= _LONG_AGO:
            yield Disagreement(Kind.OVERTAKEN, older, best, support[best])
