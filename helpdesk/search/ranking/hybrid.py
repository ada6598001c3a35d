"""The default ranker: sentence vectors and the mixture model together, with codes, confirmations and roles."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from helpdesk.algorithms.arrays import Floats, unit
from helpdesk.context import Context
from helpdesk.index.interface import Candidates
from helpdesk.search import similarity
from helpdesk.search.query import Query
from helpdesk.search.ranking import approval, confirmations, pins, relevance
from helpdesk.search.ranking.matches import TIE_DIGITS, Match, best_matches, with_scores
from helpdesk.search.ranking.retrieval import CANDIDATES, retrieve
from helpdesk.search.ranking.words import word_scores
from helpdesk.search.selection import MOST_SHOWN
from helpdesk.search.weights import Weights

_SHORT_AND_LONG = (5, 25)  # terms of the two questions that `Weights.words_share` is given for
_FEEDBACK_CASES = 3  # more steady the feedback, but are less often relevant
_PINNED_LEAD = 3.0  # over the best other case; more than roles can add and a reversal take off
_NEIGHBOURS = 8  # more smooth further, across the borders between problems
# The least standard deviations. Without them, noise among nearly equal candidates would look like a lead.
_LEAST_WORDS_SPREAD, _LEAST_COSINE_SPREAD = 0.1, 0.03


def rank(query: Query, context: Context, weights: Weights, limit: int) -> list[Match]:
    retrieved = retrieve(query, context, limit, near=query.vector)
    if not len(retrieved.candidates.ids):
        return []
    vectors = _with_best_section(query, retrieved.candidates, weights)
    retrieved = replace(retrieved, candidates=replace(retrieved.candidates, vectors=vectors))
    centred = _centring(retrieved.candidates, weights)
    confirmed = confirmations.signals(
        query.vector, pins.without(retrieved.candidates, context), centred, weights
    )
    covered = relevance.coverage(query, retrieved)

    parts = _meaning_and_words(
        query, centred(query.vector), confirmed.vectors, word_scores(query, retrieved), weights
    )
    parts["neighbours"] = neighbour_pull(
        confirmed.vectors, parts["meaning"] + parts["words"], weights.neighbour_pull
    )
    parts["exact"] = weights.exact * covered.exact
    parts["confirmed"] = confirmed.bonus
    relevant = np.maximum(relevance.by_meaning(query, retrieved, covered), confirmed.relevance)
    if (pinned := pins.pinned(query, retrieved.candidates, context, weights)).any():
        total = sum(parts.values(), np.zeros(len(pinned)))
        parts["pinned"] = (pinned > 0) * (total.max() - total + _PINNED_LEAD)
        relevant = np.maximum(relevant, pinned)

    matches = best_matches(query, context, retrieved, parts, relevant, max(limit, MOST_SHOWN))
    matches = _reordered_by_roles(query, matches[:MOST_SHOWN], weights) + matches[MOST_SHOWN:]
    return with_scores(approval.with_fit(query, matches, context.models.encoder))


def _centring(candidates: Candidates, weights: Weights) -> Callable[[Floats], Floats]:
    """Takes from vectors what the whole base has in common, and then part of what these candidates have."""
    centre = candidates.statistics.centre  # (dimensions,)
    analysed = candidates.vectors[candidates.vectors.any(axis=1)]
    local = weights.local_centring * unit(analysed - centre).sum(axis=0) / max(len(analysed), CANDIDATES)
    return lambda vectors: unit(unit(vectors - centre) - local) * vectors.any(axis=-1, keepdims=True)


def _with_best_section(query: Query, candidates: Candidates, weights: Weights) -> Floats:
    """(candidates, dimensions). A long case moves toward its best section, if that fits the query better than it does."""
    vectors, (owners, sections) = candidates.vectors.copy(), candidates.sections
    gains = unit(sections.astype(np.float32)) @ query.vector - (vectors @ query.vector)[owners]  # (sections,)
    best = {owners[at]: at for at in np.argsort(gains, kind="stable") if gains[at] > 0}
    rows, picked = list(best), list(best.values())
    share = np.minimum(weights.sections * gains[picked], 1)[:, None]
    vectors[rows] = unit((1 - share) * vectors[rows] + share * unit(sections[picked].astype(np.float32)))
    return vectors


def _meaning_and_words(
    query: Query, vector: Floats, cases: Floats, words: Floats, weights: Weights
) -> dict[str, Floats]:
    """Both as standard scores, meaning after one round of Rocchio's pseudo-relevance feedback.

    vector: (dimensions,). cases: (candidates, dimensions), zero where a case has no vector yet. words: (candidates,).
    """
    share = float(np.interp(query.length, _SHORT_AND_LONG, weights.words_share))
    analysed = cases.any(axis=1)
    words = weights.words_cap * np.tanh(_standard_scores(words, _LEAST_WORDS_SPREAD) / weights.words_cap)

    def meaning(vector: Floats) -> Floats:
        scores = words.copy()  # words stand in for a missing vector
        if analysed.any():
            scores[analysed] = _standard_scores(cases[analysed] @ vector, _LEAST_COSINE_SPREAD)
        return (1 - share) * scores

    best = np.argsort(-(meaning(vector) + share * words), kind="stable")[:_FEEDBACK_CASES]
    feedback = weights.feedback * min(
        1, len(cases) / CANDIDATES
    )  # in a small base the third best is seldom relevant
    return {"meaning": meaning(unit(vector + feedback * cases[best].mean(axis=0))), "words": share * words}


def neighbour_pull(cases: Floats, scores: Floats, strength: float) -> Floats:
    """Cases that are much alike answer the same questions, so each moves toward its neighbours' scores.

    Returns (s + A s) / (1 + A 1) − s, where A holds the cubed cosines to each case's nearest few.
    cases: (candidates, dimensions), of length 1. scores and the result: (candidates,).
    """
    if len(cases) <= _NEIGHBOURS:
        return np.zeros(len(cases))
    links = np.maximum(cases @ cases.T, 0)  # (candidates, candidates)
    np.fill_diagonal(links, 0)
    is_near = links >= np.partition(links, -_NEIGHBOURS, axis=1)[:, -_NEIGHBOURS, None]
    links = links * links * links * is_near * (strength / _NEIGHBOURS)
    return (scores + links @ scores) / (1 + links.sum(axis=1)) - scores


def _standard_scores(scores: Floats, least_spread: float) -> Floats:
    return (scores - scores.mean()) / max(float(scores.std()), least_spread)


def _reordered_by_roles(query: Query, matches: list[Match], weights: Weights) -> list[Match]:
    """Roles need each case's parse, so only the best few are compared."""
    parsed = [query.parsed, *(match.analysis.problem for match in matches)]
    alike, opposed = (
        similarity.graded_slss(parsed)[0, 1:],
        similarity.reversed_pairs(parsed)[0, 1:],
    )  # (matches,)
    matches = [
        replace(
            match,
            parts=match.parts | {"roles": weights.roles * roles, "reversal": -weights.reversal * reversal},
        )
        for match, roles, reversal in zip(matches, alike.tolist(), opposed.tolist(), strict=True)
    ]
    return sorted(matches, key=lambda match: -round(match.total, TIE_DIGITS))
