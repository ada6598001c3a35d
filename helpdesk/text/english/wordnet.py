"""WordNet's relations between lemmas, from the compact table that `helpdesk wordnet` writes."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from helpdesk.resources import DATA

TABLE = DATA / "wordnet.npz"
_SURE_FORMS = 2  # of `_base_forms`; the others also fit typos
_WELL_LINKED = 60  # relations; with more, a word is an ordinary one, and lower would count famous names too


class Relation(IntEnum):
    """Closer relations have higher values. The distant ones hold only in a rare sense of a word."""

    NONE = 0
    DISTANT = 1  # a hypernym, hyponym, meronym or holonym
    DISTANT_SYNONYM = 2
    PART = 3  # meronym or holonym
    KIND = 4  # hypernym or hyponym
    ANTONYM = 5
    DERIVED = 6  # "install" and "installation"
    SYNONYM = 7
    SAME = 8


class WordNet:
    def __init__(self, table: Path) -> None:
        with np.load(table) as arrays:
            self._lemmas: list[str] = arrays["lemmas"].tobytes().decode().split("\n")
            self._starts = arrays["starts"]
            self._others = arrays["others"]
            self._relations = arrays["relations"]
        self._numbers = {lemma: number for number, lemma in enumerate(self._lemmas)}

    def relations(self, lemmas: Sequence[str]) -> NDArray[np.uint8]:
        """The symmetric matrix of `Relation`s between distinct lemmas."""
        matrix = np.zeros((len(lemmas), len(lemmas)), dtype=np.uint8)
        numbers = np.array([self._numbers.get(lemma, -1) for lemma in lemmas], dtype=np.int64)
        known = np.flatnonzero(numbers >= 0)
        place = np.full(len(self._lemmas), -1, dtype=np.int32)
        place[numbers[known]] = known
        starts = self._starts[numbers[known]]
        counts = self._starts[numbers[known] + 1] - starts
        edges = np.arange(counts.sum()) + np.repeat(starts - (np.cumsum(counts) - counts), counts)
        columns = place[self._others[edges]]
        present = columns >= 0
        matrix[np.repeat(known, counts)[present], columns[present]] = self._relations[edges[present]]
        np.fill_diagonal(matrix, Relation.SAME)
        return matrix

    def has(self, word: str) -> bool:
        return any(form in self._numbers for form in _base_forms(word)[:_SURE_FORMS])

    def is_common_word(self, word: str) -> bool:
        """WordNet lists famous people too, but links them to few words and derives none from them."""

        numbers = (self._numbers[form] for form in _base_forms(word) if form in self._numbers)
        edges = (self._relations[self._starts[number] : self._starts[number + 1]] for number in numbers)
        return any(
            len(own) > _WELL_LINKED or not {Relation.DERIVED, Relation.ANTONYM}.isdisjoint(own.tolist())
            for own in edges
        )

    def antonyms(self, lemma: str) -> list[str]:
        if (number := self._numbers.get(lemma)) is None:
            return []
        edges = slice(self._starts[number], self._starts[number + 1])
        opposed = self._others[edges][self._relations[edges] == Relation.ANTONYM.value]
        return [self._lemmas[other] for other in opposed.tolist()]


def _base_forms(word: str) -> tuple[str, ...]:
    """The word, and what it may be without its ending."""
    if not word.endswith(("s", "ed", "ing", "ly")):
        return (word,)
    return word, word[:-1], word[:-2], word[:-3], word[:-3] + "e"


@cache
def wordnet() -> WordNet:
    return WordNet(TABLE)
