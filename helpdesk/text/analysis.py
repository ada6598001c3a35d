"""Everything that is worked out from a case's text, once, when the case is written."""

import textwrap
from collections.abc import Sequence, Sized
from dataclasses import dataclass, replace
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpdesk.algorithms.arrays import quantize, unit
from helpdesk.cases import Content
from helpdesk.pictures import as_words
from helpdesk.text import subjects
from helpdesk.text.english.cues import PRONOUN
from helpdesk.text.messages import problem_text
from helpdesk.text.models import Models
from helpdesk.text.parsed import UNPARSED, ParsedText
from helpdesk.text.passages import PassageSpan, passage_spans
from helpdesk.text.sentences import sentences
from helpdesk.text.subjects import Detail, Subject
from helpdesk.text.words import terms

VERSION = 3  # raise it when this package's output changes: stored analyses are then redone

# How much of a case is analysed. More takes longer to import, and reaches further into long texts.
_QUESTION_CHARACTERS = 8_000
_HEADLINE_WORDS, _HEADLINE_SENTENCES = 20, 2
_MOST_PASSAGES, _MOST_SECTIONS = 400, 60
PARSED_PASSAGES = 5  # the first ones, which are all that `paper` quotes
_PARSED_SENTENCES, _ENCODED_CHARACTERS = 5, 400  # of one passage

# The encoder reads about this many characters. What lies beyond gets vectors of its own, one for each section.
# Smaller sections find a detail more surely, and make the index larger and slower.
_ENCODER_READS, _SECTION_CHARACTERS = 1_000, 700

_TITLE_SHARE = 0.375  # of the title's vector in the case's; more suits short questions, less suits long ones
_CAUSE_WORTH = 0.7  # beside 1 for a fix; higher shows more explanations in place of steps
_WITH_CUE, _WITHOUT_CUE = 6, 0.6  # an imperative or a phrase of advice multiplies the odds of a fix
_BARE_FACT_CHARACTERS, _BARE_FACT_CAUSE = 120, 0.7  # longer answers give the classifier enough to go on
# A passage of at least this many terms restates the question if fewer than this share are new. More drops real fixes.
_RESTATED_TERMS, _NEW_SHARE = 4, 0.1


class AnalysedPassage(NamedTuple):
    """Both chances are zero for filler, and for a passage that was only parsed."""

    start: int
    end: int
    length: int  # in sentences
    filler: bool  # a courtesy, a request for details, or the customer's own words
    dangling: bool  # it leans on the passage before it
    fix: float  # the chance that it says what to do
    cause: float  # the chance that it explains
    parsed: ParsedText

    @property
    def worth(self) -> float:
        """How likely it is to help a customer."""
        return self.fix + _CAUSE_WORTH * self.cause


class Ties(NamedTuple):
    """What a case is tied to."""

    in_problem: list[Subject]
    in_reply: list[Subject]
    details: list[tuple[Detail, str]]  # of the reply


@dataclass(frozen=True)
class Analysis:
    vector: NDArray[np.int8]  # (dimensions,)
    sections: NDArray[np.int8]  # (sections, dimensions): of the text that `vector` does not reach
    problem: ParsedText
    reply_vector: NDArray[np.int8]  # (dimensions,)
    passages: list[AnalysedPassage]  # of the answer
    passage_vectors: NDArray[np.int8]  # (passages, dimensions)
    ties: Ties


_NO_VECTOR, _NO_VECTORS = np.zeros(0, np.int8), np.zeros((0, 0), np.int8)
NO_ANALYSIS = Analysis(_NO_VECTOR, _NO_VECTORS, UNPARSED, _NO_VECTOR, [], _NO_VECTORS, Ties([], [], []))


def fingerprint(models: Models) -> str:
    """Analyses with different fingerprints are never used together."""
    return f"{VERSION}-{models.encoder.fingerprint}"


def analyse(cases: Sequence[Content], models: Models) -> list[Analysis]:
    problems = [problem_text(case.question[:_QUESTION_CHARACTERS]) for case in cases]
    headlines = [
        case.title or " ".join(text.split()[:_HEADLINE_WORDS])
        for case, text in zip(cases, problems, strict=True)
    ]
    spans = [_answer_spans(case) for case in cases]
    # For each case: its whole text, its headline, its reply, and then its sections.
    texts = []
    for case, problem, headline in zip(cases, problems, headlines, strict=True):
        whole = "\n".join(dict.fromkeys(filter(None, (case.title, problem, as_words(case.answer)))))
        texts.append(
            [
                whole,
                headline,
                as_words(case.answer),
                *(f"{headline}\n{text}" for text in _later_sections(whole)),
            ]
        )
    with models.encoder.encoding_in_background([text for own in texts for text in own]) as vectors:
        to_parse = [
            span.sentences if at < PARSED_PASSAGES else [] for own in spans for at, span in enumerate(own)
        ]
        passages, passage_vectors = analyse_passages(
            [span for own in spans for span in own], models, to_parse
        )
        parsed = parse_texts([sentences(headline)[:_HEADLINE_SENTENCES] for headline in headlines], models)
        ties = [
            Ties(
                subjects.named(f"{case.title}\n{problem}"),
                subjects.named(case.answer),
                subjects.details(case.answer),
            )
            for case, problem in zip(cases, problems, strict=True)
        ]
    return [
        Analysis(
            vector=quantize(unit(vectors[own][0] + _TITLE_SHARE * vectors[own][1])),
            sections=quantize(vectors[own][3:]),
            problem=parsed[at],
            reply_vector=quantize(vectors[own][2]),
            passages=[_if_bare_fact(cases[at], passage) for passage in passages[own_passages]],
            passage_vectors=passage_vectors[own_passages],
            ties=ties[at],
        )
        for at, (own, own_passages) in enumerate(zip(_slices(texts), _slices(spans), strict=True))
    ]


def parse_texts(texts: Sequence[list[str]], models: Models) -> list[ParsedText]:
    """One result for each list of sentences."""
    lists = [text[:_PARSED_SENTENCES] for text in texts]
    parsed = iter(models.parser.parse([sentence for text in lists for sentence in text]))
    return [ParsedText.joined(list(islice(parsed, len(text)))) for text in lists]


def parse_passages(
    spans: Sequence[PassageSpan], models: Models, to_parse: Sequence[list[str]] | None = None
) -> list[AnalysedPassage]:
    """`to_parse` holds the sentences to parse for each; by default, all its own."""
    parsed = parse_texts(to_parse or [span.sentences for span in spans], models)
    return [
        AnalysedPassage(span.start, span.end, span.length, span.filler, span.dangling, 0.0, 0.0, own)
        for span, own in zip(spans, parsed, strict=True)
    ]


def analyse_passages(
    spans: Sequence[PassageSpan], models: Models, to_parse: Sequence[list[str]] | None = None
) -> tuple[list[AnalysedPassage], NDArray[np.int8]]:
    """The passages with their parses and chances, and their vectors."""
    texts = ["" if span.filler else as_words(span.text)[:_ENCODED_CHARACTERS] for span in spans]
    with models.encoder.encoding_in_background(texts) as vectors:
        passages = parse_passages(spans, models, to_parse)
    for at, span in enumerate(spans):
        if not span.filler:
            chances = models.passage_classifier.chances(vectors[at])
            fix = chances["fix"] * (_WITH_CUE if span.instructs else _WITHOUT_CUE)
            total = 1 - chances["fix"] + fix
            passages[at] = passages[at]._replace(
                fix=round(fix / total, 2), cause=round(chances["cause"] / total, 2)
            )
    return passages, quantize(vectors)


def _slices(lists: Sequence[Sized]) -> list[slice]:
    """Where each list stands once they are all joined."""
    return [slice(*bounds) for bounds in pairwise(accumulate(map(len, lists), initial=0))]


def _later_sections(text: str) -> list[str]:
    """The text that the encoder does not reach, in runs of whole passages as far as those are short enough."""
    sections: list[str] = []
    for span in (
        passage_spans(text[: _MOST_SECTIONS * _SECTION_CHARACTERS]) if len(text) > _ENCODER_READS else ()
    ):
        if span.end <= _ENCODER_READS or span.filler:
            continue
        for part in textwrap.wrap(span.text, _SECTION_CHARACTERS):
            if sections and len(sections[-1]) + len(part) <= _SECTION_CHARACTERS and not span.has_heading:
                sections[-1] += " " + part
            else:
                sections.append(part)
    return sections[:_MOST_SECTIONS]


def _answer_spans(case: Content) -> list[PassageSpan]:
    """Replies often quote the customer, and a quoted "try again later" is no fix.

    Where that would leave nothing, it is the question that repeats the answer, as in some exports of articles.
    """
    asked = set(terms(f"{case.title} {case.question}"))

    def restates(span: PassageSpan) -> bool:
        own = set(terms(" ".join(span.sentences)))
        return len(own) >= _RESTATED_TERMS and len(own - asked) < _NEW_SHARE * len(own)

    spans = passage_spans(case.answer)[:_MOST_PASSAGES]
    marked = [replace(span, filler=span.filler or restates(span)) for span in spans]
    return spans if all(span.filler for span in marked) else marked


def _if_bare_fact(case: Content, passage: AnalysedPassage) -> AnalysedPassage:
    """A whole answer such as "Port 993 with SSL." explains, though the classifier has too little to go on."""
    is_whole = passage.end - passage.start == len(case.answer) <= _BARE_FACT_CHARACTERS
    if not is_whole or passage.filler or passage.dangling or PRONOUN.search(case.answer):
        return passage
    return passage._replace(cause=max(passage.cause, round(_BARE_FACT_CAUSE * (1 - passage.fix), 2)))
