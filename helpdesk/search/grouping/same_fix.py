"""How sure it is that two replies give the same fix. Their words tell that better than their vectors do."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from helpdesk.algorithms.arrays import Floats, numbered, unit
from helpdesk.search.query import Query
from helpdesk.search.ranking.replies import Reply
from helpdesk.text.english.actions import WAY_THERE
from helpdesk.text.words import terms

_ANY_PASSAGE = 0.15  # what a term counts beside its passage's worth; more lets small talk make replies alike
_PAIRS = 0.7  # a pair of neighbouring terms, against a single term; more favours one author's own phrases
_UNSEEN_CASES = 20  # added to the base's size, so that a word of most cases in a tiny base still counts


def inverse_frequencies(query: Query, listed: Sequence[str]) -> Floats:
    """(terms,)"""
    return np.log((query.statistics.cases + _UNSEEN_CASES) / (1 + query.cases_with(listed)))


class Likeness(NamedTuple):
    """Both are (replies, replies)."""

    alike: Floats  # the cosine of TF-IDF over terms and pairs of terms
    contains: Floats  # the share of the column's single terms, by weight, that the row has too


def has_a_way_there(text: str) -> bool:
    return (">" in text or "→" in text) and bool(WAY_THERE.search(text))


def between(query: Query, replies: Sequence[Reply]) -> Likeness:
    return compare(query, [[(text, passage.worth) for text, passage in reply.passages] for reply in replies])


def compare(query: Query, replies: Sequence[Sequence[tuple[str, float]]]) -> Likeness:
    """A reply is its passages, each with its worth."""
    bags: list[dict[tuple[str, str], float]] = []
    for passages in replies:
        bags.append(defaultdict(float))
        for text, worth in passages:
            own = terms(WAY_THERE.sub("", text) if has_a_way_there(text) else text)
            for pair in dict.fromkeys(
                [*zip(own, own, strict=True), *pairwise(own)]
            ):  # a term is a pair with itself
                bags[-1][pair] += _ANY_PASSAGE + worth
    columns, listed = numbered(bags), numbered([pair for bag in bags for pair in bag])
    sides = np.array([listed[term] for pair in columns for term in pair], dtype=int).reshape(
        -1, 2
    )  # (columns, 2)
    idf = inverse_frequencies(query, list(listed))[sides].mean(axis=1) * np.where(
        sides[:, 0] == sides[:, 1], 1, _PAIRS
    )

    matrix = np.zeros((len(bags), len(columns)), dtype=np.float32)
    for row, bag in zip(matrix, bags, strict=True):
        row[[columns[pair] for pair in bag]] = list(bag.values())
    matrix = unit(np.sqrt(matrix) * idf.astype(np.float32))
    alike = matrix @ matrix.T
    np.fill_diagonal(alike, 1)
    single = matrix[:, sides[:, 0] == sides[:, 1]]
    return Likeness(alike, (single > 0).astype(np.float32) @ (unit(single) ** 2).T)
