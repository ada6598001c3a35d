"""An inverted index that grows cheaply: one large main part, and a small one for recent rows."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, islice

import numpy as np
from scipy.sparse import csc_array, csr_array

from helpdesk.algorithms.arrays import Integers
from helpdesk.index.snapshot import Arrays

_MERGE_AT = 150_000  # recent postings; more makes merging rarer, and each edit slower


class Postings:
    def __init__(self) -> None:
        self.columns: dict[str, int] = defaultdict(count().__next__)
        self._main = csc_array((0, 0), dtype=np.uint8)
        self._recent = csc_array((0, 0), dtype=np.uint8)
        self._by_letter: dict[str, list[str]] = defaultdict(list)
        self._sorted = 0  # how many terms `_by_letter` has seen
        self._waiting: list[tuple[Integers, Integers, Integers]] = []

    def append(self, terms: Sequence[str], counts: Integers, sizes: Integers) -> None:
        """Adds rows, given as their terms and counts end to end. `commit` makes them searchable."""
        columns = np.fromiter(map(self.columns.__getitem__, terms), dtype=np.int32, count=len(terms))
        self._waiting.append((columns, counts, sizes))

    def commit(self) -> None:
        if not self._waiting:
            return
        columns, counts, sizes = map(np.concatenate, zip(*self._waiting, strict=True))
        starts = np.append(0, np.cumsum(sizes)).astype(np.int32)
        added = csr_array((counts, columns, starts), shape=(len(sizes), len(self.columns))).tocsc()
        self._waiting.clear()
        self._recent = _stacked(self._recent, added)
        if self._recent.nnz > _MERGE_AT:
            self._main = _stacked(self._main, self._recent)
            self._recent = csc_array((0, 0), dtype=np.uint8)

    def arrays(self) -> Arrays:
        whole = _stacked(self._main, self._recent) if self._recent.shape[0] else self._main
        terms = np.frombuffer(" ".join(self.columns).encode(), dtype=np.uint8)
        return {"terms": terms, "counts": whole.data, "holders": whole.indices, "starts": whole.indptr}

    def restore(self, arrays: Arrays, rows: int) -> None:
        terms = arrays["terms"].tobytes().decode().split()
        self.columns = defaultdict(count(len(terms)).__next__, zip(terms, count()))
        self._main = csc_array(
            (arrays["counts"], arrays["holders"], arrays["starts"]), shape=(rows, len(terms))
        )

    def terms_starting_with(self, letter: str) -> list[str]:
        if self._sorted < len(self.columns):
            for term in islice(self.columns, self._sorted, None):
                self._by_letter[term[0]].append(term)
            self._sorted = len(self.columns)
        return self._by_letter[letter].copy()

    def of(self, term: str) -> tuple[Integers, Integers]:
        """The rows that hold the term, ascending, and its count in each."""
        column = self.columns.get(term, len(self.columns))
        rows, counts = _column(self._main, column)
        late_rows, late_counts = _column(self._recent, column)
        if not len(late_rows):
            return rows, counts
        return np.concatenate([rows, late_rows + self._main.shape[0]]), np.concatenate([counts, late_counts])


def _column(matrix: csc_array, column: int) -> tuple[Integers, Integers]:
    span = slice(*matrix.indptr[column : column + 2]) if column < matrix.shape[1] else slice(0)
    return matrix.indices[span], matrix.data[span]


def _stacked(upper: csc_array, lower: csc_array) -> csc_array:
    if not upper.shape[0]:
        return lower
    shape = (upper.shape[0] + lower.shape[0], lower.shape[1])
    upper = upper.copy()
    upper.resize(shape)
    return upper + csc_array(
        (lower.data, lower.indices + (shape[0] - lower.shape[0]), lower.indptr), shape=shape
    )
