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
# The best-ranked case is a better fit if its title and relevance lead by this, and it is about another problem; or if it
# alone has all the question's words, and their titles differ at all. Stricter lets the answer crowd it out.
_CLOSER, _SAME_PROBLEM, _SAME_TITLE = 0.12, 0.65, 0.85
_WITHOUT_TITLE = 0.35  # the fit of one that ranks well under another title


def with_fit(query: Query, matches: list[Match], encoder: Encoder) -> list[Match]:
    """Only the best fit counts, so that approved answers push no more than one other fix off the first screen."""
    near = [
        match for match in matches if match.case.approved and match.total - matches[0].total > _RANK_LAG[0]
    ]
    if not near:
        return matches
    first, question = matches[0], query.statistics.centred(query.vector)

    def title(match: Match) -> Floats:
        # Without what all cases share, or a title that is little more than the product's name would fit everything.
        return query.statistics.centred(_encoded(encoder, match.case.headline))

    def fit(match: Match) -> float:
        by_title = np.interp(title(match) @ question, _TITLE_COSINE, (_WITHOUT_TITLE, 1))
        return float(by_title * np.interp(match.total - first.total, _RANK_LAG, (0, 1)))

    best = max(near[:_JUDGED], key=fit)
    lead = (title(first) - title(best)) @ question + first.relevance - best.relevance
    has_more = (
        len(first.shared_terms) == len(query.terms) > len(best.shared_terms)
        and first.relevance >= best.relevance
    )
    titles = title(first) @ title(best)
    yields = bool((lead > _CLOSER and titles < _SAME_PROBLEM) or (has_more and titles < _SAME_TITLE))
    return [replace(match, fit=fit(best), yields=yields) if match is best else match for match in matches]


@lru_cache(maxsize=2_048)
def _encoded(encoder: Encoder, title: str) -> Floats:
    return encoder.encode(title)
