"""The agents' view: the customers' index together with that of the agents-only cases.

One index with a filter would be less code, but its word counts and spelling would tell customers what it hides.
"""

from collections.abc import Sequence

import numpy as np

from helpdesk.algorithms.arrays import Floats, Integers
from helpdesk.index.interface import Candidates, Index, Sections, Statistics, Wordings


class JoinedIndex:
    def __init__(self, *parts: Index) -> None:
        self._parts = parts

    def catch_up(self) -> int:
        return min([part.catch_up() for part in self._parts])

    def is_behind(self) -> bool:
        return any(part.is_behind() for part in self._parts)

    def catch_up_fully(self) -> None:
        for part in self._parts:
            part.catch_up_fully()

    def rebuild(self) -> None:
        for part in self._parts:
            part.rebuild()

    def forget_removed(self) -> None:
        for part in self._parts:
            part.forget_removed()

    def statistics(self) -> Statistics:
        every = [part.statistics() for part in self._parts]
        return Statistics(
            sum(own.cases for own in every),
            sum(own.postings for own in every),
            sum(own.total_length for own in every),
            np.sum([own.vector_sum for own in every], axis=0),
        )

    def frequencies(self, terms: Sequence[str]) -> Integers:
        return np.sum([part.frequencies(terms) for part in self._filled()], axis=0)

    def terms_starting_with(self, letter: str) -> Sequence[str]:
        return list(
            dict.fromkeys(term for part in self._filled() for term in part.terms_starting_with(letter))
        )

    def candidates(
        self, terms: Sequence[str], weights: Floats, vector: Floats | None, size: int, among: Integers | None
    ) -> Candidates:
        found = [part.candidates(terms, weights, vector, size, among) for part in self._filled()]
        if len(found) == 1:
            return found[0]
        statistics = self.statistics()
        general = statistics.general(terms, self.frequencies(terms))
        return _together(found, statistics).best(weights, general, statistics.as_query(vector), size)

    def _filled(self) -> Sequence[Index]:
        return [part for part in self._parts if part.statistics().cases] or self._parts[:1]


def _together(found: list[Candidates], statistics: Statistics) -> Candidates:
    starts = np.cumsum([0, *(len(own.ids) for own in found)])
    every = Candidates(
        ids=np.concatenate([own.ids for own in found]),
        vectors=np.concatenate([own.vectors for own in found]),
        sections=Sections(
            np.concatenate([own.sections.owners + start for own, start in zip(found, starts, strict=False)]),
            np.concatenate([own.sections.vectors for own in found]),
        ),
        counts=np.concatenate([own.counts for own in found]),
        lengths=np.concatenate([own.lengths for own in found]),
        confirmations=np.concatenate([own.confirmations for own in found]),
        wordings=Wordings._make(map(np.concatenate, zip(*(own.wordings for own in found), strict=True))),
        statistics=statistics,
    )
    # For a moment, a case that changes its audience can be in both parts.
    return every.of(np.unique(every.ids, return_index=True)[1])
