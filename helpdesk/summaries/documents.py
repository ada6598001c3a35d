"""Summaries of any set of documents."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from helpdesk.algorithms.arrays import Floats
from helpdesk.answers import Passage
from helpdesk.summaries import rutgers
from helpdesk.summaries.candidates import Candidate, Candidates
from helpdesk.summaries.selection import Limit, in_reading_order, paper_scores, select
from helpdesk.text.analysis import statements, weigh
from helpdesk.text.models import Models
from helpdesk.text.passages import Cut, cut
from helpdesk.text.sentences import sentences
from helpdesk.text.words import STOP_WORDS, terms

Summarizer = Callable[[Sequence[str], str, Limit, Models], list[Passage]]

REPEAT = 0.85
_SHORTLIST = 500  # passages that are parsed and compared; comparing all is quadratic


class _Stretch(NamedTuple):
    document: int
    position: int
    text: str
    cut: Cut


def _by_score(
    documents: Sequence[str], question: str, limit: Limit, models: Models, semantic: bool
) -> list[Passage]:
    every = [
        _Stretch(number, at, text[piece.start : piece.end], piece)
        for number, text in enumerate(documents)
        for at, piece in enumerate(cut(text))
    ]
    if semantic:
        every = [stretch for stretch in every if not stretch.cut.filler] or every
    if not every:
        return []
    echo = _echo(every)
    prior = _prior(every, limit) + 0.3 * echo if semantic else echo
    rows = _shortlist(every, prior, question, limit)
    listed = [every[row] for row in rows]
    read = weigh([documents[s.document] for s in listed], [[s.cut] for s in listed], models, encode=semantic)
    items = [
        Candidate(s.document, s.position, s.text, ex[0], vec[0])
        for s, (ex, vec) in zip(listed, read, strict=True)
    ]
    vector = models.encoder.encode(question) * bool(question) if semantic else None
    candidates = Candidates.compared(items, statements([sentences(question[:1000])], models)[0], vector)
    scores = paper_scores(candidates)
    if semantic:
        scores = _odds(candidates, scores, bool(question)) + prior[rows]
    chosen = [items[row] for row in in_reading_order(candidates, select(candidates, scores, limit, REPEAT))]
    return [Passage(item.text, item.excerpt.start, item.excerpt.end, item.document) for item in chosen]


def _odds(candidates: Candidates, paper: Floats, asked: bool) -> Floats:
    """Log-odds from content: the paper's score, stating a fix or a cause, and another document's agreement."""
    sources = np.array([item.document for item in candidates.items])
    agreement = (candidates.similarity * (sources != sources[:, None])).max(axis=1)
    useful = np.array([item.excerpt.fix + 0.6 * item.excerpt.cause for item in candidates.items])
    # A passage on another subject is of no use, however good.
    on_topic = np.minimum(0.05 + 4 * candidates.to_request / (candidates.to_request.max() + 1e-9), 1)
    return 0.7 * (np.log(paper + 0.02) + agreement) + useful + 2 * asked * np.log(on_topic)


def _prior(every: list[_Stretch], limit: Limit) -> Floats:
    """Log-odds from form alone: early, in a short document, self-contained, and not about the writer."""
    sizes = Counter(stretch.document for stretch in every)
    cost = 0.6 * np.isfinite(limit.words)  # under a word limit, a long passage must earn its room
    return -np.array(
        [
            0.6 * np.log1p(s.position)
            + 0.3 * np.log(sizes[s.document])
            + 0.4 * (s.cut.dangling + s.text.startswith(("I ", "I'")))
            + cost * np.log(5 + len(s.text.split()))
            for s in every
        ]
    )


def _echo(every: list[_Stretch]) -> Floats:
    """The log of how often the other passages use each one's word pairs."""
    pairs = [set(pairwise(re.findall(r"\w+", stretch.text.lower()))) for stretch in every]
    holders = Counter(pair for own in pairs for pair in own if not STOP_WORDS.issuperset(pair))
    shared = [sum(holders.get(pair, 1) - 1 for pair in own) / (len(own) + 2) for own in pairs]
    return np.log(0.02 + np.array(shared) / len(every))


def _shortlist(every: list[_Stretch], prior: Floats, question: str, limit: Limit) -> list[int]:
    asked = set(terms(question))
    on_topic = [len(asked.intersection(terms(stretch.text))) / max(len(asked), 1) for stretch in every]
    wanted = int(min(limit.sentences, limit.words / 10, 1_000))
    best = np.argsort(-(prior + 4 * np.array(on_topic)), kind="stable")
    return sorted(best[: max(_SHORTLIST, 2 * wanted)].tolist())


SUMMARIZERS: dict[str, Summarizer] = {
    "semantic": partial(_by_score, semantic=True),
    "paper": partial(_by_score, semantic=False),
    "rutgers": lambda documents, _question, limit, _models: rutgers.summarize(documents, limit),
}
