"""The paper's sentence score, with the length limit and the check for repeats that it lacks."""

from dataclasses import dataclass

import numpy as np

from helpdesk.algorithms.arrays import Floats
from helpdesk.summaries.candidates import Candidates

LAMBDA = 0.7


@dataclass(frozen=True)
class Limit:
    sentences: float = np.inf
    words: float = np.inf

    def less(self, sentences: int, text: str) -> "Limit":
        return Limit(self.sentences - sentences, self.words - len(text.split()))

    @property
    def exceeded(self) -> bool:
        return self.sentences < 0 or self.words < 0


def paper_scores(candidates: Candidates) -> Floats:
    """λ F1 + (1 − λ) F2: mean similarity to the other passages, and similarity to the request."""
    central = (candidates.similarity.sum(axis=1) - 1) / max(len(candidates.items) - 1, 1)
    return LAMBDA * central + (1 - LAMBDA) * candidates.to_request


def select(candidates: Candidates, scores: Floats, limit: Limit, repeat: float) -> list[int]:
    """The best rows that fit, leaving out any that is at least `repeat` like one already taken."""
    taken: list[int] = []
    seen: set[str] = set()
    closest = np.zeros(len(scores))
    for row in np.argsort(-scores.round(6), kind="stable").tolist():
        item = candidates.items[row]
        left = limit.less(item.excerpt.length, item.text)
        if closest[row] >= repeat or item.text.casefold() in seen or left.exceeded:
            continue
        taken.append(row)
        seen.add(item.text.casefold())
        limit, closest = left, np.maximum(closest, candidates.similarity[row])
    return taken


def in_reading_order(candidates: Candidates, rows: list[int]) -> list[int]:
    """Documents in the order of their best passage, and each one's passages as they stand in it."""
    documents = list(dict.fromkeys(candidates.items[row].document for row in rows))
    return sorted(
        rows, key=lambda r: (documents.index(candidates.items[r].document), candidates.items[r].position)
    )
