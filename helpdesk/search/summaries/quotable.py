"""The passages that a summary may quote, and how alike they are."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from helpdesk.algorithms.arrays import Floats, unit
from helpdesk.search import similarity
from helpdesk.search.ranking.matches import Match
from helpdesk.search.weights import Weights
from helpdesk.text.analysis import AnalysedPassage
from helpdesk.text.parsed import ParsedText


class QuotablePassage(NamedTuple):
    document: int  # its source's position among the documents, or among the cases
    position: int  # among the passages of its source
    text: str
    analysed: AnalysedPassage
    vector: NDArray[np.int8]


def quotable(document: int, match: Match, position: int) -> QuotablePassage:
    passage, vector = match.analysis.passages[position], match.analysis.passage_vectors[position]
    return QuotablePassage(
        document, position, match.case.answer[passage.start : passage.end], passage, vector
    )


@dataclass(frozen=True)
class ComparedPassages:
    items: Sequence[QuotablePassage]
    similarity: Floats  # (passages, passages)
    to_query: Floats  # (passages,)

    @classmethod
    def by_roles(cls, items: Sequence[QuotablePassage], query: ParsedText) -> Self:
        matrix = similarity.paper_slss([query, *(item.analysed.parsed for item in items)])
        return cls(items, matrix[1:, 1:], matrix[0, 1:])

    @classmethod
    def by_meaning(
        cls, items: Sequence[QuotablePassage], query: ParsedText, vector: Floats, weights: Weights
    ) -> Self:
        vectors = unit(np.array([vector, *(item.vector for item in items)], dtype=np.float32))
        matrix = similarity.by_meaning([query, *(item.analysed.parsed for item in items)], vectors, weights)
        return cls(items, matrix[1:, 1:], matrix[0, 1:])

    def only(self, rows: list[int]) -> Self:
        return type(self)(
            [self.items[row] for row in rows], self.similarity[rows][:, rows], self.to_query[rows]
        )

    def of_documents(self, documents: list[int]) -> Self:
        """The passages of these sources, which are numbered anew in this order."""
        own = self.only([row for row, item in enumerate(self.items) if item.document in documents])
        items = [item._replace(document=documents.index(item.document)) for item in own.items]
        return type(self)(items, own.similarity, own.to_query)

    def support(self, least: float) -> list[int]:
        """For each passage, how many sources have one that is at least this much like it."""
        documents = np.array([item.document for item in self.items])
        return [len(set(documents[alike].tolist())) for alike in self.similarity >= least]


NO_PASSAGES = ComparedPassages([], np.zeros((0, 0)), np.zeros(0))
