"""Everything that is worked out from a case's text, once, when the case is written."""

import re
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpdesk.algorithms.arrays import quantize, unit
from helpdesk.cases import Content
from helpdesk.text.cleaning import gist
from helpdesk.text.models import Models
from helpdesk.text.passages import Cut, cut
from helpdesk.text.sentences import sentences
from helpdesk.text.statements import Statement
from helpdesk.text.words import terms

VERSION = 1  # raise it when this package's output changes: stored analyses are then redone
_HAS_FIX = 0.35
_CAUSE_WORTH = 0.7
_TITLE_SHARE = 0.375
_MAX_PASSAGES = 80
_MAX_PARSED = 5  # sentences of one passage
_ENCODED = 400  # characters of one passage


class Excerpt(NamedTuple):
    """A passage as analysed. Both chances are zero for filler and where no encoder was used."""

    start: int
    end: int
    length: int  # in sentences
    usable: bool  # neither filler nor dangling
    fix: float  # the chance that it says what to do
    cause: float  # the chance that it explains
    statement: Statement

    @property
    def worth(self) -> float:
        """How likely it is to help a customer."""
        return (self.fix + _CAUSE_WORTH * self.cause) * self.usable


@dataclass(frozen=True)
class Analysis:
    vector: NDArray[np.int8]
    problem: Statement
    excerpts: list[Excerpt]  # of the answer
    excerpt_vectors: NDArray[np.int8]

    @property
    def instructs(self) -> bool:
        return any(excerpt.usable and excerpt.fix >= 0.5 for excerpt in self.excerpts)

    @property
    def has_fix(self) -> bool:
        return any(excerpt.worth >= _HAS_FIX for excerpt in self.excerpts)


def fingerprint(models: Models) -> str:
    """Analyses with different fingerprints are never used together."""
    return f"{VERSION}-{models.encoder.fingerprint}"


def analyse(cases: Sequence[Content], models: Models) -> list[Analysis]:
    problems = [gist(case.question[:8000]) for case in cases]
    headlines = [
        case.title or " ".join(text.split()[:20]) for case, text in zip(cases, problems, strict=True)
    ]
    wholes = [
        "\n".join(dict.fromkeys(filter(None, (c.title, text, c.answer))))
        for c, text in zip(cases, problems, strict=True)
    ]
    cuts = [_answer_cuts(case) for case in cases]
    with models.encoder.working_on([*wholes, *headlines]) as vectors:
        read = weigh([case.answer for case in cases], cuts, models, encode=True)
        stated = statements([sentences(headline)[:2] for headline in headlines], models)
    blended = quantize(unit(vectors[: len(cases)] + _TITLE_SHARE * vectors[len(cases) :]))
    return [
        Analysis(vector, problem, *own) for vector, problem, own in zip(blended, stated, read, strict=True)
    ]


def statements(texts: Sequence[list[str]], models: Models) -> list[Statement]:
    """One statement for each list of sentences."""
    lists = [text[:_MAX_PARSED] for text in texts]
    parsed = iter(models.parser.statements([sentence for text in lists for sentence in text]))
    return [Statement.joined(list(islice(parsed, len(text)))) for text in lists]


def weigh(
    texts: Sequence[str], cuts: Sequence[Sequence[Cut]], models: Models, *, encode: bool
) -> list[tuple[list[Excerpt], NDArray[np.int8]]]:
    """Each text's excerpts and their vectors. The paper's method needs no vectors."""
    every = [(text, piece) for text, own in zip(texts, cuts, strict=True) for piece in own]
    wording = ["" if piece.filler else text[piece.start : piece.end][:_ENCODED] for text, piece in every]
    with (
        models.encoder.working_on(wording)
        if encode
        else nullcontext(np.zeros((len(every), 1), np.float32)) as vectors
    ):
        parsed = statements([piece.sentences for _, piece in every], models)
    excerpts = []
    for (text, piece), statement, vector in zip(every, parsed, vectors, strict=True):
        fix, cause = (
            _with_wording(models.kinds.of(vector), piece.instructs)
            if encode and not piece.filler
            else (0.0, 0.0)
        )
        if encode and not piece.filler and _is_bare_fact(text, piece):
            cause = max(cause, round(0.7 * (1 - fix), 2))
        usable = not (piece.filler or piece.dangling)
        excerpts.append(Excerpt(piece.start, piece.end, piece.length, usable, fix, cause, statement))
    bounds = pairwise(accumulate(map(len, cuts), initial=0))
    return [(excerpts[first:last], quantize(vectors[first:last])) for first, last in bounds]


def _answer_cuts(case: Content) -> list[Cut]:
    """Replies often quote the customer, and a quoted "try again later" is no fix."""
    asked = set(terms(f"{case.title} {case.question}"))

    def restates(piece: Cut) -> bool:
        own = set(terms(" ".join(piece.sentences)))
        return len(own) >= 4 and len(own - asked) < 0.1 * len(own)

    return [
        replace(piece, filler=piece.filler or restates(piece)) for piece in cut(case.answer)[:_MAX_PASSAGES]
    ]


def _is_bare_fact(text: str, piece: Cut) -> bool:
    """A whole answer such as "Port 993 with SSL." gives the classifier too little to go on."""
    whole = piece.end - piece.start == len(text) <= 120
    return whole and not re.search(r"\b(?:I|my|me|you|your|it|that|this|same)\b", text, re.I)


def _with_wording(kinds: dict[str, float], instructs: bool) -> tuple[float, float]:
    """An imperative or a phrase of advice raises the odds of a fix; its absence lowers them."""
    fix = kinds["fix"] * (6 if instructs else 0.6)
    total = 1 - kinds["fix"] + fix
    return round(fix / total, 2), round(kinds["cause"] / total, 2)
