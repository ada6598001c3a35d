"""The team's sets of synonyms, as agents keep them."""

import re

from helpdesk.context import Context
from helpdesk.errors import InvalidInput
from helpdesk.store import synonyms
from helpdesk.text.cleaning import clean
from helpdesk.text.words import fold, terms

_MOST_NAMES, _LONGEST_NAME = 20, 100


class SynonymSets:
    def __init__(self, context: Context) -> None:
        self._database = context.database

    def every(self) -> dict[int, list[str]]:
        with self._database.read() as connection:
            return synonyms.every(connection)

    def add(self, line: str) -> None:
        """`line` lists names that mean the same, as in "TB = Thunderbird"."""
        names = (" ".join(part.split()).strip("\"'“”") for part in re.split(r"[=,;\n]", clean(line)))
        words = list({fold(name): name for name in names if name}.values())
        if not 2 <= len(words) <= _MOST_NAMES or any(len(word) > _LONGEST_NAME for word in words):
            raise InvalidInput(
                f"Give 2 to {_MOST_NAMES} short names with = between them, as in: TB = Thunderbird", "words"
            )
        if common := [word for word in words if not terms(word)]:
            raise InvalidInput(f"“{common[0]}” is too common a word to be searched for.", "words")
        with self._database.write() as connection:
            taken = {fold(word) for known in synonyms.every(connection).values() for word in known}
            if twice := [word for word in words if fold(word) in taken]:
                raise InvalidInput(
                    f"“{twice[0]}” is in another set. Remove that, and add one with all names.", "words"
                )
            synonyms.add(connection, words)

    def remove(self, set_id: int) -> None:
        with self._database.write() as connection:
            synonyms.remove(connection, set_id)
