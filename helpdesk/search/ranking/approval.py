"""Which approved answer fits a question so well that it should lead.

Rank alone cannot tell: questions resemble tickets more than articles, and some article is near every question. The
title can, since that is where the team says what an answer is for.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from helpdesk.algorithms.arrays import Floats
from helpdesk.search.query import Query
from helpdesk.search.ranking.matches import Match
from helpdesk.text.encoder import Encoder

_JUDGED = 3  # approved cases; each title is encoded once, in about two milliseconds
# The fit rises from nothing to full between each pair. Lower lets the team's answers lead where a ticket fits better.
_RANK_LAG, _TITLE_COSINE = (-1.6, -0.8), (0.42, 0.62)
_RIVAL_LEAD = 0.15  # what the best case's title may be closer by, before that counts against the answer
_WITHOUT_TITLE = 0.2  # the fit of one that ranks well under another title


def with_fit(query: Query, matches: list[Match], encoder: Encoder) -> list[Match]:
    """Only the best fit counts, so that approved answers push no more than one other fix off the first screen."""
    near = [
        at
        for at, match in enumerate(matches)
        if match.case.approved and match.total - matches[0].total > _RANK_LAG[0]
    ]
    fits = {at: _fit(query, matches[at], matches[0], encoder) for at in near[:_JUDGED]}
    best = max(fits, key=fits.__getitem__, default=None)
    return [
        replace(match, approved_fit=fits[at]) if at == best else match for at, match in enumerate(matches)
    ]


def _fit(query: Query, match: Match, best: Match, encoder: Encoder) -> float:
    # Without what all cases share, or a title that is little more than the product's name would fit everything.
    titles = np.array([_encoded(encoder, one.case.headline) for one in (match, best)])
    own, rival = query.statistics.centred(titles) @ query.statistics.centred(query.vector)
    by_title = np.interp(own - max(rival - own - _RIVAL_LEAD, 0), _TITLE_COSINE, (_WITHOUT_TITLE, 1))
    return float(by_title * np.interp(match.total - best.total, _RANK_LAG, (0, 1)))


@lru_cache(maxsize=2_048)
def _encoded(encoder: Encoder, title: str) -> Floats:
    return encoder.encode(title)
