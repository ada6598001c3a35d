"""The paper's summary of a group: the passages with the best λ score."""

from helpdesk.answers import Passage
from helpdesk.search.grouping.groups import MatchGroup
from helpdesk.search.query import Query
from helpdesk.search.summaries.choosing import SCORE_FLOOR, for_a_group, paper_scores

_AGREES = 0.75  # the SLSS from which two passages say the same; lower counts any shared verb as agreement
_MOST_PASSAGES = 3


def summarize(query: Query, group: MatchGroup) -> list[Passage]:
    if not group.passages.items:
        return []
    support = group.passages.support(_AGREES)
    summary = []
    for row in for_a_group(
        group.passages, paper_scores(group.passages) + SCORE_FLOOR, _AGREES, _MOST_PASSAGES
    ):
        document, _, text, analysed, _ = group.passages.items[row]
        case_id = group.matches[document].case.id
        summary.append(Passage(text, analysed.start, analysed.end, document, case_id, support=support[row]))
    return summary
