"""What a ranker returns, and the step from scores to matches that rankers share."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from helpdesk import indexing
from helpdesk.algorithms.arrays import Floats
from helpdesk.cases import Case
from helpdesk.context import Context, Curation
from helpdesk.search.query import Query
from helpdesk.search.ranking.retrieval import Retrieved
from helpdesk.text.analysis import NO_ANALYSIS, Analysis
from helpdesk.text.counts import is_bare_number

TIE_DIGITS = 5  # totals that agree this far are a tie, so rounding noise never decides an order
_CITED = 100.0  # for a case whose number the question cites; more than all other parts together
# Questions resemble tickets more than articles, so approved cases get a look from further down. Each costs a load.
_FURTHER_APPROVED = 3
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
    fit: float = 0  # 1 for an approved answer that is made for this question; see `approval`
    yields: bool = False  # its fit takes it no further than second place, since another case fits better
    stands_by: bool = False  # too far from the question for a card of its own, but it may speak for one
    further_totals: Sequence[float] = ()  # of the other near cases that it is shown in place of

    @property
    def total(self) -> float:
        return sum(self.parts.values())

    @property
    def is_pinned(self) -> bool:
        return bool(self.parts.get("pinned"))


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
    order = np.argsort(-totals.round(TIE_DIGITS), kind="stable").tolist()
    found = _rows_by_shown_case(order, retrieved.candidates.ids.tolist(), context.curation, limit)
    loaded = indexing.shown_analyses(context, query.scope.audience, list(found))
    return [
        Match(
            case=loaded[case_id][0],
            analysis=loaded[case_id][1],
            parts={name: float(values[row]) for name, values in parts.items()},
            relevance=float(relevance[[row, *further]].max()),
            shared_terms=[query.terms[at] for at in retrieved.counts[row].nonzero()[0]],
            further_totals=totals[further].tolist(),
        )
        for case_id, (row, *further) in found.items()
        if case_id in loaded
    ]


def _rows_by_shown_case(
    order: list[int], ids: list[int], curation: Curation, limit: int
) -> dict[int, list[int]]:
    """The best `limit` cases, each with the candidates that lead to it, and then a few more that are approved."""
    found: dict[int, list[int]] = {}
    for row in order:
        case_id = curation.shown_as.get(ids[row], ids[row])
        if len(found) < limit:
            found.setdefault(case_id, []).append(row)
        elif case_id in curation.approved and len(found) < limit + _FURTHER_APPROVED:
            found.setdefault(case_id, [row])
    return found


def confidence(matches: Sequence[Match]) -> float:
    return max((match.relevance for match in matches[:_CONFIDENCE_CASES]), default=0)


def with_scores(matches: list[Match]) -> list[Match]:
    """Scores descend from the answer's confidence, so that they compare between questions."""
    behind = np.minimum.accumulate(np.array([match.total - matches[0].total for match in matches]))
    scores = confidence(matches) + _SCORE_STEP * behind
    return [replace(match, score=score) for match, score in zip(matches, scores.tolist(), strict=True)]
