"""The default grouping. It compares only what the answers say, so the wording of the complaints splits no group."""

from dataclasses import replace

import numpy as np

from helpdesk.algorithms.arrays import Floats, unit
from helpdesk.search.grouping import partition
from helpdesk.search.grouping.groups import Grouping
from helpdesk.search.query import Query
from helpdesk.search.ranking.matches import Match
from helpdesk.search.similarity import reversed_pairs
from helpdesk.search.summaries.fixes import helpful_passages
from helpdesk.search.summaries.quotable import ComparedPassages
from helpdesk.search.weights import Weights

# Passages find one shared step, cores shared words, and summed vectors the same advice in other words.
_PASSAGES_SHARE, _CORES_SHARE, _VECTORS_SHARE = 0.4, 0.3, 0.3
_SAME_FIX = 0.45  # less alike than this, two cases are not linked; higher gives more and smaller groups
_CLEAR_LEAD = 0.12  # of relevance; lower lets more explanations go before instructions


def group(query: Query, matches: list[Match], weights: Weights) -> Grouping:
    helpful = [helpful_passages(at, match, query.vector) for at, match in enumerate(matches)]
    passages = ComparedPassages.by_meaning(
        [item for own in helpful for item in own], query.parsed, query.vector, weights
    )
    sums = np.zeros((len(matches), len(query.vector)), dtype=np.float32)
    for item in passages.items:
        sums[item.document] += item.vector
    similarity = partition.bounded(
        _PASSAGES_SHARE * partition.by_passages(passages, len(matches))
        + _CORES_SHARE * partition.by_cores(query, [" ".join(item.text for item in own) for own in helpful])
        + _VECTORS_SHARE * unit(sums) @ unit(sums).T
    )
    similarity *= 1 - reversed_pairs([match.analysis.problem for match in matches])  # their fixes look alike

    grouping = partition.as_grouping(_groups(matches, similarity), matches, passages, similarity)
    groups = [
        replace(own, has_fix=any(match.analysis.has_fix for match in own.matches)) for own in grouping.groups
    ]
    return replace(grouping, groups=groups)


def _groups(matches: list[Match], similarity: Floats) -> list[list[int]]:
    """A top case without a fix joins the most similar group."""
    if _can_lead(matches):
        return partition.snmf_groups(similarity, _SAME_FIX)
    groups = [[at + 1 for at in group] for group in partition.snmf_groups(similarity[1:, 1:], _SAME_FIX)]
    nearest = max(groups, key=lambda group: similarity[0, group].max())
    return [[0, *nearest], *(group for group in groups if group is not nearest)]


def _can_lead(matches: list[Match]) -> bool:
    """Beside cases that say what to do, one that only explains has its own group only if it is clearly the best."""
    first, *rest = matches
    if not first.analysis.has_fix:
        return not any(match.analysis.has_fix for match in rest)
    rivals = [match.relevance for match in rest if match.analysis.instructs]
    return first.analysis.instructs or first.relevance >= max(rivals, default=-1) + _CLEAR_LEAD
