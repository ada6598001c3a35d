"""The in-memory index of wordings: confirmed questions and merged cases."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from helpdesk.algorithms.arrays import Integers, dot_products, largest
from helpdesk.index.interface import NEAREST_WORDINGS, Wordings
from helpdesk.store.wordings import Indexed


class WordingIndex:
    def __init__(self, dimensions: int) -> None:
        self._all = as_wordings([], dimensions)

    def update(self, changed: Sequence[int] | None, rows: Sequence[Indexed]) -> None:
        """Replaces the wordings of the changed cases. They stay in the order of their cases."""
        kept = ~np.isin(self._all.case_ids, changed or [])
        if rows or not kept.all():
            added = as_wordings(rows, self._all.vectors.shape[1])
            joined = [np.concatenate([old[kept], new]) for old, new in zip(self._all, added, strict=True)]
            order = np.argsort(joined[0], kind="stable")
            self._all = Wordings._make(array[order] for array in joined)

    def nearest(self, query: NDArray[np.int8] | None) -> Wordings:
        scores = np.zeros(0) if query is None else dot_products(self._all.vectors, query)
        rows = largest(scores, NEAREST_WORDINGS, self._all.case_ids)
        return Wordings._make(array[rows] for array in self._all)

    def confirmations(self, ids: Integers) -> Integers:
        confirmed = self._all.case_ids[self._all.confirmed]
        return confirmed.searchsorted(ids, "right") - confirmed.searchsorted(ids, "left")


def as_wordings(rows: Sequence[Indexed], dimensions: int) -> Wordings:
    return Wordings(
        np.array([row[0] for row in rows], dtype=np.int64),
        np.array([row[1] for row in rows], dtype=bool),
        np.frombuffer(b"".join(row[2] for row in rows), dtype=np.int8).reshape(-1, dimensions),
        np.array([row[3] for row in rows], dtype=np.int64),
    )
