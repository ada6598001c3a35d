"""The default summary of a group: what to do, in the words of its cases' answers."""

from collections.abc import Sequence

import numpy as np

from helpdesk.algorithms.arrays import Floats
from helpdesk.answers import Passage
from helpdesk.search.grouping.groups import MatchGroup
from helpdesk.search.query import Query
from helpdesk.search.ranking.matches import Match
from helpdesk.search.summaries.choosing import SCORE_FLOOR, for_a_group, paper_scores
from helpdesk.search.summaries.quotable import QuotablePassage, quotable
from helpdesk.text.analysis import AnalysedPassage
from helpdesk.text.english.cues import PICTURE, POINTS_BACK

_AGREES = 0.55  # two passages this alike say the same; lower inflates the count of agreeing cases
_REPEATS = 0.45  # a passage this much like a chosen one is left out; higher repeats, lower loses second steps
_HELPFUL, _BETTER_THAN_NOTHING = 0.45, 0.2  # of `AnalysedPassage.worth`; lower quotes more filler
_FROM_EACH = 3  # passages of one case; comparing them is quadratic
_MOST_PASSAGES = 2
_OFF_TOPIC = 0.3  # what a passage unlike the query still counts; a fix often shares no word with its problem
_PICTURE = 0.5  # for a passage that points at a picture, which no customer will see
# Higher prefers the best case, and its first passage, to a better fix.
_RANK_DECAY, _POSITION_DECAY = 0.15, 0.1
_CAUSE_SHARE, _LEAST_USEFUL = 0.4, 0.01  # beside the chance of a fix; higher prefers explanations
_SPECIFIC = 110  # characters; a shorter passage counts less, since "Try that" is no help
# A passage grows by its neighbours up to these lengths, the second for sure steps. Longer is more whole, and slower to read.
_CONTEXT, _STEPS = 420, 700
_LEADS_UP, _ADVISES, _SURE_STEP = 0.4, 0.6, 0.9  # the chances that such a neighbour needs


def helpful_passages(document: int, match: Match, query_vector: Floats) -> list[QuotablePassage]:
    """The passages of one case that its group's summary may quote."""
    passages, vectors = match.analysis.passages, match.analysis.passage_vectors
    rows = [row for row, passage in enumerate(passages) if passage.worth >= _HELPFUL]
    if len(rows) > _FROM_EACH:
        on_topic = vectors @ query_vector / np.maximum(np.linalg.norm(vectors, axis=1), 1)  # (passages,)
        rows.sort(key=lambda row: -_usefulness(passages[row], row) * (_OFF_TOPIC + max(on_topic[row], 0)))
    elif not rows and any(passage.worth >= _BETTER_THAN_NOTHING for passage in passages):
        rows = [max(range(len(passages)), key=lambda row: passages[row].worth)]
    return [quotable(document, match, row) for row in sorted(rows[:_FROM_EACH])]


def summarize(query: Query, group: MatchGroup) -> list[Passage]:
    passages = group.passages
    if helpful := [row for row, item in enumerate(passages.items) if item.analysed.worth >= _HELPFUL]:
        passages = passages.only(helpful)
    if not passages.items:
        return []
    support = passages.support(_AGREES)
    usefulness = np.array(
        [
            _usefulness(item.analysed, item.position) * (_PICTURE if PICTURE.search(item.text) else 1)
            for item in passages.items
        ]
    )
    ranks = np.array([item.document for item in passages.items])
    scores = (
        (paper_scores(passages) + SCORE_FLOOR) * usefulness * np.sqrt(support) / (1 + _RANK_DECAY * ranks)
    )

    summary: list[Passage] = []
    for row in for_a_group(passages, scores, _REPEATS, _MOST_PASSAGES):
        item, agreeing = passages.items[row], support[row]
        match = group.matches[item.document]
        start, end = _with_context(match.analysis.passages, item)
        if summary and summary[-1].document == item.document and start < summary[-1].end:
            before = summary.pop()
            start, end, agreeing = (
                min(start, before.start),
                max(end, before.end),
                max(agreeing, before.support),
            )
        summary.append(
            Passage(match.case.answer[start:end], start, end, item.document, match.case.id, support=agreeing)
        )
    return summary


def _usefulness(passage: AnalysedPassage, position: int) -> float:
    """Highest for an early fix that is long enough to be specific."""
    specific = min((passage.end - passage.start) / _SPECIFIC, 1) ** 0.5
    return (
        (passage.fix + _CAUSE_SHARE * passage.cause + _LEAST_USEFUL)
        * specific
        / (1 + _POSITION_DECAY * position)
    )


def _with_context(passages: Sequence[AnalysedPassage], item: QuotablePassage) -> tuple[int, int]:
    """The passage with the cause that leads up to it and the advice that follows, as far as they are short."""
    start, end = item.analysed.start, item.analysed.end
    before = passages[item.position - 1]
    needed = before.fix + before.cause >= _LEADS_UP or POINTS_BACK.match(item.text)
    if item.position and needed and before.usable and end - before.start <= _CONTEXT:
        start = before.start
    for after in passages[item.position + 1 :]:
        longest = _STEPS if after.fix > _SURE_STEP else _CONTEXT
        if not after.usable or after.fix < _ADVISES or after.end - start > longest:
            break
        end = after.end
    return start, end
