"""What a ranker returns, and the step from scores to matches that rankers share."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from helpdesk import indexing
from helpdesk.algorithms.arrays import Floats
from helpdesk.cases import Case
from helpdesk.context import Context
from helpdesk.search.query import Query
from helpdesk.search.ranking.retrieval import Retrieved
from helpdesk.text.analysis import NO_ANALYSIS, Analysis
from helpdesk.text.counts import is_bare_number

TIE_DIGITS = 5  # totals that agree this far are a tie, so rounding noise never decides an order
_CITED = 100.0  # for a case whose number the question cites; more than all other parts together
_CONFIDENCE_CASES = 3  # the best by total is not always the most relevant, but one of the first few is
_SCORE_STEP = 0.05  # the public score that a case loses for each point behind the best; it only keeps scores near 0 to 1


@dataclass(frozen=True)
class Match:
    case: Case
    score: float = 0  # as users see it
    analysis: Analysis = NO_ANALYSIS
    parts: dict[str, float] = field(default_factory=dict)  # what each signal added to the order
    relevance: float = 0  # near 1 for the same problem, and near 0 for another subject
    shared_terms: Sequence[str] = ()

    @property
    def total(self) -> float:
        return sum(self.parts.values())


def best_matches(
    query: Query,
    context: Context,
    retrieved: Retrieved,
    parts: dict[str, Floats],
    relevance: Floats,
    limit: int,
) -> list[Match]:
    """Loads the candidates whose parts sum highest. parts' values and relevance: (candidates,)."""
    if retrieved.cited.any():
        # A bare "404" is more likely the error that cases mention than the case with that number.
        mentions = is_bare_number(query.text) & (retrieved.counts > 0).all(axis=1)
        parts = parts | {"case number": _CITED * (retrieved.cited + 2 * mentions)}
        relevance = np.where(retrieved.cited | mentions, 1, relevance)
    totals = sum(parts.values(), np.zeros(len(relevance)))
    rows = np.argsort(-totals.round(TIE_DIGITS), kind="stable")[:limit]
    ids = retrieved.candidates.ids[rows].tolist()
    loaded = indexing.public_analyses(context, ids)
    return [
        Match(
            case=loaded[case_id][0],
            analysis=loaded[case_id][1],
            parts={name: float(values[row]) for name, values in parts.items()},
            relevance=float(relevance[row]),
            shared_terms=[query.terms[at] for at in retrieved.counts[row].nonzero()[0]],
        )
        for row, case_id in zip(rows, ids, strict=True)
        if case_id in loaded
    ]


def confidence(matches: Sequence[Match]) -> float:
    return max((match.relevance for match in matches[:_CONFIDENCE_CASES]), default=0)


def with_scores(matches: list[Match]) -> list[Match]:
    """Scores descend from the answer's confidence, so that they compare between questions."""
    behind = np.minimum.accumulate(np.array([match.total - matches[0].total for match in matches]))
    scores = confidence(matches) + _SCORE_STEP * behind
    return [replace(match, score=score) for match, score in zip(matches, scores.tolist(), strict=True)]
