"""How relevant each candidate is, on a scale that compares between questions.

It is near 1 for the same problem and near 0 for another subject, and it decides what an answer shows.
"""

from typing import NamedTuple

import numpy as np

from helpdesk.algorithms.arrays import TINY, Floats
from helpdesk.search.query import Query
from helpdesk.search.ranking.retrieval import Retrieved
from helpdesk.text.counts import TITLE_WEIGHT
from helpdesk.text.words import is_exact, is_latin

# A term as probable as this holds little information; higher levels rare and common terms.
_COMMON_WORD = 0.005
_LONG_QUERY = 30  # terms; lower asks less of a long question, and lets more off-topic ones through
_WORDS_SHARE = 0.12  # beside the cosine; more refuses off-topic questions, and paraphrases with them
# Just above the bar for a match, so that such a case is shown but yields to one that is close in meaning.
_HAS_THE_RARE_WORDS, _HAS_ALL_IN_TITLE = 0.62, 0.56
# A term is rare up to this share of the cases or, in a small base, this number of them. Higher trusts commoner words.
_RARE_SHARE, _RARE_CASES = 0.005, 3
# The same for a code. One that more cases hold, such as the current version, singles out none.
_RARE_CODE_SHARE, _RARE_CODE_CASES = 0.02, 10
# The power of the coverage; higher lets rare words count only when all the others are there too.
_STRICTNESS = 3


class Coverage(NamedTuple):
    """The share of the query's information that each case holds. All are (candidates,)."""

    whole: Floats
    rare: Floats  # in rare terms
    exact: Floats  # in rare codes


def coverage(query: Query, retrieved: Retrieved) -> Coverage:
    statistics = retrieved.candidates.statistics
    general = statistics.general(query.terms, query.frequencies)  # (terms,)
    information = query.weights * np.log1p(_COMMON_WORD / general)
    held = (retrieved.counts > 0) * information / max(information.sum(), TINY)  # (candidates, terms)
    rare = query.frequencies <= max(_RARE_CASES, _RARE_SHARE * statistics.cases)
    exact = query.frequencies <= max(_RARE_CODE_CASES, _RARE_CODE_SHARE * statistics.cases)
    exact &= np.array([is_exact(term) for term in query.terms], dtype=bool)
    return Coverage(held.sum(axis=1), held @ rare, held @ exact)


def by_words(query: Query, covered: Coverage) -> Floats:
    """(candidates,). No case holds all words of a long question, so less is asked there."""
    return covered.whole ** (1 / (1 + np.log1p(query.length / _LONG_QUERY)))


def by_meaning(query: Query, retrieved: Retrieved, covered: Coverage) -> Floats:
    """(candidates,). Words stand in for a case that has no vector yet, and for a script that the encoder cannot read."""
    vectors = retrieved.candidates.vectors  # (candidates, dimensions)
    evidence = [
        (1 - _WORDS_SHARE) * vectors @ query.vector + _WORDS_SHARE * covered.whole,
        # The encoder is blind to codes, names and typos, so the right words are enough by themselves.
        np.sqrt(covered.exact) * covered.whole,
        _HAS_THE_RARE_WORDS
        * np.sqrt(np.maximum(covered.rare, retrieved.has_alias))
        * covered.whole**_STRICTNESS,
        _HAS_ALL_IN_TITLE * (retrieved.counts >= TITLE_WEIGHT).all(axis=1) * (len(query.terms) > 1),
    ]
    return np.where(
        vectors.any(axis=1) & is_latin(query.text), np.max(evidence, axis=0), by_words(query, covered)
    )
