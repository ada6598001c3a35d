"""The passages that a summary may quote, and how alike they are."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from helpdesk.algorithms.arrays import Floats, unit
from helpdesk.text import similarity
from helpdesk.text.analysis import Excerpt
from helpdesk.text.statements import Statement


class Candidate(NamedTuple):
    document: int
    position: int  # among the passages of its document
    text: str
    excerpt: Excerpt
    vector: NDArray[np.int8]


@dataclass(frozen=True)
class Candidates:
    items: Sequence[Candidate]
    similarity: Floats  # (n, n)
    to_request: Floats  # (n,)

    @classmethod
    def compared(cls, items: Sequence[Candidate], request: Statement, vector: Floats | None) -> Self:
        """By the paper's SLSS alone when the request has no vector."""
        statements = [request, *(item.excerpt.statement for item in items)]
        if vector is None:
            matrix = similarity.paper(statements)
        else:
            vectors = np.array([vector, *(item.vector for item in items)], dtype=np.float32)
            matrix = similarity.semantic(statements, unit(vectors))
        return cls(items, matrix[1:, 1:], matrix[0, 1:])

    def only(self, rows: Sequence[int]) -> Self:
        return type(self)(
            [self.items[row] for row in rows], self.similarity[rows][:, rows], self.to_request[rows]
        )
