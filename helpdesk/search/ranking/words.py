"""The paper's ranker: the mixture language model alone."""

from helpdesk.algorithms import mixture
from helpdesk.algorithms.arrays import TINY, Floats
from helpdesk.context import Context
from helpdesk.search.query import Query
from helpdesk.search.ranking import relevance
from helpdesk.search.ranking.matches import Match, best_matches, with_scores
from helpdesk.search.ranking.retrieval import Retrieved, retrieve
from helpdesk.search.selection import MOST_SHOWN
from helpdesk.search.weights import Weights


def rank(query: Query, context: Context, weights: Weights, limit: int) -> list[Match]:
    retrieved = retrieve(query, context, limit)
    parts = {"words": word_scores(query, retrieved)}
    relevant = relevance.by_words(query, relevance.coverage(query, retrieved))
    return with_scores(best_matches(query, context, retrieved, parts, relevant, max(limit, MOST_SHOWN)))


def word_scores(query: Query, retrieved: Retrieved) -> Floats:
    """(candidates,): how much better than the general model each case explains the query."""
    statistics = retrieved.candidates.statistics
    general = statistics.general(query.terms, query.frequencies)  # (terms,)
    known = query.weights * (query.frequencies > 0)  # (terms,)
    evidence = mixture.term_evidence(retrieved.counts, general, statistics.mean_length) @ known
    penalty = mixture.length_penalty(retrieved.candidates.lengths, statistics.mean_length)
    return evidence / max(known.sum(), TINY) + penalty
