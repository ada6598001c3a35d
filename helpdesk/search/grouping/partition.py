"""The steps from a similarity matrix to an answer's groups. A group is a list of positions among the matches."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from helpdesk.algorithms import snmf
from helpdesk.algorithms.arrays import Floats
from helpdesk.search.grouping.groups import Grouping, MatchGroup
from helpdesk.search.grouping.texts import core_similarity
from helpdesk.search.query import Query
from helpdesk.search.ranking.matches import Match, confidence
from helpdesk.search.summaries.quotable import ComparedPassages
from helpdesk.text.words import terms

_MOST_GROUPS = 5  # more would not be read
_CORE_CHARACTERS = 3_000  # of a case; more takes longer, and seldom changes its group
_RANK_OFFSET = 3  # a group's strength is the sum of 1 / (this + rank); higher favours size over rank
# Of the best relevance, which a cause that only one case shows needs; lower shows more strays.
_LONE_SHARE = 0.8


def by_cores(query: Query, texts: Sequence[str]) -> Floats:
    """(texts, texts). The root spreads the small overlaps that cores have."""
    return np.sqrt(
        core_similarity([Counter(terms(text[:_CORE_CHARACTERS])) for text in texts], query.term_weights)
    )


def by_passages(passages: ComparedPassages, cases: int) -> Floats:
    """(cases, cases): the mean of how well each one's passages are matched in the other, and of their best match."""
    sizes = np.bincount(np.array([item.document for item in passages.items], dtype=int), minlength=cases)
    matrix = np.zeros((cases, cases))
    if len(present := np.flatnonzero(sizes)):
        starts = (np.cumsum(sizes) - sizes)[present]
        best = np.maximum.reduceat(passages.similarity, starts, axis=1)  # (passages, cases that have any)
        mean = np.add.reduceat(best, starts) / sizes[present, None]
        matrix[np.ix_(present, present)] = (mean + mean.T) / 4 + np.maximum.reduceat(best, starts) / 2
    return matrix


def bounded(similarity: Floats) -> Floats:
    np.fill_diagonal(similarity, 1)
    return np.clip(similarity, 0, 1)


def snmf_groups(similarity: Floats, floor: float) -> list[list[int]]:
    """In the order of their best case. Cases that are less alike than `floor` are not linked."""
    labels = snmf.partition(snmf.neighbour_graph(similarity, floor), _MOST_GROUPS, restarts=1)
    return [np.flatnonzero(labels == label).tolist() for label in range(labels.max() + 1)]


def as_grouping(
    groups: list[list[int]], matches: list[Match], passages: ComparedPassages, similarity: Floats
) -> Grouping:
    """Puts the weakest of too many groups together, and drops the lone cases that are not among the best."""
    leftover: list[int] = []
    if len(groups) > _MOST_GROUPS:
        strongest = sorted(
            groups, key=lambda group: (group[0] > 0, -sum(1 / (_RANK_OFFSET + at) for at in group))
        )
        groups = sorted(strongest[: _MOST_GROUPS - 1])
        leftover = sorted(at for group in strongest[_MOST_GROUPS - 1 :] for at in group)
    least = _LONE_SHARE * confidence(matches)
    groups = [
        group for group in groups if group[0] == 0 or len(group) > 1 or matches[group[0]].relevance >= least
    ]
    if leftover:
        groups.append(leftover)
    shown = [at for group in groups for at in group]
    return Grouping(
        [
            MatchGroup(
                [matches[at] for at in group], passages.of_documents(group), is_leftover=group is leftover
            )
            for group in groups
        ],
        similarity[np.ix_(shown, shown)],
    )
