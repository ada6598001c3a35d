"""Asks the index for a query's candidates, which are all that a ranker scores."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from helpdesk import indexing
from helpdesk.algorithms.arrays import Floats, Integers
from helpdesk.context import Context
from helpdesk.index.interface import Candidates
from helpdesk.search.query import Query

CANDIDATES = 60  # by words, and as many by vector; more cost time and seldom reach the top ten
_ALIAS_SHARE = 0.5  # of a term's weight for its synonym or misspelling, so that the term itself goes first
_NUMBER_WEIGHT = 5  # five whole questions' worth, so that a cited case is always a candidate


@dataclass(frozen=True)
class Retrieved:
    candidates: Candidates
    counts: Integers  # (candidates, terms); an alias counts as its term
    has_alias: NDArray[np.bool_]  # (candidates,)
    cited: NDArray[np.bool_]  # (candidates,): the question cites its number


def retrieve(query: Query, context: Context, limit: int, near: Floats | None = None) -> Retrieved:
    """The cases that best explain the query's terms, and those nearest to the vector `near`."""
    terms = query.terms + [alias for _, alias in query.aliases] + query.numbers
    alias_weights = [_ALIAS_SHARE * query.weights[at] for at, _ in query.aliases]
    weights = np.r_[query.weights, alias_weights, [_NUMBER_WEIGHT] * len(query.numbers)]
    among = indexing.ids_within(context, query.scope)
    candidates = context.index_for[query.scope.audience].candidates(
        terms, weights, near, max(CANDIDATES, limit), among
    )

    counts, aliases, numbers = np.split(
        candidates.counts, np.cumsum([len(query.terms), len(query.aliases)]), axis=1
    )
    for (at, _), alias_counts in zip(query.aliases, aliases.T, strict=True):
        counts[:, at] += alias_counts
    return Retrieved(candidates, counts, aliases.sum(axis=1) > 0, numbers.sum(axis=1) > 0)
