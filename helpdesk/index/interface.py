"""What every index can do, and what it hands to a ranker: about a hundred candidates, and the base's statistics."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from helpdesk.algorithms import mixture
from helpdesk.algorithms.arrays import Floats, Integers, dot_products, largest, quantize, unit
from helpdesk.text.english.frequencies import probability

NEAREST_WORDINGS = 40  # each can add a candidate; further ones are too far to matter
NEAREST_SECTIONS = 20  # likewise
_CENTRING = 0.5  # of the mean vector; all of it would also take off what marks the base's own subject
_STEADY_FROM = 20  # the mean of fewer cases says more about them than about the base


@dataclass(frozen=True)
class Statistics:
    cases: int
    postings: int
    total_length: int
    vector_sum: Floats  # of the unit vectors

    @property
    def mean_length(self) -> float:
        return max(self.total_length, 1) / max(self.cases, 1)

    @property
    def centre(self) -> Floats:
        """What all cases have in common. Subtracting it leaves what tells them apart."""
        return (_CENTRING * self.vector_sum / (self.cases + _STEADY_FROM)).astype(np.float32)

    def as_query(self, vector: Floats | None) -> NDArray[np.int8] | None:
        """A question's vector, as an index searches with it."""
        return None if vector is None else quantize(unit(vector - self.centre))

    def centred(self, vectors: Floats) -> Floats:
        """Of length 1 again. A zero vector, as of a case that waits for its analysis, stays zero."""
        return unit(vectors - self.centre) * vectors.any(axis=-1, keepdims=True)

    def general(self, terms: Sequence[str], cases_with_term: Integers) -> Floats:
        return mixture.general_model(
            cases_with_term, self.postings, np.array([probability(t) for t in terms])
        )


class Wordings(NamedTuple):
    """Confirmed and pinned questions, and merged cases, each of which finds its case."""

    case_ids: Integers
    confirmed: NDArray[np.bool_]
    vectors: NDArray[np.int8]
    ids: Integers  # ascending with time

    def within(self, case_ids: Integers | None) -> "Wordings":
        if case_ids is None:
            return self
        return Wordings._make(array[np.isin(self.case_ids, case_ids)] for array in self)


class Sections(NamedTuple):
    """The further vectors of long cases."""

    owners: Integers  # (sections,): the rows of their cases, ascending
    vectors: NDArray[np.int8]  # (sections, dimensions)

    @classmethod
    def decoded(cls, stored: Sequence[bytes | None], dimensions: int) -> "Sections":
        """From what is stored for each row."""
        owners = np.repeat(np.arange(len(stored)), [len(own or b"") // dimensions for own in stored])
        return cls(
            owners, np.frombuffer(b"".join(filter(None, stored)), dtype=np.int8).reshape(-1, dimensions)
        )

    def of(self, rows: Integers) -> "Sections":
        """Those of these rows, which are numbered anew in this order."""
        first, last = self.owners.searchsorted(rows), self.owners.searchsorted(rows, "right")
        sizes = last - first
        picked = np.arange(sizes.sum()) + np.repeat(first - (np.cumsum(sizes) - sizes), sizes)
        return Sections(np.repeat(np.arange(len(rows)), sizes), self.vectors[picked])


@dataclass(frozen=True)
class Candidates:
    ids: Integers  # (n,), ascending
    vectors: Floats  # (n, d); zero for a case that still waits for its analysis
    sections: Sections  # of the long ones
    counts: Integers  # (n, terms)
    lengths: Floats  # (n,)
    confirmations: Integers  # (n,)
    wordings: Wordings  # the nearest ones; their cases are all among the candidates
    statistics: Statistics

    def best(
        self, weights: Floats, general: Floats, query: NDArray[np.int8] | None, size: int
    ) -> "Candidates":
        """Those that `Index.candidates` asks for, out of too many. weights and general: (terms,)."""
        mean_length = self.statistics.mean_length
        scores = mixture.term_evidence(self.counts, general, mean_length) @ weights
        matched = np.flatnonzero(scores > 0)
        scores += mixture.length_penalty(self.lengths, mean_length)
        keep = np.isin(self.ids, self.wordings.case_ids)
        keep[matched[largest(scores[matched], size, self.ids[matched])]] = True
        if query is not None:
            owners = self.sections.owners
            keep[largest(self.vectors @ query, size, self.ids)] = True
            keep[owners[largest(dot_products(self.sections.vectors, query), NEAREST_SECTIONS, owners)]] = True
        return self.of(np.flatnonzero(keep))

    def of(self, rows: Integers) -> "Candidates":
        return replace(
            self,
            ids=self.ids[rows],
            vectors=self.vectors[rows],
            sections=self.sections.of(rows),
            counts=self.counts[rows],
            lengths=self.lengths[rows],
            confirmations=self.confirmations[rows],
        )


class Index(Protocol):
    """Holds the published cases of an audience. Making one loads no model and reads nothing."""

    def catch_up(self) -> int:
        """Before a question: takes in what any process has committed, and returns the log's position.

        An index that is slow to update may stay behind after a bulk change.
        """

    def is_behind(self) -> bool: ...

    def catch_up_fully(self) -> None:
        """After a bulk change, and in a worker: does the work that `catch_up` leaves."""

    def rebuild(self) -> None:
        """Drops what it holds, to be filled from the store again."""

    def forget_removed(self) -> None:
        """Leaves no word of a removed case in anything that it has stored."""

    def statistics(self) -> Statistics: ...

    def frequencies(self, terms: Sequence[str]) -> Integers:
        """How many cases hold each term."""

    def terms_starting_with(self, letter: str) -> Sequence[str]:
        """For mending typos. It may hold terms that no case has any more."""

    def candidates(
        self, terms: Sequence[str], weights: Floats, vector: Floats | None, size: int, among: Integers | None
    ) -> Candidates:
        """The `size` cases that best explain the terms, and the `size` nearest to the vector.

        With them come the cases of the nearest sections and wordings.
        `among` holds the ids to choose from, or is None for all.
        """
