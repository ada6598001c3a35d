"""Small array operations that ranking, grouping and summaries share."""

from collections.abc import Collection, Hashable, Sequence
from typing import Any

import numpy as np
import simsimd
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]


TINY = 1e-9  # keeps a division by zero finite
_BLOCKS_FROM = 64  # scores for each one wanted, from which looking at blocks first is quicker
_STEPS_A_DEVIATION = 24  # so a byte clips beyond five standard deviations; more is finer, and clips sooner


def unit(vectors: Floats) -> Floats:
    """Vectors of length 1 along the last axis. A zero vector stays zero."""
    return vectors / np.maximum(np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)), TINY)


def quantize(vectors: Floats) -> NDArray[np.int8]:
    """Unit vectors at one byte a dimension. The scale is fixed, so sums and dot products are exact."""
    return np.clip(np.rint(vectors * byte_scale(vectors.shape[-1])), -127, 127).astype(np.int8)


def byte_scale(dimensions: int) -> float:
    return _STEPS_A_DEVIATION * dimensions**0.5


def dot_products(vectors: NDArray[np.int8], query: NDArray[np.int8]) -> Floats:
    """Exact, and three times faster than NumPy's product of floats, which must read four times the memory."""
    return np.asarray(simsimd.cdist(query[None], vectors, "dot"))[0] if len(vectors) else np.zeros(0)


def largest(scores: NDArray[Any], count: int, ties: Integers) -> Integers:
    """Positions of the largest scores, best first. Of equal scores, the lower `ties` value wins."""
    if len(scores) > _BLOCKS_FROM * count:  # the maxima of blocks bound the cut-off without a full partition
        floor = scores[: len(scores) // count * count].reshape(count, -1).max(axis=1).min()
        near = np.flatnonzero(scores >= floor)
    else:
        near = np.arange(len(scores))
    if len(near) > count:
        near = near[scores[near] >= np.partition(scores[near], -count)[-count]]
    return near[np.lexsort((ties[near], -scores[near]))[:count]]


def incidence(rows: Sequence[Collection[Hashable]], columns: dict[Any, int]) -> NDArray[np.float32]:
    """(rows, columns): 1 where the row holds the column's item."""
    matrix = np.zeros((len(rows), len(columns)), dtype=np.float32)
    width = len(columns)
    matrix.put(
        [at * width + columns[item] for at, row in enumerate(rows) for item in row if item in columns], 1
    )
    return matrix


def numbered(rows: Sequence[Collection[Any]]) -> dict[Any, int]:
    """A number for each distinct item, in order of appearance."""
    return {item: number for number, item in enumerate(dict.fromkeys(item for row in rows for item in row))}
