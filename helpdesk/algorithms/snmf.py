"""Symmetric non-negative matrix factorization, and the choice of the number of groups."""

from typing import Any

import numpy as np

from helpdesk.algorithms.arrays import Floats, Integers

_SEED = 0
_TINY = 1e-12
_SPARSE_FROM = 200  # items; below that, dense products are quicker
_EXTRA_NEIGHBOURS = 5  # beyond log2(n); more joins small groups, fewer splits large ones
_LAST_SHARE = 0.7  # of the last neighbour's similarity, taken off every link; more stresses the nearest
_EACH_WAY, _MUTUAL = 0.35, 0.3  # more for a mutual link keeps hubs from joining groups
_RANKS_TRIED = 16  # each costs a factorization
_STEPS, _TOLERANCE = 60, 1e-4  # more steps refine H, but seldom change which column of a row is largest
_TEST_EVERY = 10  # steps; the KKT test costs as much as one


def start(mean: float, size: int, ranks: Integers) -> Floats:
    """(runs, n, max k): seeded values in [0, 2 √(mean W / k)]. Columns past a run's k are zero for good."""
    values = np.random.default_rng(_SEED).random((len(ranks), size, ranks.max()))
    scale = 2 * np.sqrt(mean / ranks)[:, None] * (np.arange(ranks.max()) < ranks[:, None])
    return values * scale[:, None, :]


def factorize(W: Any, H: Floats, steps: int = _STEPS, tolerance: float = _TOLERANCE) -> Floats:
    """Lowers ‖W − HHᵀ‖² by H ← H ∘ (½ + ½ WH / HHᵀH), for several runs at once.

    W: (n, n), dense or sparse. H: (runs, n, k). Stops early where the KKT condition holds.
    """
    for step in range(steps):
        pull = W @ H if isinstance(W, np.ndarray) else np.stack([W @ run for run in H])
        push = H @ (H.transpose(0, 2, 1) @ H)
        if (step + 1) % _TEST_EVERY == 0 and np.abs((push - pull) * H).max() < tolerance:
            break
        H = H * (0.5 + 0.5 * pull / (push + _TINY))
    return H


def neighbour_graph(similarity: Floats, floor: float = 0) -> Floats:
    """Links each item to its log2(n) + 5 nearest, by how far they exceed `floor` and the last of them.

    On the full matrix SNMF separates far worse.
    """
    size = len(similarity)
    others = np.where(np.eye(size, dtype=bool), 0, similarity)
    nearest = min(int(np.log2(size)) + _EXTRA_NEIGHBOURS, size)
    last = np.partition(others, -nearest, axis=1)[:, -nearest, None]
    kept = np.maximum(others - np.maximum(_LAST_SHARE * last, floor), 0) * (others >= last)
    return _EACH_WAY * (kept + kept.T) + _MUTUAL * np.minimum(kept, kept.T)


def modularity(graph: Any, labels: Integers, resolution: float = 1.0) -> Floats:
    """Newman's modularity of each run's labels. labels: (runs, n)."""
    degree = graph.sum(axis=1)
    rows, columns = graph.nonzero()
    inside = (labels[:, rows] == labels[:, columns]) @ graph[rows, columns]
    volumes = degree @ (labels[:, :, None] == np.arange(labels.max() + 1))
    return inside / degree.sum() - resolution * ((volumes / degree.sum()) ** 2).sum(axis=1)


def partition(graph: Floats, most: int, resolution: float = 1.0, restarts: int = 2) -> Integers:
    """A group number for each item, in order of first appearance. An unlinked item stands alone."""
    labels = -1 - np.arange(len(graph))
    linked = np.flatnonzero(graph.sum(axis=1) > 0)
    if len(linked):
        labels[linked] = _best_labels(graph[np.ix_(linked, linked)], most, resolution, restarts)
    _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse]


def _best_labels(graph: Floats, most: int, resolution: float, restarts: int) -> Integers:
    size = len(graph)
    ranks = np.unique(np.geomspace(1, max(1, min(most, size // 2)), _RANKS_TRIED).round().astype(int))
    root = np.sqrt(graph.sum(axis=1))
    W: Any = graph / root / root[:, None]
    H = start(W.mean(), size, np.repeat(ranks, restarts if size < _SPARSE_FROM else 1))
    if size >= _SPARSE_FROM:
        from scipy.sparse import csr_array

        W = csr_array(W)
    labels = factorize(W, H).argmax(axis=2)
    return labels[modularity(graph, labels, resolution).round(9).argmax()]
