"""The team's own synonyms. They act on the question, so a new one needs no re-indexing."""

import re
from collections.abc import Sequence

from helpdesk.text.english.frequencies import probability
from helpdesk.text.words import fold, terms


class Synonyms:
    def __init__(self, sets: Sequence[Sequence[str]]) -> None:
        self._sets = {fold(name): names for names in sets for name in names}
        longest_first = sorted(self._sets, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})s?(?![^\W\d])")

    def pairs(self, text: str) -> list[tuple[str, str]]:
        """Each term of a name in the text, with the most telling term of each of its synonyms."""
        found = self._pattern.findall(fold(text)) if self._sets else []
        return [
            (term, other)
            for name in dict.fromkeys(found)
            for other in dict.fromkeys(min(terms(synonym), key=probability) for synonym in self._sets[name])
            if other not in terms(name)
            for term in terms(name)
        ]

    def expanded(self, text: str) -> str:
        """The text with each name followed by its synonyms, for the encoder, which knows no in-house names."""

        def with_others(name: re.Match[str]) -> str:
            others = sorted((fold(other) for other in self._sets[name[1]] if fold(other) != name[1]), key=len)
            return f"{name[0]} ({others[-1]})"

        return self._pattern.sub(with_others, fold(text)) if self._sets else text

    def without(self, text: str) -> str:
        return self._pattern.sub(" ", fold(text)) if self._sets else text
