"""What confirmed questions and merged cases say about the candidates."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from helpdesk.algorithms.arrays import Floats, unit
from helpdesk.index.interface import Candidates
from helpdesk.search.weights import Weights

# More of any of these four helps the cases that were confirmed, and buries those that never were.
_BLEND = 0.5  # of its wordings' vectors into a case's own
_SIMILAR = 0.58  # for confirmed questions like this one
_REUSE = 0.02  # for being confirmed at all
_REPEAT = 8.0  # for a question that has been confirmed in nearly these words

# The cosine at which a question starts to count as a repeat; lower takes in other problems.
_REPEAT_FROM = 0.85
_SATURATION = 4  # higher lets the first similar wording count for more, and further ones for less
_OLDEST_SHARE = 0.25  # what the oldest wording counts beside the newest; lower forgets outdated fixes sooner
_RECENT = 20  # wordings, within which none counts as old
_RELEVANCE_SHARE = 0.9  # a close wording is slightly weaker evidence than the case's own text


class ConfirmationSignals(NamedTuple):
    vectors: Floats  # (candidates, dimensions): centred, and moved toward their wordings
    bonus: Floats  # (candidates,)
    relevance: Floats  # (candidates,): by each one's closest wording


def signals(
    vector: Floats, candidates: Candidates, centred: Callable[[Floats], Floats], weights: Weights
) -> ConfirmationSignals:
    """vector: the query's, (dimensions,)."""
    cases, nearest = centred(candidates.vectors), candidates.wordings
    if not len(nearest.case_ids):
        return ConfirmationSignals(cases, np.zeros(len(cases)), np.zeros(len(cases)))
    wordings = unit(nearest.vectors.astype(np.float32))  # (wordings, dimensions)
    cosines, wordings = wordings @ vector, centred(wordings)
    owns = candidates.ids[:, None] == nearest.case_ids  # (candidates, wordings)
    ignored = owns & nearest.confirmed & (cosines > weights.ignore_confirmed_above)
    owns = (owns & ~ignored).astype(np.float32)

    moved = unit(cases + _BLEND * (owns @ wordings) / np.sqrt(np.maximum(owns.sum(axis=1, keepdims=True), 1)))
    closest = (owns * cosines).max(axis=1)  # (candidates,)
    age = (nearest.ids.max() - nearest.ids) / (
        np.ptp(nearest.ids) + _RECENT
    )  # (wordings,), from 0 to under 1
    alike = np.maximum(wordings @ centred(vector), 0) * _OLDEST_SHARE**age
    bonus = (
        _SIMILAR * np.log1p(_SATURATION * owns @ alike)
        + _REUSE * np.log1p(candidates.confirmations - ignored.sum(axis=1))
        + _REPEAT * (np.maximum(closest - _REPEAT_FROM, 0) / (1 - _REPEAT_FROM)) ** 2
    )
    return ConfirmationSignals(moved, bonus, _RELEVANCE_SHARE * closest)
