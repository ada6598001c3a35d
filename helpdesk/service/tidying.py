"""Keeping the base tidy: duplicates, synonyms, and cases that are due for review."""

import re
import time
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from helpdesk.algorithms.neighbours import close_pairs
from helpdesk.answers import Group
from helpdesk.cases import Case, Content, Status
from helpdesk.errors import InvalidInput
from helpdesk.service import merging
from helpdesk.service.base import Base
from helpdesk.store import cases, changes, features, listing, questions, synonyms
from helpdesk.store.database import now
from helpdesk.text.cleaning import clean
from helpdesk.text.words import fold, terms

_DUPLICATE = 0.86
_SLOW_FROM, _KEPT_SECONDS = 10_000, 300  # in a base this large, a search for duplicates is reused that long
_UNHELPFUL_VOTES = 3
_COMPARED = (Status.DRAFT, Status.PUBLISHED)


class _Search(NamedTuple):
    position: int
    good_until: float
    pairs: list[tuple[int, int]]


class Tidying:
    def __init__(self, base: Base) -> None:
        self._base, self._database = base, base.database
        self._search = _Search(-1, 0, [])

    def duplicates(self, limit: int = 20) -> list[tuple[Case, Case]]:
        """Likely duplicates among drafts and published cases, most alike first."""
        with self._database.read() as connection:
            position = changes.latest(connection)
            if position != self._search.position and time.monotonic() > self._search.good_until:
                ids, vectors = features.vectors(connection, self._base.model, _COMPARED)
                cosines = close_pairs(vectors, _DUPLICATE)
                pairs = [
                    (int(ids[a]), int(ids[b])) for a, b in sorted(cosines, key=lambda pair: -cosines[pair])
                ]
                self._search = _Search(
                    position, time.monotonic() + _KEPT_SECONDS * (len(ids) >= _SLOW_FROM), pairs
                )
            judged = listing.distinct(connection)
            found = []
            for pair in (pair for pair in self._search.pairs if pair not in judged):
                both = [
                    case
                    for _, case in sorted(cases.get(connection, pair).items())
                    if case.status in _COMPARED
                ]
                found += [(both[0], both[1])] if len(both) == 2 else []
                if len(found) == limit:
                    break
        return found

    def keep_apart(self, one: int, other: int) -> None:
        with self._database.write() as connection:
            listing.mark_distinct(
                connection, *sorted(cases.one(connection, case_id).id for case_id in (one, other))
            )

    def merge(self, duplicate_id: int, kept_id: int, author: str = "") -> None:
        """The duplicate's wording, confirmations and links all lead to the kept case from now on."""
        merging.merge(self._base, duplicate_id, kept_id, author)

    def unmerge(self, case_id: int, author: str = "") -> None:
        merging.unmerge(self._base, case_id, author)

    def synonyms(self) -> dict[int, list[str]]:
        with self._database.read() as connection:
            return synonyms.every(connection)

    def add_synonyms(self, line: str) -> None:
        """`line` lists names that mean the same, as in "TB = Thunderbird"."""
        names = (" ".join(part.split()).strip("\"'“”") for part in re.split(r"[=,;\n]", clean(line)))
        words = list({fold(name): name for name in names if name}.values())
        if not 2 <= len(words) <= 20 or any(len(word) > 100 for word in words):
            raise InvalidInput(
                "Give 2 to 20 short names with = between them, as in: TB = Thunderbird", "words"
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

    def remove_synonyms(self, set_id: int) -> None:
        with self._database.write() as connection:
            synonyms.remove(connection, set_id)

    def due_for_review(self) -> dict[int, int]:
        """Case ids with their unhelpful votes: the often unhelpful first, then the old with none."""
        cutoff = now().date() - timedelta(days=self._base.settings.review_after_days)
        with self._database.read() as connection:
            unhelpful = questions.unhelpful(connection, _UNHELPFUL_VOTES)
            return unhelpful | {
                id_: unhelpful.get(id_, 0) for id_ in listing.unreviewed_since(connection, cutoff)
            }

    def mark_reviewed(self, case_id: int) -> None:
        with self._database.write() as connection:
            cases.mark_reviewed(connection, cases.one(connection, case_id).id)


def one_case_from(group: Group, links: Sequence[str]) -> tuple[Content, str]:
    """The content and notes of a draft that sums up a group. `links` are its cases' addresses."""
    first = group.cases[0]
    answer = "\n\n".join(passage.text for passage in group.summary) or first.answer
    sources = "\n".join(f"- {case.headline}: {link}" for case, link in zip(group.cases, links, strict=True))
    content = Content(
        title=group.label,
        question=first.question,
        answer=answer,
        category=first.category,
        created=now().date(),
    )
    return content, f"Sources:\n{sources}"
