"""Summaries of any set of documents."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from helpdesk.algorithms.arrays import TINY, Floats
from helpdesk.answers import Passage
from helpdesk.search.summaries.choosing import Limit, best_that_fit, in_reading_order, paper_scores
from helpdesk.search.summaries.quotable import ComparedPassages, QuotablePassage
from helpdesk.search.weights import Weights
from helpdesk.text.analysis import AnalysedPassage, analyse_passages, parse_passages, parse_texts
from helpdesk.text.english.cues import ABOUT_THE_WRITER
from helpdesk.text.english.vocabulary import STOP_WORDS
from helpdesk.text.models import Models
from helpdesk.text.parsed import ParsedText
from helpdesk.text.passages import PassageSpan, passage_spans
from helpdesk.text.sentences import sentences
from helpdesk.text.words import terms

_REPEAT = 0.85  # a passage this much like a chosen one is left out; lower also drops new details
_SHORTLIST = 500  # passages that are parsed and compared; comparing all is quadratic
_MOST_WANTED, _WORDS_A_PASSAGE = 1_000, 10  # from these, a long summary gets a longer shortlist
_QUESTION_CHARACTERS = 1_000  # that are parsed

# Log-odds that a passage belongs in the summary. Those of content trade against those of form.
_CENTRAL = 0.7  # for the paper's score, and for another document's agreement
_CAUSE = 0.6  # beside 1 for a fix
_ON_TOPIC = 2  # for closeness to the question
_QUESTION_WORDS = 4  # for holding all of the question's words; it only decides the shortlist
_COMMON_PAIRS = 0.3  # for word pairs that other passages use
_LATE, _LONG_DOCUMENT, _DEPENDENT = 0.6, 0.3, 0.4  # against these
_WORDY, _WORDS_OFFSET = 0.6, 5  # against length, under a word limit
_LOG_FLOOR = 0.02  # keeps the log of a zero finite; higher flattens the differences between low scores
_OFF_TOPIC, _TOPIC_SLOPE = 0.05, 4  # a passage a quarter as close as the closest counts as wholly on topic


class _Located(NamedTuple):
    document: int
    position: int
    span: PassageSpan


def by_paper_score(
    documents: Sequence[str], question: str, limit: Limit, models: Models, weights: Weights
) -> list[Passage]:
    if not (every := _passages(documents)):
        return []
    listed = [every[row] for row in _shortlist(every, _common_pairs(every), question, limit)]
    parsed = parse_passages([passage.span for passage in listed], models)
    items = _quotable(listed, parsed, np.zeros((len(listed), 0), np.int8))
    passages = ComparedPassages.by_roles(items, _parsed(question, models))
    return _summary(passages, paper_scores(passages), limit)


def by_usefulness(
    documents: Sequence[str], question: str, limit: Limit, models: Models, weights: Weights
) -> list[Passage]:
    """The paper's score, with the odds that a passage's content and form give."""
    if not (every := _passages(documents)):
        return []
    every = [passage for passage in every if not passage.span.filler] or every
    by_form = _odds_by_form(every, limit) + _COMMON_PAIRS * _common_pairs(every)
    rows = _shortlist(every, by_form, question, limit)
    listed = [every[row] for row in rows]
    items = _quotable(listed, *analyse_passages([passage.span for passage in listed], models))
    vector = models.encoder.encode(question) if question else np.zeros(models.encoder.dimensions, np.float32)
    passages = ComparedPassages.by_meaning(items, _parsed(question, models), vector, weights)
    scores = _odds_by_content(passages) + by_form[rows]
    if question:  # a passage on another subject is of no use, however good
        closeness = passages.to_query / (passages.to_query.max() + TINY)
        scores += _ON_TOPIC * np.log(np.minimum(_OFF_TOPIC + _TOPIC_SLOPE * closeness, 1))
    return _summary(passages, scores, limit)


def _passages(documents: Sequence[str]) -> list[_Located]:
    return [
        _Located(document, position, span)
        for document, text in enumerate(documents)
        for position, span in enumerate(passage_spans(text))
    ]


def _parsed(question: str, models: Models) -> ParsedText:
    return parse_texts([sentences(question[:_QUESTION_CHARACTERS])], models)[0]


def _quotable(
    listed: list[_Located], analysed: list[AnalysedPassage], vectors: np.ndarray
) -> list[QuotablePassage]:
    return [
        QuotablePassage(document, position, span.text, own, vector)
        for (document, position, span), own, vector in zip(listed, analysed, vectors, strict=True)
    ]


def _summary(passages: ComparedPassages, scores: Floats, limit: Limit) -> list[Passage]:
    rows = in_reading_order(passages, best_that_fit(passages, scores, limit, _REPEAT))
    chosen = (passages.items[row] for row in rows)
    return [Passage(item.text, item.analysed.start, item.analysed.end, item.document) for item in chosen]


def _odds_by_content(passages: ComparedPassages) -> Floats:
    """(passages,): from the paper's score, another document's agreement, and stating a fix or a cause."""
    sources = np.array([item.document for item in passages.items])
    agreement = (passages.similarity * (sources != sources[:, None])).max(axis=1)
    useful = np.array([item.analysed.fix + _CAUSE * item.analysed.cause for item in passages.items])
    return _CENTRAL * (np.log(paper_scores(passages) + _LOG_FLOOR) + agreement) + useful


def _odds_by_form(every: list[_Located], limit: Limit) -> Floats:
    """(passages,): highest for one that is early, in a short document, self-contained, and not about the writer."""
    sizes = Counter(passage.document for passage in every)
    wordy = _WORDY if np.isfinite(limit.words) else 0
    return -np.array(
        [
            _LATE * np.log1p(position)
            + _LONG_DOCUMENT * np.log(sizes[document])
            + _DEPENDENT * (span.dangling + span.text.startswith(ABOUT_THE_WRITER))
            + wordy * np.log(_WORDS_OFFSET + len(span.text.split()))
            for document, position, span in every
        ]
    )


def _common_pairs(every: list[_Located]) -> Floats:
    """(passages,): the log of how often the other passages use each one's word pairs."""
    pairs = [set(pairwise(re.findall(r"\w+", passage.span.text.lower()))) for passage in every]
    holders = Counter(pair for own in pairs for pair in own if not STOP_WORDS.issuperset(pair))
    shared = [sum(holders.get(pair, 1) - 1 for pair in own) / (len(own) + 2) for own in pairs]
    return np.log(_LOG_FLOOR + np.array(shared) / len(every))


def _shortlist(every: list[_Located], odds: Floats, question: str, limit: Limit) -> list[int]:
    asked = set(terms(question))
    on_topic = [len(asked.intersection(terms(passage.span.text))) / max(len(asked), 1) for passage in every]
    wanted = int(min(limit.sentences, limit.words / _WORDS_A_PASSAGE, _MOST_WANTED))
    best = np.argsort(-(odds + _QUESTION_WORDS * np.array(on_topic)), kind="stable")
    return sorted(best[: max(_SHORTLIST, 2 * wanted)].tolist())
