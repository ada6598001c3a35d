"""Groups the cases of an answer by their cause and fix."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from helpdesk.algorithms import snmf
from helpdesk.algorithms.arrays import Floats, unit
from helpdesk.cases import Case
from helpdesk.grouping.texts import core_similarity
from helpdesk.text.analysis import Analysis
from helpdesk.text.words import terms

MOST_GROUPS = 5
SAME_CAUSE = 0.36  # less alike than this, two cases are not linked at all
_READ = 1500  # characters of a field that go into its core


def case_similarity(
    cases: Sequence[Case],
    analyses: Sequence[Analysis],
    owners: Sequence[int],
    passages: Floats,
    request: Mapping[str, float],
    semantic: bool,
) -> Floats:
    """passages: the similarity matrix of the cases' quotable passages. owners: each one's case."""
    texts = ((case.answer,) if semantic else (case.title, case.question, case.answer) for case in cases)
    cores = core_similarity(
        [Counter(terms(" ".join(part[:_READ] for part in text))) for text in texts], request
    )
    said = _best_matches(passages, owners, len(cases))
    if semantic:
        problems = unit(np.array([analysis.vector for analysis in analyses], dtype=np.float32))
        fixes = unit(np.array([_fix_vector(analysis) for analysis in analyses]))
        matrix = 0.35 * said + 0.3 * fixes @ fixes.T + 0.15 * problems @ problems.T + 0.2 * np.sqrt(cores)
    else:
        matrix = 0.4 * said + 0.6 * np.sqrt(cores)
    np.fill_diagonal(matrix, 1)
    return np.clip(matrix, 0, 1)


def by_cause(similarity: Floats, solved: Sequence[bool]) -> tuple[list[list[int]], list[int]]:
    """Groups in the order of their best case, and the cases for which there is no room in them.

    A case that states no fix shows no cause either, so it founds no group and joins the nearest.
    """
    founders = np.flatnonzero(solved) if any(solved) else np.arange(len(solved))
    founders = np.union1d(founders, [0])
    among = similarity[np.ix_(founders, founders)]
    links = snmf.neighbour_graph(np.maximum(among - SAME_CAUSE, 0)) if len(among) > 1 else among * 0
    labels = snmf.partition(links, MOST_GROUPS, restarts=1)
    groups = [founders[labels == label].tolist() for label in range(labels.max() + 1)]
    rest: list[int] = []
    if len(groups) > MOST_GROUPS:
        strongest = sorted(groups, key=lambda group: (group[0] > 0, -sum(1 / (3 + at) for at in group)))
        groups = sorted(strongest[: MOST_GROUPS - 1])
        rest = [at for group in strongest[MOST_GROUPS - 1 :] for at in group]
    homes = [*groups, rest] if rest else groups
    nearest = {
        at: int(np.argmax([similarity[at, group].mean() for group in homes]))
        for at in np.setdiff1d(np.arange(len(solved)), founders).tolist()
    }
    rest.sort()
    for at, home in nearest.items():
        homes[home].append(at)
    return groups, rest


def _fix_vector(analysis: Analysis) -> Floats:
    worth = np.array([excerpt.worth for excerpt in analysis.excerpts], dtype=np.float32)
    return worth @ analysis.excerpt_vectors


def _best_matches(passages: Floats, owners: Sequence[int], cases: int) -> Floats:
    """For each pair of cases, how well the passages of one are matched in the other."""
    matrix = np.zeros((cases, cases))
    if len(owners):
        present, starts, sizes = np.unique(owners, return_index=True, return_counts=True)
        best = np.maximum.reduceat(passages, starts, axis=1)
        mean = np.add.reduceat(best, starts) / sizes[:, None]
        matrix[np.ix_(present, present)] = np.maximum(mean, mean.T)
    return matrix
