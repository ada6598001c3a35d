"""The summary of a group of cases: what to do, in the words of their answers."""

from collections.abc import Sequence

import numpy as np

from helpdesk.algorithms.arrays import Floats
from helpdesk.answers import Passage
from helpdesk.cases import Case
from helpdesk.summaries.candidates import Candidate, Candidates
from helpdesk.summaries.selection import Limit, in_reading_order, paper_scores, select
from helpdesk.text.analysis import Analysis, Excerpt
from helpdesk.text.cues import PICTURE, POINTS_BACK

AGREES, PAPER_AGREES = 0.55, 0.75  # two passages this alike say the same
_REPEATS = 0.45
_HELPFUL, _BETTER_THAN_NOTHING = 0.45, 0.2
_FROM_EACH, _PAPER_FROM_EACH = 3, 5
_PASSAGES, _PAPER_PASSAGES, _WORDS = 2, 3, 80
_FALL_OFF = 0.65  # a further passage must score this share of the first
_CONTEXT, _STEPS = 420, 700  # characters up to which a passage grows by its neighbours, and by further steps


def quotable(document: int, case: Case, analysis: Analysis, request: Floats | None) -> list[Candidate]:
    """The passages of one case that its group's summary may quote."""
    excerpts, vectors = analysis.excerpts, analysis.excerpt_vectors
    if request is None:
        rows = list(range(min(len(excerpts), _PAPER_FROM_EACH)))
    else:
        rows = [row for row, excerpt in enumerate(excerpts) if excerpt.worth >= _HELPFUL]
        if len(rows) > _FROM_EACH:
            on_topic = vectors @ request / np.maximum(np.linalg.norm(vectors, axis=1), 1)
            rows.sort(key=lambda row: -_usefulness(excerpts[row], row) * (0.3 + max(on_topic[row], 0)))
        elif not rows and any(excerpt.worth >= _BETTER_THAN_NOTHING for excerpt in excerpts):
            rows = [max(range(len(excerpts)), key=lambda row: excerpts[row].worth)]
        rows = sorted(rows[:_FROM_EACH])
    return [
        Candidate(
            document, row, case.answer[excerpts[row].start : excerpts[row].end], excerpts[row], vectors[row]
        )
        for row in rows
    ]


def summary(
    candidates: Candidates, cases: Sequence[tuple[Case, Analysis]], members: list[int], semantic: bool
) -> list[Passage]:
    """`members` are the group's positions among `cases`, best first."""
    rows = [row for row, item in enumerate(candidates.items) if item.document in members]
    if semantic:
        rows = [row for row in rows if candidates.items[row].excerpt.worth >= _HELPFUL] or rows
    if not rows:
        return []
    own = candidates.only(rows)
    places = np.array([members.index(item.document) for item in own.items])
    support = [
        len(set(places[alike].tolist())) for alike in own.similarity >= (AGREES if semantic else PAPER_AGREES)
    ]
    scores = paper_scores(own) + 0.1
    if semantic:
        usefulness = np.array([_usefulness(item.excerpt, item.position) for item in own.items])
        usefulness /= [
            2 if PICTURE.search(item.text) else 1 for item in own.items
        ]  # which no customer will see
        scores = scores * usefulness * np.sqrt(support) / (1 + 0.15 * places)
    # Steps are never cut short, so the best passage stands however long it is.
    words = max(_WORDS, len(own.items[int(scores.argmax())].text.split()))
    taken = select(own, scores, Limit(words=words), _REPEATS if semantic else PAPER_AGREES)
    taken = [row for row in taken if scores[row] >= _FALL_OFF * scores.max()]
    passages: list[Passage] = []
    for row in in_reading_order(own, taken[: _PASSAGES if semantic else _PAPER_PASSAGES]):
        item = own.items[row]
        case, analysis = cases[item.document]
        start, end = _with_context(analysis.excerpts, item) if semantic else item.excerpt[:2]
        agreeing = support[row]
        if passages and passages[-1].case_id == case.id and start < passages[-1].end:
            before = passages.pop()
            start, end, agreeing = (
                min(start, before.start),
                max(end, before.end),
                max(agreeing, before.support),
            )
        passages.append(
            Passage(case.answer[start:end], start, end, int(places[row]), case.id, support=agreeing)
        )
    return passages


def _usefulness(excerpt: Excerpt, position: int) -> float:
    """Highest for an early fix that is long enough to be specific."""
    specific = min((excerpt.end - excerpt.start) / 110, 1) ** 0.5
    return (excerpt.fix + 0.4 * excerpt.cause + 0.01) * specific / (1 + 0.1 * position)


def _with_context(excerpts: Sequence[Excerpt], item: Candidate) -> tuple[int, int]:
    """The passage with the cause that leads up to it and the advice that follows, as far as they are short."""
    position, (start, end) = item.position, item.excerpt[:2]
    before = excerpts[position - 1]
    needed = before.fix + before.cause >= 0.4 or POINTS_BACK.match(item.text)
    if position and needed and before.usable and end - before.start <= _CONTEXT:
        start = before.start
    for after in excerpts[position + 1 :]:
        if (
            not after.usable
            or after.fix < 0.6
            or after.end - start > (_STEPS if after.fix > 0.9 else _CONTEXT)
        ):
            break
        end = after.end
    return start, end
