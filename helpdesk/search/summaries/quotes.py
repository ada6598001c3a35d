"""The default summary of a group: the reply of the one case that speaks for it."""

from helpdesk.answers import Passage
from helpdesk.search.grouping.groups import MatchGroup
from helpdesk.search.query import Query
from helpdesk.search.ranking.replies import reply_to


def summarize(query: Query, group: MatchGroup) -> list[Passage]:
    case = group.matches[0].case
    # A case that was asked for by its number may be all courtesies.
    spans = reply_to(query, group.matches[0]).spans or [(0, len(case.answer))]
    return [
        Passage(case.answer[start:end], start, end, 0, case.id, support=len(group.matches))
        for start, end in spans
    ]
