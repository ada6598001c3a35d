"""Selects the matches that an answer shows: none, the best alone, or the best with those that come close."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from helpdesk.search.query import Query
from helpdesk.search.ranking.matches import Match, confidence
from helpdesk.search.ranking.replies import holds_a_fix

MOST_SHOWN = 16  # more would show rarer causes, and make grouping slower
# The relevance below which nothing matches, by the size of the base: the more cases there are, the closer the
# nearest one comes to any question by chance. Higher refuses more off-topic questions, and more real ones.
_NO_MATCH = {10: 0.32, 5_000: 0.5, 100_000: 0.53}
_BELOW_THE_BAR = 0.02  # how far under that a further case may be, so that a near tie is not split
_RELATED_BELOW = 0.07  # how far under it cards are still shown, as doubtful; more shows nonsense
_MARGIN = 0.3  # the share of the best relevance that a further case may lack; more shows more strays
_WIDE_MARGIN = 0.4  # the same for cards
_STANDING_BY = 5  # approved answers that are looked at for the fix alone; each takes time to compare
_FITS = 0.5  # an approved answer with this fit is shown even beside a far closer ticket
# One case is shown alone from this relevance, if it leads by this much. Lower hides real alternatives.
_PLAIN, _PLAIN_LEAD = 0.65, 0.2


class Selection(NamedTuple):
    matches: list[Match]
    plain: bool = False  # its one case answers so much better than the rest that there is nothing to choose


def relevant(query: Query, matches: list[Match]) -> Selection:
    return _alone_if_plain(_close_to_the_best(matches[:MOST_SHOWN], _least_relevance(query), _MARGIN))


def near(query: Query, matches: list[Match]) -> Selection:
    """More than `relevant` gives, since cards weigh the cases again, and can say that they are only related."""
    close = _close_to_the_best(matches, least_related(query), _WIDE_MARGIN)
    # Beside a case that says what to do, one that only asks for a screenshot is no plain answer.
    chosen, plain = _alone_if_plain(close) if close and holds_a_fix(close[0]) else Selection(close)
    ids = {match.case.id for match in chosen}
    further = [
        replace(match, stands_by=True)
        for match in matches
        if chosen and match.case.approved and match.case.id not in ids and not match.parts.get("reversal")
    ]
    return Selection(chosen + further[:_STANDING_BY], plain)


def least_related(query: Query) -> float:
    return _least_relevance(query) - _RELATED_BELOW


def _least_relevance(query: Query) -> float:
    return float(
        np.interp(np.log1p(query.statistics.cases), np.log(list(_NO_MATCH)), list(_NO_MATCH.values()))
    )


def _close_to_the_best(matches: list[Match], bar: float, margin: float) -> list[Match]:
    best = confidence(matches)
    if best < bar:
        return []
    least = max(bar - _BELOW_THE_BAR, (1 - margin) * best)
    close = (match for match in matches[1:] if match.relevance >= least or match.fit >= _FITS)
    return [matches[0], *(match for match in close if not match.parts.get("reversal"))]


def _alone_if_plain(matches: list[Match]) -> Selection:
    second = max((match.relevance for match in matches[1:]), default=0)
    has_a_rival = any(match.fit >= _FITS for match in matches[1:])
    if (
        matches
        and matches[0].relevance >= _PLAIN
        and matches[0].relevance - second >= _PLAIN_LEAD
        and not has_a_rival
    ):
        return Selection(matches[:1], plain=True)
    return Selection(matches)
