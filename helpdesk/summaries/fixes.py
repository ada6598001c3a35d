"""The summary of a group of cases: what to do, in the words of their answers."""

from collections.abc import Sequence

import numpy as np

from helpdesk.answers import Passage
from helpdesk.cases import Case
from helpdesk.summaries.candidates import Candidate, Candidates
from helpdesk.summaries.selection import Limit, in_reading_order, paper_scores, select
from helpdesk.text.analysis import HELPFUL, Analysis

AGREES = 0.55  # two passages this alike say the same
_PAPER_AGREES = 0.75
_FROM_EACH, _PAPER_FROM_EACH = 3, 5
_PASSAGES, _WORDS = 3, 80
_FALL_OFF = 0.6  # a further passage must score this share of the first


def quotable(document: int, case: Case, analysis: Analysis, request: np.ndarray | None) -> list[Candidate]:
    """The passages of one case that its group's summary may quote."""
    excerpts, vectors = analysis.excerpts, analysis.excerpt_vectors
    if request is None:
        rows = list(range(min(len(excerpts), _PAPER_FROM_EACH)))
    else:
        worth = np.array([excerpt.worth for excerpt in excerpts])
        on_topic = np.maximum(vectors @ request / np.maximum(np.linalg.norm(vectors, axis=1), 1), 0)
        best = np.argsort(-(worth + 0.01) * (0.3 + on_topic), kind="stable").tolist()
        helpful = [row for row in best if worth[row] >= HELPFUL][:_FROM_EACH]
        rows = sorted(helpful or [row for row in best if excerpts[row].usable][:1])
    return [
        Candidate(
            document, row, case.answer[excerpts[row].start : excerpts[row].end], excerpts[row], vectors[row]
        )
        for row in rows
    ]


def summary(
    candidates: Candidates, cases: Sequence[Case], members: list[int], semantic: bool
) -> list[Passage]:
    """`members` are the group's positions among `cases`, best first."""
    rows = [row for row, item in enumerate(candidates.items) if item.document in members]
    helpful = [row for row in rows if candidates.items[row].excerpt.worth >= HELPFUL]
    own = candidates.only((helpful or rows[:1]) if semantic else rows)
    if not own.items:
        return []
    places = np.array([members.index(item.document) for item in own.items])
    agrees = AGREES if semantic else _PAPER_AGREES
    support = [len(set(places[alike >= agrees])) for alike in own.similarity]
    scores = paper_scores(own) + 0.05
    if semantic:
        scores *= (
            np.array([item.excerpt.worth + 0.01 for item in own.items])
            * np.sqrt(support)
            / (1 + 0.15 * places)
        )
    # Steps are never cut short, so the best passage stands however long it is.
    words = max(_WORDS, len(own.items[int(scores.argmax())].text.split()))
    taken = select(own, scores, Limit(words=words), agrees)[:_PASSAGES]
    taken = [row for row in taken if scores[row] >= _FALL_OFF * scores.max()]
    return [
        Passage(
            item.text,
            item.excerpt.start,
            item.excerpt.end,
            int(places[row]),
            cases[item.document].id,
            support=support[row],
        )
        for row in in_reading_order(own, taken)
        for item in [own.items[row]]
    ]
