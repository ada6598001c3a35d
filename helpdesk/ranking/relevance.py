"""How relevant each candidate is, on a scale that compares between questions.

It is near 1 for the same problem and near 0 for another subject, and it decides what an answer shows.
"""

from typing import NamedTuple

import numpy as np

from helpdesk.algorithms.arrays import Floats, Integers
from helpdesk.index.pool import Pool
from helpdesk.ranking.request import Request
from helpdesk.text.counts import TITLE_WEIGHT
from helpdesk.text.words import is_exact

_WORDS_SHARE = 0.12
_HAS_THE_RARE_WORDS, _HAS_ALL_IN_TITLE = 0.62, 0.56
_RARE = 0.005  # of the cases
_RARE_EXACT = 0.02  # a code that more cases hold, such as the current version, singles out none


class Coverage(NamedTuple):
    """The share of the request's information that each case holds."""

    whole: Floats
    rare: Floats
    exact: Floats


def coverage(request: Request, pool: Pool, counts: Integers) -> Coverage:
    general = pool.statistics.general(request.terms, request.frequencies)
    information = request.weights * np.log1p(0.005 / general)
    held = (counts > 0) * information / max(information.sum(), 1e-9)
    rare = request.frequencies <= max(3, _RARE * pool.statistics.cases)
    exact = request.frequencies <= max(10, _RARE_EXACT * pool.statistics.cases)
    exact &= np.array([is_exact(term) for term in request.terms], dtype=bool)
    return Coverage(held.sum(axis=1), held @ rare, held @ exact)


def relevance(request: Request, pool: Pool, counts: Integers, covered: Coverage, aliased: Floats) -> Floats:
    """`aliased` is 1 for the cases that hold a synonym or a misspelling of a term."""
    # No case holds all words of a long question, so less is asked there.
    by_words_alone = covered.whole ** (1 / (1 + np.log1p(request.length / 30)))
    if request.vector is None:
        return by_words_alone
    signs = [
        (1 - _WORDS_SHARE) * pool.vectors @ request.vector + _WORDS_SHARE * covered.whole,
        # The encoder is blind to codes, names and typos, so the right words are enough by themselves.
        np.sqrt(covered.exact) * covered.whole,
        _HAS_THE_RARE_WORDS * np.sqrt(np.maximum(covered.rare, aliased)) * covered.whole**3,
        _HAS_ALL_IN_TITLE * (counts >= TITLE_WEIGHT).all(axis=1) * (len(request.terms) > 1),
    ]
    return np.where(pool.vectors.any(axis=1), np.max(signs, axis=0), by_words_alone)
