"""Puts the best cases in their final order, and decides which of them are relevant."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from helpdesk.cases import Case
from helpdesk.ranking.request import Request
from helpdesk.ranking.scores import Scores
from helpdesk.text import similarity
from helpdesk.text.analysis import Analysis

TOP = 16  # the cases that roles reorder, and the most that an answer shows
ROLES = 0.5
REVERSAL = 2.0
# The relevance below which nothing matches, by the size of the base: the more cases there are,
# the closer the nearest one comes to any question by chance.
NO_MATCH = {10: 0.32, 5_000: 0.5, 100_000: 0.53}
MARGIN = 0.3  # the share of the best case's relevance that another may lack and still be shown
PLAIN, PLAIN_LEAD = 0.65, 0.2
_SCORE_STEP = 0.05

Loader = Callable[[Sequence[int]], dict[int, tuple[Case, Analysis]]]


@dataclass(frozen=True)
class Found:
    case: Case
    analysis: Analysis
    parts: dict[str, float]
    relevance: float
    shared_terms: list[str]

    @property
    def total(self) -> float:
        return sum(self.parts.values())


def ordered(request: Request, scores: Scores, load: Loader, limit: int) -> list[Found]:
    rows = np.argsort(-sum(scores.parts.values(), np.zeros(len(scores.ids))).round(5), kind="stable")
    rows = rows[: max(limit, TOP)]
    loaded = load(scores.ids[rows].tolist())
    found = [
        Found(
            *loaded[case_id],
            parts={name: float(values[row]) for name, values in scores.parts.items()},
            relevance=float(scores.relevance[row]),
            shared_terms=[request.terms[at] for at in scores.shared[row].nonzero()[0]],
        )
        for row, case_id in zip(rows, scores.ids[rows].tolist(), strict=True)
        if case_id in loaded
    ]
    if request.vector is None or not found:
        return found
    top = sorted(_with_roles(request, found[:TOP]), key=lambda one: -round(one.total, 5))
    return top + found[TOP:]


def public_scores(found: Sequence[Found]) -> list[float]:
    """Descending scores that start at the answer's confidence, so they compare between questions."""
    drops = np.minimum.accumulate(np.array([one.total - found[0].total for one in found]))
    return (confidence(found) + _SCORE_STEP * drops).tolist()


def confidence(found: Sequence[Found]) -> float:
    return max((one.relevance for one in found[:3]), default=0)


def relevant(found: Sequence[Found], request: Request) -> list[Found]:
    """The cases that an answer shows: none, or the best with those that come close to it."""
    best = confidence(found)
    chance = float(np.interp(np.log1p(request.base_size), np.log(list(NO_MATCH)), list(NO_MATCH.values())))
    if best < chance:
        return []
    floor = max(chance - 0.02, (1 - MARGIN) * best)
    rest = [one for one in found[1:TOP] if one.relevance >= floor and not one.parts.get("reversal")]
    # Beside a case that says what to do, one that only asks for a screenshot wastes the customer's time.
    if request.vector is not None and any(one.analysis.has_fix for one in [found[0], *rest]):
        rest = [one for one in rest if one.analysis.has_fix]
    return [found[0], *rest]


def is_plain(kept: Sequence[Found]) -> bool:
    """Whether the first case answers so much better than the rest that there is nothing to choose."""
    first, *rest = kept
    lead = first.relevance - max((one.relevance for one in rest), default=0)
    return first.analysis.has_fix and first.relevance >= PLAIN and lead >= PLAIN_LEAD


def _with_roles(request: Request, found: list[Found]) -> list[Found]:
    statements = [request.statement, *(one.analysis.problem for one in found)]
    alike, reverse = similarity.graded(statements)[0, 1:], similarity.reversed_pairs(statements)[0, 1:]
    return [
        replace(one, parts=one.parts | {"roles": ROLES * float(same), "reversal": -REVERSAL * float(opposed)})
        for one, same, opposed in zip(found, alike, reverse, strict=True)
    ]
