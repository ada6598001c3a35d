"""A question, made ready for ranking."""

from collections import Counter
from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np

from helpdesk.algorithms.arrays import Floats, Integers
from helpdesk.answers import MAX_QUESTION
from helpdesk.errors import InvalidInput
from helpdesk.index.pool import Index
from helpdesk.ranking import spelling
from helpdesk.ranking.synonyms import Synonyms
from helpdesk.text.cleaning import clean, for_encoder, gist
from helpdesk.text.counts import cited_numbers
from helpdesk.text.english import probability
from helpdesk.text.models import Models
from helpdesk.text.sentences import sentences
from helpdesk.text.statements import ParsedQuestion, Statement
from helpdesk.text.words import TOKEN, fold, is_exact, terms

_PARSED_SENTENCES = 2
_FOCUS = 1_000  # characters
_MOST_TERMS = 64
_TERSE = 3  # so few terms that a case which misspells one of them would be missed


@dataclass(frozen=True)
class Request:
    text: str  # the gist, with typos mended
    corrections: dict[str, str]
    terms: list[str]
    weights: Floats  # the request model: sums to 1
    frequencies: Integers  # how many cases hold each term
    aliases: list[tuple[int, str]]  # a term's position, and its synonym or its misspelling in the base
    numbers: list[str]  # terms for the case numbers that it cites
    length: int  # in terms
    base_size: int
    vector: Floats | None  # None for the paper's method
    parsed: Future[ParsedQuestion]

    @property
    def statement(self) -> Statement:
        return self.parsed.result().statement


def checked_question(text: str) -> str:
    if not isinstance(text, str):
        raise InvalidInput("The question must be text.", "question")
    if len(text) > MAX_QUESTION:
        raise InvalidInput(
            f"The question has {len(text):,} characters; the limit is {MAX_QUESTION:,}. "
            "Keep the part that describes the problem.",
            "question",
        )
    return clean(text)


def understand(question: str, index: Index, models: Models, synonyms: Synonyms, *, encode: bool) -> Request:
    text = _focused(gist(question), index)
    corrections = spelling.corrections(synonyms.without(text), index)
    if corrections:
        text = TOKEN.sub(lambda word: corrections.get(fold(word[0]), word[0]), text)
    counts = Counter(terms(" ".join([text, *corrections])))
    kept = _most_telling(counts, index)
    weights = np.array([counts[term] for term in kept], dtype=float)
    terse = kept if len(kept) <= _TERSE else []
    aliases = [(at, slip) for at, term in enumerate(terse) for slip in spelling.slips(term, index)]
    aliases += [(kept.index(term), other) for term, other in synonyms.pairs(text) if term in kept]
    frequencies = index.frequencies(kept + [alias for _, alias in aliases])
    np.add.at(frequencies, np.array([at for at, _ in aliases], dtype=int), frequencies[len(kept) :])
    spelt_out = synonyms.spelt_out(text)
    return Request(
        text=text,
        corrections=corrections,
        terms=kept,
        weights=weights / max(weights.sum(), 1),
        frequencies=frequencies[: len(kept)],
        aliases=aliases,
        numbers=cited_numbers(text),
        length=counts.total(),
        base_size=index.statistics().cases,
        parsed=models.parser.start_on_question(sentences(text[:1000])[:_PARSED_SENTENCES]),
        vector=models.encoder.encode(for_encoder(spelt_out)) if encode else None,
    )


def _focused(text: str, index: Index) -> str:
    """The encoder reads only so much. Of a long mail, this keeps the opening and the sentences most like the base."""
    if len(text) <= _FOCUS:
        return text
    parts = list(dict.fromkeys(sentences(text)))
    bags = [set(terms(part)) for part in parts]
    every = sorted(set().union(*bags))
    general = index.statistics().general(every, index.frequencies(every))
    typical = {
        t: max(0, np.log(share / probability(t))) + is_exact(t)
        for t, share in zip(every, general, strict=True)
    }
    worth = [sum(typical[term] for term in sorted(bag)) / (3 + len(bag)) ** 0.5 for bag in bags]
    best = [0, *sorted(range(1, len(parts)), key=lambda at: -worth[at])][: len(parts)]
    room = int(np.searchsorted(np.cumsum([len(parts[at]) for at in best]), _FOCUS)) + 1
    on_topic = [at for at in best[:room] if at == 0 or worth[at] >= 0.2 * max(worth)]
    return "\n".join(parts[at] for at in sorted(on_topic))


def _most_telling(counts: Counter[str], index: Index) -> list[str]:
    if len(counts) <= _MOST_TERMS:
        return list(counts)
    known = [term for term, held in zip(counts, index.frequencies(list(counts)), strict=True) if held]
    return sorted(known, key=lambda term: (not is_exact(term), counts[term] * np.log(probability(term))))[
        :_MOST_TERMS
    ]
