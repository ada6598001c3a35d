"""The paper's grouping: SNMF over the cases' cores and the SLSS of their answers."""

from helpdesk.search.grouping import partition
from helpdesk.search.grouping.groups import Grouping
from helpdesk.search.query import Query
from helpdesk.search.ranking.matches import Match
from helpdesk.search.summaries.quotable import ComparedPassages, quotable
from helpdesk.search.weights import Weights

_PASSAGES = 5  # the first of each answer; comparing them is quadratic
_QUESTION_CHARACTERS = 1_500  # so that a long question leaves room for the answer in the core
_PASSAGES_SHARE, _CORES_SHARE = 0.4, 0.6  # SLSS alone is too coarse, and cores alone miss synonyms
_SAME_CAUSE = 0.3  # less alike than this, two cases are not linked; higher gives more and smaller groups


def group(query: Query, matches: list[Match], weights: Weights) -> Grouping:
    items = [
        quotable(at, match, position)
        for at, match in enumerate(matches)
        for position in range(min(len(match.analysis.passages), _PASSAGES))
    ]
    passages = ComparedPassages.by_roles(items, query.parsed)
    cases = [match.case for match in matches]
    cores = partition.by_cores(
        query, [f"{c.title} {c.question[:_QUESTION_CHARACTERS]} {c.answer}" for c in cases]
    )
    similarity = partition.bounded(
        _PASSAGES_SHARE * partition.by_passages(passages, len(cases)) + _CORES_SHARE * cores
    )
    return partition.as_grouping(
        partition.snmf_groups(similarity, _SAME_CAUSE), matches, passages, similarity
    )
