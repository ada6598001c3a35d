"""A matrix of vectors that grows cheaply."""

import numpy as np
from numpy.typing import NDArray

_GROWTH = 1.25  # when it is full; more wastes memory, less copies more often


class GrowingVectors:
    def __init__(self, vectors: NDArray[np.int8]) -> None:
        self._room, self._used = vectors, len(vectors)

    @property
    def rows(self) -> NDArray[np.int8]:
        return self._room[: self._used]

    def append(self, vectors: NDArray[np.int8]) -> None:
        last = self._used + len(vectors)
        if last > len(self._room):
            self._room = np.pad(self.rows, ((0, int(last * _GROWTH) - self._used), (0, 0)))
        self._room[self._used : last], self._used = vectors, last
