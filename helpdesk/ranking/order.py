"""Puts the best cases in their final order, and decides which of them are relevant."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from helpdesk.cases import Case
from helpdesk.ranking.request import Request
from helpdesk.ranking.scores import Scores
from helpdesk.text import similarity
from helpdesk.text.analysis import Analysis

TOP = 14  # the cases that roles reorder, and the most that an answer shows
ROLES = 0.5
REVERSAL = 2.0
NO_MATCH = 0.36
MARGIN = 0.16  # of relevance, below the best case
PLAIN, PLAIN_LEAD = 0.6, 0.12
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
    top = _fix_first(sorted(_with_roles(request, found[:TOP]), key=lambda one: -round(one.total, 5)))
    return top + found[TOP:]


def public_scores(found: Sequence[Found]) -> list[float]:
    """Descending scores that start at the answer's confidence, so they compare between questions."""
    drops = np.minimum.accumulate(np.array([one.total - found[0].total for one in found]))
    return (confidence(found) + _SCORE_STEP * drops).tolist()


def confidence(found: Sequence[Found]) -> float:
    return max((one.relevance for one in found[:3]), default=0)


def relevant(found: Sequence[Found]) -> list[Found]:
    """The cases that an answer shows: none, or the best with those that come close to it."""
    best = confidence(found)
    if best < NO_MATCH:
        return []
    floor = max(NO_MATCH - 0.04, min(best - MARGIN, 0.6))
    rest = [one for one in found[1:TOP] if one.relevance >= floor and not one.parts.get("reversal")]
    return [found[0], *rest]


def is_plain(kept: Sequence[Found]) -> bool:
    """Whether the first case answers so much better than the rest that there is nothing to choose."""
    lead = kept[0].relevance - max((one.relevance for one in kept[1:]), default=0)
    return kept[0].relevance >= PLAIN and lead >= PLAIN_LEAD


def _with_roles(request: Request, found: list[Found]) -> list[Found]:
    statements = [request.statement, *(one.analysis.problem for one in found)]
    alike, reverse = similarity.graded(statements)[0, 1:], similarity.reversed_pairs(statements)[0, 1:]
    return [
        replace(one, parts=one.parts | {"roles": ROLES * float(same), "reversal": -REVERSAL * float(opposed)})
        for one, same, opposed in zip(found, alike, reverse, strict=True)
    ]


def _fix_first(found: list[Found]) -> list[Found]:
    """A case that only asks for details does not lead while a relevant one says what to do."""
    best = found[0]
    if best.analysis.has_fix or best.parts.get("case number") or best.parts["exact"] > 1:
        return found
    helpful = next((one for one in relevant(found) if one.analysis.has_fix), None)
    if helpful is None:
        return found
    lifted = replace(helpful, parts=helpful.parts | {"states a fix": best.total - helpful.total})
    return [lifted, *(one for one in found if one is not helpful)]
