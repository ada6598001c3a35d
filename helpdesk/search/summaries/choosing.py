"""The paper's sentence score, with the length limit and the check for repeats that it lacks."""

from dataclasses import dataclass

import numpy as np

from helpdesk.algorithms.arrays import Floats
from helpdesk.search.summaries.quotable import ComparedPassages

LAMBDA = 0.7  # the paper's: agreement with the group, against closeness to the query
SCORE_FLOOR = 0.1  # added to a group's scores, so that their ratios mean something when all are near zero
_GROUP_WORDS = 80  # more shows more of the fix, and pushes the next group off the screen
_FALL_OFF = 0.65  # a further passage must score this share of the first; lower adds asides
_TIE_DIGITS = 6


@dataclass(frozen=True)
class Limit:
    sentences: float = np.inf
    words: float = np.inf

    def less(self, sentences: int, text: str) -> "Limit":
        return Limit(self.sentences - sentences, self.words - len(text.split()))

    @property
    def exceeded(self) -> bool:
        return self.sentences < 0 or self.words < 0


def paper_scores(passages: ComparedPassages) -> Floats:
    """(passages,): λ F1 + (1 − λ) F2, the mean similarity to the other passages and the similarity to the query."""
    central = (passages.similarity.sum(axis=1) - 1) / max(len(passages.items) - 1, 1)
    return LAMBDA * central + (1 - LAMBDA) * passages.to_query


def best_that_fit(passages: ComparedPassages, scores: Floats, limit: Limit, repeat: float) -> list[int]:
    """Rows, best first. One that is at least `repeat` like an earlier one is left out."""
    taken: list[int] = []
    seen: set[str] = set()
    closest = np.zeros(len(scores))
    for row in np.argsort(-scores.round(_TIE_DIGITS), kind="stable").tolist():
        item = passages.items[row]
        left = limit.less(item.analysed.length, item.text)
        if closest[row] >= repeat or item.text.casefold() in seen or left.exceeded:
            continue
        taken.append(row)
        seen.add(item.text.casefold())
        limit, closest = left, np.maximum(closest, passages.similarity[row])
    return taken


def for_a_group(passages: ComparedPassages, scores: Floats, repeat: float, most: int) -> list[int]:
    """The rows of a group's summary. Steps are never cut short, so the best passage stands however long it is."""
    words = max(_GROUP_WORDS, len(passages.items[int(scores.argmax())].text.split()))
    rows = best_that_fit(passages, scores, Limit(words=words), repeat)
    return in_reading_order(passages, [row for row in rows if scores[row] >= _FALL_OFF * scores.max()][:most])


def in_reading_order(passages: ComparedPassages, rows: list[int]) -> list[int]:
    """Sources in the order of their best passage, and each one's passages as they stand in it."""
    items = passages.items
    documents = list(dict.fromkeys(items[row].document for row in rows))
    return sorted(rows, key=lambda row: (documents.index(items[row].document), items[row].position))
