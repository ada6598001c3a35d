"""Similarity between whole texts, and groups of them."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from helpdesk.algorithms import mixture, snmf
from helpdesk.algorithms.arrays import Floats, Integers, numbered
from helpdesk.text.english.frequencies import probability

_MOST_GROUPS = 60  # each number of groups that is tried costs a factorization
# Times the root of the number of texts; more lets small groups appear, and takes longer.
_GROUPS_BY_ROOT = 1.5
_SHARED_BY = 0.75  # of the texts; lower also explains away the words that mark one large group
_SAME_SUBJECT = 0.5  # the cosine from which two questions are linked; lower joins neighbouring subjects


def core_similarity(bags: Sequence[Counter[str]], request: Mapping[str, float]) -> Floats:
    """(texts, texts): compares what is left of each text once general English and the request are explained away."""
    columns = numbered(bags)
    counts = np.zeros((len(bags), len(columns)), dtype=np.float32)
    for row, bag in zip(counts, bags, strict=True):
        row[[columns[term] for term in bag]] = list(bag.values())
    general = np.array([probability(term) for term in columns])
    asked = np.array([request.get(term, 0) for term in columns])
    return mixture.core_similarity(mixture.cores(counts, general, asked))


def shared_topic(bags: Sequence[Counter[str]]) -> dict[str, float]:
    """Without a request, the words that most of the texts share stand in for one."""
    holders = Counter(term for bag in bags for term in bag)
    common = {term: count for term, count in holders.items() if count > _SHARED_BY * len(bags)}
    return {term: count / sum(common.values()) for term, count in common.items()}


def group_numbers(similarity: Floats) -> Integers:
    """A group number for each text, from 0."""
    if len(similarity) < 2:
        return np.zeros(len(similarity), dtype=np.int64)
    return snmf.partition(
        snmf.neighbour_graph(similarity), min(_MOST_GROUPS, 2 + int(_GROUPS_BY_ROOT * len(similarity) ** 0.5))
    )


def by_subject(vectors: Floats) -> list[list[int]]:
    """Groups of rows, each with its most central row first. A row that is like no other stands alone."""
    from scipy.sparse.csgraph import connected_components

    if not len(vectors):
        return []
    # Repeats would link only to each other.
    distinct, copies = np.unique(vectors, axis=0, return_inverse=True)
    graph = snmf.neighbour_graph(distinct @ distinct.T, _SAME_SUBJECT)
    count, islands = connected_components(graph)
    groups = []
    for island in (np.flatnonzero(islands == number) for number in range(count)):
        labels = snmf.partition(graph[np.ix_(island, island)], _MOST_GROUPS)
        for label in range(labels.max() + 1):
            rows = np.flatnonzero(np.isin(copies, island[labels == label]))
            groups.append(
                rows[np.argsort(-vectors[rows] @ vectors[rows].sum(axis=0), kind="stable")].tolist()
            )
    return groups
