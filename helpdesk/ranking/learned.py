"""What confirmations and merges teach about the candidates."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from helpdesk.algorithms.arrays import Floats, unit
from helpdesk.index.pool import Pool

BLEND = 0.5  # of its wordings' vectors into a case's own
SIMILAR = 0.58  # for confirmed questions like this one
REUSE = 0.02  # for being confirmed at all; kept small so that popular cases bury no others
REPEAT, REPEAT_FROM = 8.0, 0.85  # for a question that has been asked in nearly these words
_SAME = 0.98
_STEADY = 20  # confirmations, within which none is old


class Lessons(NamedTuple):
    vectors: Floats  # the cases' centred vectors, moved toward their wordings
    bonus: Floats
    relevance: Floats  # what its closest wording gives each case


def lessons(vector: Floats, pool: Pool, centred: Callable[[Floats], Floats], unseen: bool) -> Lessons:
    cases = centred(pool.vectors)
    if not len(pool.wordings.case_ids):
        return Lessons(cases, np.zeros(len(cases)), np.zeros(len(cases)))
    wordings = unit(pool.wordings.vectors.astype(np.float32))
    cosines, wordings = wordings @ vector, centred(wordings)
    owns = pool.ids[:, None] == pool.wordings.case_ids  # (cases, wordings)
    left_out = owns & (cosines > _SAME) & pool.wordings.confirmed & unseen
    owns = (owns & ~left_out).astype(np.float32)

    moved = unit(cases + BLEND * (owns @ wordings) / np.sqrt(np.maximum(owns.sum(axis=1, keepdims=True), 1)))
    closest = (owns * cosines).max(axis=1)
    ids = pool.wordings.ids  # fixes go out of date, so the oldest of these wordings counts a quarter
    alike = np.maximum(wordings @ centred(vector), 0) * 0.25 ** ((ids.max() - ids) / (np.ptp(ids) + _STEADY))
    bonus = (
        SIMILAR * np.log1p(4 * owns @ alike)
        + REUSE * np.log1p(pool.confirmations - left_out.sum(axis=1))
        + REPEAT * (np.maximum(closest - REPEAT_FROM, 0) / (1 - REPEAT_FROM)) ** 2
    )
    return Lessons(moved, bonus, 0.9 * closest)
