"""Reads a question: drops what is not the problem, mends typos, and finds its terms, roles and vector."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from helpdesk import indexing
from helpdesk.algorithms.arrays import Floats, Integers, unit
from helpdesk.answers import MAX_QUESTION
from helpdesk.cases import EVERYTHING, Scope
from helpdesk.context import Context
from helpdesk.errors import InvalidInput
from helpdesk.index.interface import Index, Statistics
from helpdesk.search import spelling
from helpdesk.text.cleaning import clean, for_encoder
from helpdesk.text.counts import cited_numbers
from helpdesk.text.english.frequencies import probability
from helpdesk.text.languages.detection import foreign_language
from helpdesk.text.messages import problem_text
from helpdesk.text.models import has_languages
from helpdesk.text.parsed import UNPARSED, ParsedQuestion, ParsedText
from helpdesk.text.sentences import sentences
from helpdesk.text.subjects import PRODUCT, Subject
from helpdesk.text.words import TOKEN, fold, is_exact, terms

PARSED_SENTENCES = 2  # the problem is nearly always stated by then, and each more costs a millisecond
# About what the encoder reads; a longer question is cut down to its most typical sentences.
_MOST_CHARACTERS = 1_000
# A sentence stays if it is this typical, beside the most typical one; higher drops real details.
_ON_TOPIC = 0.2
_LENGTH_OFFSET = 3  # terms added to each sentence's count, so that one typical word does not win alone
_MOST_TERMS = 64  # each term costs a pass over its postings, and further ones hardly change the order
_FEW_TERMS = 3  # with so few, a case that misspells one would be missed, so misspellings are searched too
_COMMON_SHARE, _COMMON_CASES = 0.05, 10  # lower also takes a popular add-on for the team's own product

_CARRIED_SHARE = 0.6  # of a foreign question's own vector, beside that of its English words

_NO_VECTOR: Floats = np.zeros(0)
_NO_CASES = Statistics(0, 0, 0, np.zeros(0))


def _unparsed() -> ParsedQuestion:
    return ParsedQuestion(UNPARSED, [])


@dataclass(frozen=True)
class Query:
    """A question as the stages need it. A reader fills in what its method uses."""

    question: str  # as it was asked
    scope: Scope = EVERYTHING
    text: str = ""  # the problem alone, with typos mended
    corrections: dict[str, str] = field(default_factory=dict)  # misspelt word -> how it was read
    language: str = ""  # if it is not English
    terms: list[str] = field(default_factory=list)
    weights: Floats = field(default_factory=lambda: np.zeros(0))  # (terms,): the request model; sums to 1
    frequencies: Integers = field(default_factory=lambda: np.zeros(0, int))  # (terms,): cases with each term
    # A term's position, and a synonym or misspelling.
    aliases: list[tuple[int, str]] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)  # terms for the case numbers that it cites
    length: int = 0  # in terms, with repeats
    statistics: Statistics = _NO_CASES
    cases_with: Callable[[Sequence[str]], Integers] = lambda terms: np.zeros(len(terms), int)  # for any terms
    vector: Floats = field(default_factory=lambda: np.zeros(0))  # (dimensions,)
    parse: Callable[[], ParsedQuestion] = _unparsed  # waits for the parser, which runs beside the ranking

    @property
    def parsed(self) -> ParsedText:
        return self.parse().parsed

    @property
    def is_translated(self) -> bool:
        return bool(self.language) and has_languages()

    @property
    def term_weights(self) -> dict[str, float]:
        return dict(zip(self.terms, self.weights.tolist(), strict=True))

    def is_common(self, subject: Subject) -> bool:
        """Whether so many cases name it that it sets none apart, as with the team's own product."""
        most = max(_COMMON_CASES, _COMMON_SHARE * self.statistics.cases)
        return (
            subject.kind == PRODUCT and self.cases_with(terms(subject.written)).min(initial=most + 1) > most
        )

    def typed_words(self) -> dict[str, str]:
        """For each term, the word that it came from."""
        return {term: word.strip(".,;:!?()\"'") for word in self.text.split() for term in terms(word)}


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


def verbatim(question: str, context: Context, scope: Scope = EVERYTHING) -> Query:
    return Query(question, scope)


def with_vector(question: str, context: Context, scope: Scope = EVERYTHING) -> Query:
    query = without_vector(question, context, scope)
    text = for_encoder(context.synonyms.expanded(query.text))
    vector = context.models.encoder.encode(text)
    if len(query.vector):  # carried over from another language
        vector = unit((1 - _CARRIED_SHARE) * vector * bool(query.terms) + _CARRIED_SHARE * query.vector)
    return replace(query, vector=vector)


def without_vector(question: str, context: Context, scope: Scope = EVERYTHING) -> Query:
    indexing.catch_up(context, scope.audience)
    index, synonyms = context.index_for[scope.audience], context.synonyms
    problem = problem_text(question)
    text = typed = _shortened(problem, index)
    checked = synonyms.without(typed)
    corrections = spelling.corrections(checked, index)
    if corrections:
        text = TOKEN.sub(lambda word: corrections.get(fold(word[0]), word[0]), text)
    language = foreign_language(
        checked, synonyms.without(text) if corrections else checked, index.frequencies
    )
    vector = _NO_VECTOR
    if language:
        text, corrections = typed, {}  # its words are no typos
        if bridge := context.models.bridge:
            text, vector = bridge.carry(problem, index.frequencies, index.statistics().postings)
    counts = Counter(terms(" ".join([text, *corrections])))
    kept = _most_informative(counts, index)
    weights = np.array([counts[term] for term in kept], dtype=float)

    aliases = []
    if len(kept) <= _FEW_TERMS:
        aliases += [
            (at, other) for at, term in enumerate(kept) for other in spelling.misspellings(term, index)
        ]
    aliases += [(kept.index(term), other) for term, other in synonyms.pairs(text) if term in kept]
    frequencies = index.frequencies(kept + [alias for _, alias in aliases])
    np.add.at(frequencies, np.array([at for at, _ in aliases], dtype=int), frequencies[len(kept) :])

    # Words that were carried over one by one have no grammar to parse.
    opening = [] if len(vector) else sentences(text[:_MOST_CHARACTERS])[:PARSED_SENTENCES]
    return Query(
        question=question,
        scope=scope,
        text=text,
        language=language,
        vector=vector,
        corrections=corrections,
        terms=kept,
        weights=weights / max(weights.sum(), 1),
        frequencies=frequencies[: len(kept)],
        aliases=aliases,
        numbers=cited_numbers(text),
        length=counts.total(),
        statistics=index.statistics(),
        cases_with=index.frequencies,
        parse=context.models.parser.start_on_question(opening).result,
    )


def _shortened(text: str, index: Index) -> str:
    """Of a long mail, the opening and the sentences whose words are most typical of the base."""
    if len(text) <= _MOST_CHARACTERS:
        return text
    distinct = list(dict.fromkeys(sentences(text)))
    bags = [set(terms(sentence)) for sentence in distinct]
    every = sorted(set().union(*bags))
    in_base = index.statistics().general(every, index.frequencies(every))
    typical = {
        term: max(0, np.log(share / probability(term))) + is_exact(term)
        for term, share in zip(every, in_base, strict=True)
    }
    scores = [sum(typical[term] for term in sorted(bag)) / (_LENGTH_OFFSET + len(bag)) ** 0.5 for bag in bags]
    best = sorted(range(len(distinct)), key=lambda at: (at > 0, -scores[at]))
    fitting = int(np.searchsorted(np.cumsum([len(distinct[at]) for at in best]), _MOST_CHARACTERS)) + 1
    on_topic = [at for at in best[:fitting] if at == 0 or scores[at] >= _ON_TOPIC * max(scores)]
    return "\n".join(distinct[at] for at in sorted(on_topic))


def _most_informative(counts: Counter[str], index: Index) -> list[str]:
    """Codes first, then the terms that are rarest in English."""
    if len(counts) <= _MOST_TERMS:
        return list(counts)
    known = [term for term, cases in zip(counts, index.frequencies(list(counts)), strict=True) if cases]
    known.sort(key=lambda term: (not is_exact(term), counts[term] * np.log(probability(term))))
    return known[:_MOST_TERMS]
