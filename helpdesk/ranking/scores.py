"""Scores a pool of candidates: by the mixture model alone, or together with sentence vectors."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from helpdesk.algorithms import mixture
from helpdesk.algorithms.arrays import Floats, Integers, unit
from helpdesk.index.pool import Index, Pool
from helpdesk.ranking import learned
from helpdesk.ranking.relevance import coverage, relevance
from helpdesk.ranking.request import Request

POOL = 60  # candidates by vector, and as many by words
WORDS_SHARE = (0.2, 0.4)  # for questions of 5 and of 25 terms: a long one gives words more to go on
WORDS_CAP = 3.0  # standard deviations: a case that merely repeats the words must not run away
LOCAL_CENTRING = 0.35
FEEDBACK, FEEDBACK_CASES = 0.4, 3
NEIGHBOURS, NEIGHBOUR_PULL = 8, 3.0
EXACT = 6.0
_CITED = 100.0


@dataclass(frozen=True)
class Scores:
    ids: Integers
    parts: dict[str, Floats]  # their sum orders the cases
    relevance: Floats
    shared: Integers  # (cases, terms) counts


def score(request: Request, index: Index, limit: int, unseen: bool = False) -> Scores:
    """With `unseen`, whatever this very question has taught is left out."""
    extra = [alias for _, alias in request.aliases] + request.numbers
    weights = np.r_[
        request.weights, [request.weights[at] / 2 for at, _ in request.aliases], [5] * len(request.numbers)
    ]
    pool = index.pool(request.terms + extra, weights, request.vector, max(POOL, limit))
    counts, aliases, numbers = np.split(
        pool.counts, np.cumsum([len(request.terms), len(request.aliases)]), axis=1
    )
    for (at, _), held in zip(request.aliases, aliases.T, strict=True):
        counts[:, at] += held
    if not len(pool.ids):
        return Scores(pool.ids, {"words": np.zeros(0)}, np.zeros(0), counts)

    words = _words(request, pool, counts)
    covered = coverage(request, pool, counts)
    parts, relevant = (
        {"words": words},
        relevance(request, pool, counts, covered, np.sign(aliases.sum(axis=1))),
    )
    if request.vector is not None:
        centred = _centring(pool)
        taught = learned.lessons(request.vector, pool, centred, unseen)
        parts = _fused(request, centred(request.vector), taught.vectors, words)
        parts |= {"exact": covered.exact * EXACT, "confirmed": taught.bonus}
        relevant = np.maximum(relevant, taught.relevance)
    if (cited := numbers.any(axis=1)).any():
        parts["case number"], relevant = np.where(cited, _CITED, 0), np.where(cited, 1, relevant)
    return Scores(pool.ids, parts, relevant, counts)


def _words(request: Request, pool: Pool, counts: Integers) -> Floats:
    """How much better than general English each case explains the request."""
    mean_length = pool.statistics.mean_length
    general = pool.statistics.general(request.terms, request.frequencies)
    weights = request.weights * (request.frequencies > 0)
    evidence = mixture.term_evidence(counts, general, mean_length) @ weights
    return evidence / max(weights.sum(), 1e-9) + mixture.length_penalty(pool.lengths, mean_length)


def _centring(pool: Pool) -> Callable[[Floats], Floats]:
    """Takes from vectors what the whole base has in common, and then part of what these candidates have."""
    centre = pool.statistics.centre
    analysed = pool.vectors[pool.vectors.any(axis=1)]
    local = LOCAL_CENTRING * unit(analysed - centre).sum(axis=0) / max(len(analysed), POOL)
    return lambda vectors: unit(unit(vectors - centre) - local) * vectors.any(axis=-1, keepdims=True)


def _fused(request: Request, query: Floats, cases: Floats, words: Floats) -> dict[str, Floats]:
    share = float(np.interp(request.length, (5, 25), WORDS_SHARE))
    analysed = np.count_nonzero(cases, axis=1) > 0
    words = WORDS_CAP * np.tanh(_standard(words, 0.1) / WORDS_CAP)

    def meaning(query: Floats) -> Floats:
        scores = words.copy()  # words stand in for a case that has no vector yet
        if analysed.any():
            scores[analysed] = _standard(cases[analysed] @ query, 0.03)
        return (1 - share) * scores

    first = np.argsort(-(meaning(query) + share * words), kind="stable")[:FEEDBACK_CASES]
    trust = FEEDBACK * min(1, len(cases) / POOL)  # in a small base the third best is seldom relevant
    parts = {"meaning": meaning(unit(query + trust * cases[first].mean(axis=0))), "words": share * words}
    return parts | {"neighbours": _neighbour_pull(cases, parts["meaning"] + parts["words"])}


def _neighbour_pull(cases: Floats, scores: Floats) -> Floats:
    """Cases that are much alike answer the same questions, so each moves toward its neighbours' scores."""
    if len(cases) <= NEIGHBOURS:
        return np.zeros(len(cases))
    links = np.maximum(cases @ cases.T, 0)
    np.fill_diagonal(links, 0)
    links *= links * links * (links >= np.partition(links, -NEIGHBOURS, axis=1)[:, -NEIGHBOURS, None])
    links *= NEIGHBOUR_PULL / NEIGHBOURS
    return (scores + links @ scores) / (1 + links.sum(axis=1)) - scores


def _standard(scores: Floats, least_spread: float) -> Floats:
    return (scores - scores.mean()) / max(float(scores.std()), least_spread)
