"""Clusters of texts that share their words, for more texts than can be compared in pairs."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from helpdesk.algorithms.arrays import TINY, Floats, Integers

# Rows that are compared in pairs in one round. More find rarer clusters, in quadratic time and memory.
_SAMPLE = 3_000
_ROUNDS = 3  # each samples from what the earlier ones left over
_BLOCK = 8_192  # rows at a time, which bounds memory


def tf_idf(texts: Sequence[Sequence[str]]) -> sparse.csr_array:
    """(texts, features), with rows of length 1. The features are terms, and pairs of neighbouring terms."""
    numbers = {term: number for number, term in enumerate(dict.fromkeys(chain.from_iterable(texts)))}
    single = np.fromiter(map(numbers.__getitem__, chain.from_iterable(texts)), dtype=np.int64)
    owners = np.repeat(np.arange(len(texts)), list(map(len, texts)))
    within = owners[:-1] == owners[1:]
    distinct, pairs = np.unique((single[:-1] * len(numbers) + single[1:])[within], return_inverse=True)
    places = np.r_[owners, owners[1:][within]], np.r_[single, len(numbers) + pairs]
    counts = np.ones(len(places[0]), dtype=np.float32)
    matrix = sparse.csr_array((counts, places), shape=(len(texts), len(numbers) + len(distinct)))
    holders = np.bincount(matrix.indices, minlength=matrix.shape[1])
    idf = (1 + np.log((1 + len(texts)) / (1 + holders))).astype(np.float32)
    matrix.data = (1 + np.log(matrix.data)) * idf[matrix.indices]
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    matrix.data /= np.repeat(np.maximum(lengths, TINY), np.diff(matrix.indptr))
    return matrix


def by_average_link(rows: sparse.csr_array, least: float) -> list[Integers]:
    """Each cluster's rows, the most typical first.

    A cluster's mean cosine reaches `least`, and so does each row's cosine with its most typical one. Of many rows
    a sample is clustered, and the others join the cluster that they are most like on average.
    """
    free, random = np.flatnonzero(np.diff(rows.indptr)), np.random.default_rng(0)
    clusters: list[Integers] = []
    for _ in range(_ROUNDS if len(free) > _SAMPLE else 1):
        sample = np.sort(random.permutation(free)[:_SAMPLE])
        if not (seeds := [sample[members] for members in _linked(rows[sample], least)]):
            break
        others = np.setdiff1d(free, np.concatenate(seeds))
        homes = _homes(rows, others, seeds, least)
        for number, seed in enumerate(seeds):
            members, _ = _most_typical_first(rows, np.r_[seed, others[homes == number]], least)
            clusters += [members] * (len(members) > 1)
        free = np.setdiff1d(free, [row for members in clusters for row in members.tolist()])
    return clusters


def joined(
    rows: sparse.csr_array, clusters: list[Integers], allowed: NDArray[np.bool_], least: float
) -> list[tuple[Integers, Floats]]:
    """Joins the clusters whose means are this alike, by complete link. allowed: (clusters, clusters).

    Returns each one's rows, the most typical first, and their cosines with its mean.
    """
    products = ((means := _means(rows, clusters)) @ means.T).toarray()
    cosines = allowed * products / np.sqrt(np.outer(products.diagonal(), products.diagonal()))
    labels = _labels(cosines, "complete", least) if len(clusters) > 1 else np.zeros(1)
    together = (
        np.concatenate([clusters[at] for at in np.flatnonzero(labels == label)])
        for label in np.unique(labels)
    )
    return [_most_typical_first(rows, members, 0) for members in together]


def _labels(cosines: Floats, method: str, least: float) -> Integers:
    distances = np.maximum(1 - squareform(cosines, checks=False), 0)
    return fcluster(linkage(distances, method), 1 - least, "distance")


def _means(rows: sparse.csr_array, clusters: list[Integers]) -> sparse.csr_array:
    """(clusters, features)"""
    sizes = np.array(list(map(len, clusters)))
    places = np.repeat(np.arange(len(clusters)), sizes), np.concatenate(clusters)
    shares = sparse.csr_array(
        (np.repeat(1 / sizes, sizes), places), (len(clusters), rows.shape[0]), dtype=np.float32
    )
    return shares @ rows


def _linked(rows: sparse.csr_array, least: float) -> list[Integers]:
    if rows.shape[0] < 2:
        return []
    labels = _labels((rows @ rows.T).toarray(), "average", least)
    return [np.flatnonzero(labels == label) for label in np.flatnonzero(np.bincount(labels) > 1)]


def _homes(rows: sparse.csr_array, others: Integers, seeds: list[Integers], least: float) -> Integers:
    """(others,): the number of each one's seed, or -1."""
    means = _means(rows, seeds).T.tocsr()  # (features, seeds)
    homes = np.full(len(others), -1)
    for at in range(0, len(others), _BLOCK):
        cosines = (rows[others[at : at + _BLOCK]] @ means).toarray()
        homes[at : at + _BLOCK] = np.where(cosines.max(axis=1) >= least, cosines.argmax(axis=1), -1)
    return homes


def _most_typical_first(rows: sparse.csr_array, members: Integers, least: float) -> tuple[Integers, Floats]:
    own = rows[members]
    used, columns = np.unique(
        own.indices, return_inverse=True
    )  # so that no step is as wide as the vocabulary
    own = sparse.csr_array((own.data, columns, own.indptr), shape=(len(members), len(used)))
    typical = own @ own.mean(axis=0)
    order = np.argsort(-typical, kind="stable")
    order = order[(own @ own[order[:1]].toarray()[0])[order] >= least]
    return members[order], typical[order]
