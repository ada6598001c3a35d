"""Groups the cases of an answer by their cause and fix."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from helpdesk.algorithms import snmf
from helpdesk.algorithms.arrays import Floats, unit
from helpdesk.cases import Case
from helpdesk.grouping.texts import core_similarity
from helpdesk.text.words import terms

MOST_GROUPS = 5
SAME_CAUSE = {True: 0.45, False: 0.3}  # less alike than this, two cases are not linked; by "is semantic"
_READ = 1500  # characters of a case that go into its core


def case_similarity(
    cases: Sequence[Case],
    passages: Sequence[Sequence[tuple[str, NDArray[np.int8]]]],
    passage_similarity: Floats,
    request: Mapping[str, float],
    semantic: bool,
) -> Floats:
    """passages: the text and vector of each case's quotable passages, in the order of their matrix.

    The default compares only those, so that the wording of the complaints splits no group.
    """
    said = _best_matches(passage_similarity, np.array([len(own) for own in passages]))
    if semantic:
        texts = [" ".join(text for text, _ in own) for own in passages]
    else:
        texts = [f"{case.title} {case.question[:_READ]} {case.answer}" for case in cases]
    cores = np.sqrt(core_similarity([Counter(terms(text[: 2 * _READ])) for text in texts], request))
    matrix = 0.4 * said + 0.6 * cores
    if semantic:
        sums = [np.sum([vector for _, vector in own], axis=0, dtype=np.float32) for own in passages]
        fixes = unit(np.array(np.broadcast_arrays(*sums)).reshape(len(cases), -1))
        matrix = 0.4 * said + 0.3 * cores + 0.3 * fixes @ fixes.T
    np.fill_diagonal(matrix, 1)
    return np.clip(matrix, 0, 1)


def by_cause(similarity: Floats, first_founds: bool, floor: float) -> tuple[list[list[int]], list[int]]:
    """Groups in the order of their best case, and the cases for which there is no room in them.

    A best case that states no clear fix shows no cause either. It then founds no group, and opens the nearest.
    """
    first = 0 if first_founds else 1
    labels = snmf.partition(snmf.neighbour_graph(similarity[first:, first:], floor), MOST_GROUPS, restarts=1)
    groups = [(first + np.flatnonzero(labels == label)).tolist() for label in range(labels.max() + 1)]
    if first:
        nearest = max(groups, key=lambda group: similarity[0, group].max())
        groups = [[0, *nearest], *(group for group in groups if group is not nearest)]
    if len(groups) <= MOST_GROUPS:
        return groups, []
    strongest = sorted(groups, key=lambda group: (group[0] > 0, -sum(1 / (3 + at) for at in group)))
    return sorted(strongest[: MOST_GROUPS - 1]), sorted(
        at for group in strongest[MOST_GROUPS - 1 :] for at in group
    )


def _best_matches(passages: Floats, sizes: NDArray[np.int64]) -> Floats:
    """For each pair of cases, how well the passages of each are matched in the other."""
    matrix = np.zeros((len(sizes), len(sizes)))
    if len(present := np.flatnonzero(sizes)):
        starts = (np.cumsum(sizes) - sizes)[present]
        best = np.maximum.reduceat(passages, starts, axis=1)
        mean = np.add.reduceat(best, starts) / sizes[present, None]
        matrix[np.ix_(present, present)] = (mean + mean.T) / 4 + np.maximum.reduceat(best, starts) / 2
    return matrix
