"""Pairs of nearly equal vectors, without comparing every pair."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from helpdesk.algorithms.arrays import Integers, unit

_CELL = 2_000  # vectors that are compared with each other in full
_PIVOTS = 256  # the most cells of one split; more make them smaller, and lose more pairs at their borders
_BLOCK = 8_192  # rows at a time, which bounds memory
_STEADY_FROM = 20  # the mean of fewer vectors says more about them than about what all share
_SPARE_CELLS = 4  # times the cells that would just hold the rows, since cells are uneven and rows join two


def close_pairs(vectors: NDArray[np.int8], least: float) -> dict[tuple[int, int], float]:
    """Each row with its nearest earlier row, where their cosine reaches `least`.

    A large set is split by nearest pivot, and each vector joins its two nearest cells, so that few
    pairs are lost at a border.
    """
    best: dict[int, tuple[float, int]] = {}
    for rows in _cells(vectors, np.arange(len(vectors)), spill=2):
        own = unit(vectors[rows].astype(np.float32))
        cosines = np.tril(own @ own.T, -1)
        nearest, closeness = cosines.argmax(axis=1), cosines.max(axis=1)
        for at in np.flatnonzero(closeness >= least):
            row = int(rows[at])
            best[row] = max(best.get(row, (0, 0)), (float(closeness[at]), int(rows[nearest[at]])))
    return {(earlier, row): cosine for row, (cosine, earlier) in best.items()}


def nearest_of(
    vectors: NDArray[np.int8], rows: Integers, least: float, most: int
) -> dict[tuple[int, int], float]:
    """Each of these rows with its nearest others, where their cosine reaches `least`.

    Half of the mean vector is taken off first, since what all rows share says nothing about a pair.
    """
    sample = unit(vectors[:: max(1, len(vectors) // _BLOCK)].astype(np.float32))
    centre = sample.sum(axis=0) / (len(sample) + _STEADY_FROM) / 2
    own = unit(unit(vectors[rows].astype(np.float32)) - centre)
    found: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for at in range(0, len(vectors), _BLOCK):
        cosines = own @ unit(unit(vectors[at : at + _BLOCK].astype(np.float32)) - centre).T
        for seed, other in np.argwhere(cosines >= least).tolist():
            if rows[seed] != at + other:
                found[int(rows[seed])].append((float(cosines[seed, other]), at + other))
    return {(row, other): cosine for row, near in found.items() for cosine, other in sorted(near)[-most:]}


def _cells(vectors: NDArray[np.int8], rows: Integers, spill: int) -> Iterator[Integers]:
    if len(rows) <= _CELL:
        yield from [rows] if len(rows) > 1 else []
        return
    count = min(_PIVOTS, _SPARE_CELLS * len(rows) // _CELL)
    pivots = vectors[np.random.default_rng(0).choice(rows, count, replace=False)].astype(np.float32)
    pivots = unit(pivots - pivots.mean(axis=0))  # or the most ordinary pivots would draw nearly everything
    blocks = (vectors[rows[at : at + _BLOCK]].astype(np.float32) for at in range(0, len(rows), _BLOCK))
    homes = np.concatenate(
        [np.argpartition(block @ pivots.T, -spill, axis=1)[:, -spill:] for block in blocks]
    )
    for pivot in range(count):
        members = rows[(homes == pivot).any(axis=1)]
        if len(members) == len(rows):  # all alike, so any split will do
            yield from np.array_split(members, len(members) // _CELL + 1)
        else:
            yield from _cells(vectors, members, spill=1)
