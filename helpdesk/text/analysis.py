"""Everything that is worked out from a case's text, once, when the case is written."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpdesk.algorithms.arrays import quantize, unit
from helpdesk.cases import Content
from helpdesk.text.english.cues import PRONOUN
from helpdesk.text.messages import problem_text
from helpdesk.text.models import Models
from helpdesk.text.parsed import ParsedText
from helpdesk.text.passages import PassageSpan, passage_spans
from helpdesk.text.sentences import sentences
from helpdesk.text.words import terms

VERSION = 2  # raise it when this package's output changes: stored analyses are then redone

# How much of a case is analysed. More takes longer to import, and reaches further into long texts.
_QUESTION_CHARACTERS = 8_000
_HEADLINE_WORDS, _HEADLINE_SENTENCES = 20, 2
_MOST_PASSAGES = 80
_PARSED_SENTENCES, _ENCODED_CHARACTERS = 5, 400  # of one passage

_TITLE_SHARE = 0.375  # of the title's vector in the case's; more suits short questions, less suits long ones
# The worth and the chance that one passage needs; lower lets in more chatter.
_HAS_FIX, _INSTRUCTS = 0.35, 0.5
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
    usable: bool  # neither filler nor dangling
    fix: float  # the chance that it says what to do
    cause: float  # the chance that it explains
    parsed: ParsedText

    @property
    def worth(self) -> float:
        """How likely it is to help a customer."""
        return (self.fix + _CAUSE_WORTH * self.cause) if self.usable else 0


@dataclass(frozen=True)
class Analysis:
    vector: NDArray[np.int8]  # (dimensions,)
    problem: ParsedText
    passages: list[AnalysedPassage]  # of the answer
    passage_vectors: NDArray[np.int8]  # (passages, dimensions)

    @property
    def instructs(self) -> bool:
        return any(passage.usable and passage.fix >= _INSTRUCTS for passage in self.passages)

    @property
    def has_fix(self) -> bool:
        return any(passage.worth >= _HAS_FIX for passage in self.passages)


NO_ANALYSIS = Analysis(np.zeros(0, np.int8), ParsedText([], [], []), [], np.zeros((0, 0), np.int8))


def fingerprint(models: Models) -> str:
    """Analyses with different fingerprints are never used together."""
    return f"{VERSION}-{models.encoder.fingerprint}"


def analyse(cases: Sequence[Content], models: Models) -> list[Analysis]:
    problems = [problem_text(case.question[:_QUESTION_CHARACTERS]) for case in cases]
    headlines, wholes = [], []
    for case, problem in zip(cases, problems, strict=True):
        headlines.append(case.title or " ".join(problem.split()[:_HEADLINE_WORDS]))
        wholes.append("\n".join(dict.fromkeys(filter(None, (case.title, problem, case.answer)))))
    spans = [_answer_spans(case) for case in cases]
    with models.encoder.encoding_in_background([*wholes, *headlines]) as vectors:
        passages, passage_vectors = analyse_passages([span for own in spans for span in own], models)
        parsed = parse_texts([sentences(headline)[:_HEADLINE_SENTENCES] for headline in headlines], models)
    blended = quantize(unit(vectors[: len(cases)] + _TITLE_SHARE * vectors[len(cases) :]))
    bounds = pairwise(accumulate(map(len, spans), initial=0))
    return [
        Analysis(
            vector,
            problem,
            [_if_bare_fact(case, own) for own in passages[first:last]],
            passage_vectors[first:last],
        )
        for case, vector, problem, (first, last) in zip(cases, blended, parsed, bounds, strict=True)
    ]


def parse_texts(texts: Sequence[list[str]], models: Models) -> list[ParsedText]:
    """One result for each list of sentences."""
    lists = [text[:_PARSED_SENTENCES] for text in texts]
    parsed = iter(models.parser.parse([sentence for text in lists for sentence in text]))
    return [ParsedText.joined(list(islice(parsed, len(text)))) for text in lists]


def parse_passages(spans: Sequence[PassageSpan], models: Models) -> list[AnalysedPassage]:
    return [
        AnalysedPassage(
            span.start, span.end, span.length, not (span.filler or span.dangling), 0.0, 0.0, parsed
        )
        for span, parsed in zip(spans, parse_texts([span.sentences for span in spans], models), strict=True)
    ]


def analyse_passages(
    spans: Sequence[PassageSpan], models: Models
) -> tuple[list[AnalysedPassage], NDArray[np.int8]]:
    """The passages with their parses and chances, and their vectors."""
    texts = ["" if span.filler else span.text[:_ENCODED_CHARACTERS] for span in spans]
    with models.encoder.encoding_in_background(texts) as vectors:
        passages = parse_passages(spans, models)
    for at, span in enumerate(spans):
        if not span.filler:
            chances = models.passage_classifier.chances(vectors[at])
            fix = chances["fix"] * (_WITH_CUE if span.instructs else _WITHOUT_CUE)
            total = 1 - chances["fix"] + fix
            passages[at] = passages[at]._replace(
                fix=round(fix / total, 2), cause=round(chances["cause"] / total, 2)
            )
    return passages, quantize(vectors)


def _answer_spans(case: Content) -> list[PassageSpan]:
    """Replies often quote the customer, and a quoted "try again later" is no fix."""
    asked = set(terms(f"{case.title} {case.question}"))

    def restates(span: PassageSpan) -> bool:
        own = set(terms(" ".join(span.sentences)))
        return len(own) >= _RESTATED_TERMS and len(own - asked) < _NEW_SHARE * len(own)

    spans = passage_spans(case.answer)[:_MOST_PASSAGES]
    return [replace(span, filler=span.filler or restates(span)) for span in spans]


def _if_bare_fact(case: Content, passage: AnalysedPassage) -> AnalysedPassage:
    """A whole answer such as "Port 993 with SSL." explains, though the classifier has too little to go on."""
    is_whole = passage.end - passage.start == len(case.answer) <= _BARE_FACT_CHARACTERS
    if not (is_whole and passage.usable) or PRONOUN.search(case.answer):
        return passage
    return passage._replace(cause=max(passage.cause, round(_BARE_FACT_CAUSE * (1 - passage.fix), 2)))
