"""Everything that is worked out from a case's text, once, when the case is written."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from helpdesk.algorithms.arrays import quantize, unit
from helpdesk.text.cleaning import gist
from helpdesk.text.models import Models
from helpdesk.text.passages import Cut, cut
from helpdesk.text.sentences import sentences
from helpdesk.text.statements import Statement

VERSION = 1  # raise it when this package's output changes: stored analyses are then redone
HELPFUL = 0.45
_CAUSE_WORTH = 0.7
_TITLE_SHARE = 0.375
_MAX_PASSAGES = 80
_MAX_PARSED = 8  # sentences of one passage

_In = TypeVar("_In")
_Out = TypeVar("_Out")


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
    def has_fix(self) -> bool:
        return any(excerpt.worth >= HELPFUL for excerpt in self.excerpts)


def fingerprint(models: Models) -> str:
    """Analyses with different fingerprints are never used together."""
    return f"{VERSION}-{models.encoder.fingerprint}"


def analyse(title: str, question: str, answer: str, models: Models) -> Analysis:
    question = gist(question[:8000])
    headline = title or " ".join(question.split()[:20])
    whole = "\n".join(dict.fromkeys(filter(None, (title, question, answer))))
    encode = models.encoder.encode
    vector = encode(whole)
    if headline != whole:
        vector = unit(vector + _TITLE_SHARE * encode(headline))
    cuts = cut(answer)[:_MAX_PASSAGES]
    problem, *parsed = statements([sentences(headline)[:2], *(c.sentences for c in cuts)], models)
    excerpts, vectors = weigh(answer, cuts, parsed, models)
    return Analysis(quantize(vector), problem, excerpts, vectors)


def statements(texts: Sequence[list[str]], models: Models) -> list[Statement]:
    """One statement for each list of sentences."""
    lists = [text[:_MAX_PARSED] for text in texts]
    parsed = iter(models.parser.statements([sentence for text in lists for sentence in text]))
    return [Statement.joined(list(islice(parsed, len(text)))) for text in lists]


def weigh(
    text: str, cuts: Sequence[Cut], parsed: Sequence[Statement], models: Models | None
) -> tuple[list[Excerpt], NDArray[np.int8]]:
    """Excerpts and their vectors. Without `models`, as for the paper's method, nothing is encoded."""
    vectors = np.zeros((len(cuts), models.encoder.dimensions if models else 0), dtype=np.float32)
    excerpts = []
    for at, (piece, statement) in enumerate(zip(cuts, parsed, strict=True)):
        fix = cause = 0.0
        if models and not piece.filler:
            vectors[at] = models.encoder.encode(text[piece.start : piece.end])
            kinds = models.kinds.of(vectors[at])
            fix, cause = _with_wording(kinds, piece.instructs)
        usable = not (piece.filler or piece.dangling)
        excerpts.append(Excerpt(piece.start, piece.end, piece.length, usable, fix, cause, statement))
    return excerpts, quantize(vectors)


def _with_wording(kinds: dict[str, float], instructs: bool) -> tuple[float, float]:
    """An imperative or a phrase of advice raises the odds of a fix; its absence lowers them."""
    fix = kinds["fix"] * (6 if instructs else 0.6)
    total = 1 - kinds["fix"] + fix
    return round(fix / total, 2), round(kinds["cause"] / total, 2)


def on_all_cores(work: Callable[[_In], _Out], items: Sequence[_In]) -> list[_Out]:
    """Threads suffice: the encoder, which takes most of the time, releases the interpreter's lock."""
    if len(items) < 4:
        return [work(item) for item in items]
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1), ThreadPoolExecutor(min(8, (os.cpu_count() or 1) + 1)) as threads:
        return list(threads.map(work, items))
