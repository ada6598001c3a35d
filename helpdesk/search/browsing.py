"""Finding cases without a whole question: by category and tag, by popularity, and while typing."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime

from helpdesk import indexing
from helpdesk.cases import Case, Content, Scope
from helpdesk.context import Context
from helpdesk.fields import Audience
from helpdesk.search import pipeline
from helpdesk.search.methods import DEFAULT
from helpdesk.store import browsing, cases, wordings
from helpdesk.text.cleaning import clean
from helpdesk.text.english.wordnet import wordnet
from helpdesk.text.words import fold, terms

PAGE = 30
_POPULAR, _SUGGESTED = 6, 5
_SUGGESTED_FROM = 0.42  # relevance; lower offers titles for any letters
_TYPED_CHARACTERS = 200  # anything longer is pasted, and wants a whole answer
_UNFINISHED = re.compile(r"[^\W\d]{3,}$")


class Browsing:
    def __init__(self, context: Context) -> None:
        self._context, self._database = context, context.database
        self._counted: tuple[int, dict[str, int]] = (-1, {})

    def categories(self) -> dict[str, int]:
        """With their numbers of public cases, by name. Of two spellings, the commoner stands for both."""
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for name, count in self._counts().items():
            spellings[name.casefold()][name] = count
        return {own.most_common(1)[0][0]: own.total() for key, own in sorted(spellings.items()) if key}

    def count(self, category: str = "", tag: str = "") -> int:
        if (among := self._tagged(category, tag)) is not None:
            return len(among)
        return sum(
            count for name, count in self._counts().items() if not category or _is_named(name, category)
        )

    def listed(self, category: str = "", tag: str = "", offset: int = 0) -> list[Case]:
        """A page of public cases: approved answers first, and then the newest."""
        spellings = [name for name in self._counts() if _is_named(name, category)] if category else None
        with self._database.read() as connection:
            ids = browsing.window(connection, spellings, self._tagged(category, tag), offset, PAGE)
            found = {case.id: case for case in cases.findable(connection, Audience.EVERYONE, ids)}
        return [found[case_id] for case_id in ids if case_id in found]

    def most_helpful(self) -> list[Case]:
        """Approved answers, by customers' votes and agents' confirmations; and then by the cases that they stand for."""
        indexing.catch_up(self._context, Audience.EVERYONE)
        curation = self._context.curation
        with self._database.read() as connection:
            merit = Counter({id_: yes - no for id_, (yes, no) in browsing.votes(connection).items()})
            for case_id, count in wordings.most_confirmed(connection).items():
                merit[curation.shown_as.get(case_id, case_id)] += count
            covered = Counter(curation.shown_as.values())
            ids = sorted(
                browsing.offered_ids(connection, "approved"),
                key=lambda id_: (-merit[id_], -covered[id_], -id_),
            )
            found = cases.get(connection, ids[:_POPULAR])
        return [found[case_id] for case_id in ids[:_POPULAR] if case_id in found]

    def suggestions(self, typed: str, category: str = "", tag: str = "") -> list[Case]:
        """Public cases for a question whose last word may be unfinished."""
        if not 0 < len(typed.strip()) <= _TYPED_CHARACTERS:
            return []
        indexing.catch_up(self._context, Audience.EVERYONE)
        text = _UNFINISHED.sub(lambda word: self._finished(word[0]), typed)
        _, matches = pipeline.find(self._context, text, DEFAULT, Scope(clean(category), clean(tag)))
        close = sorted(
            (m for m in matches if m.relevance >= _SUGGESTED_FROM), key=lambda match: -round(match.fit)
        )
        titled: dict[str, Case] = {}
        for match in close:
            titled.setdefault(match.case.headline.casefold(), match.case)
        return list(titled.values())[:_SUGGESTED]

    def count_offered(self, offer: str) -> int:
        """To search engines: `offer` is approved, all or none."""
        with self._database.read() as connection:
            return len(browsing.offered_ids(connection, offer))

    def offered(self, offer: str, offset: int, size: int) -> Iterator[tuple[int, str, datetime]]:
        """The id, the headline and the last change of each."""
        with self._database.read() as connection:
            rows = browsing.headlines(
                connection, browsing.offered_ids(connection, offer)[offset : offset + size]
            )
        return ((id_, title or Content(question=start).headline, at) for id_, title, start, at in rows)

    def _finished(self, word: str) -> str:
        """The commonest term of the public cases that starts like this, unless it is a word already."""
        index, start = self._context.index_for[Audience.EVERYONE], fold(word)
        own = index.frequencies(terms(word)).sum()
        longer = [
            term for term in index.terms_starting_with(start[0]) if term.startswith(start) and term.isalpha()
        ]
        counts = index.frequencies(longer)
        is_a_word = not terms(word) or (own and wordnet().has(start))
        return longer[counts.argmax()] if counts.max(initial=0) > own and not is_a_word else word

    def _counts(self) -> dict[str, int]:
        indexing.catch_up(self._context, Audience.EVERYONE)
        if (position := self._context.position) != self._counted[0]:
            with self._database.read() as connection:
                self._counted = (position, browsing.categories(connection))
        return self._counted[1]

    def _tagged(self, category: str, tag: str) -> list[int] | None:
        indexing.catch_up(self._context, Audience.EVERYONE)
        ids = indexing.ids_within(self._context, Scope(clean(category), clean(tag))) if tag else None
        return (
            None
            if ids is None
            else [id_ for id_ in ids.tolist() if id_ not in self._context.curation.shown_as]
        )


def _is_named(name: str, wanted: str) -> bool:
    return name.casefold() == clean(wanted).casefold()
