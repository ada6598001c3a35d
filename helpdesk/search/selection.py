"""Selects the matches that an answer shows: none, the best alone, or the best with those that come close."""

from typing import NamedTuple

import numpy as np

from helpdesk.search.query import Query
from helpdesk.search.ranking.matches import Match, confidence

MOST_SHOWN = 16  # more would show rarer causes, and make grouping slower
# The relevance below which nothing matches, by the size of the base: the more cases there are, the closer the
# nearest one comes to any question by chance. Higher refuses more off-topic questions, and more real ones.
_NO_MATCH = {10: 0.32, 5_000: 0.5, 100_000: 0.53}
_BELOW_THE_BAR = 0.02  # how far under that a further case may be, so that a near tie is not split
_MARGIN = 0.3  # the share of the best relevance that a further case may lack; more shows more strays
# One case is shown alone from this relevance, if it leads by this much. Lower hides real alternatives.
_PLAIN, _PLAIN_LEAD = 0.65, 0.2


class Selection(NamedTuple):
    matches: list[Match]
    plain: bool = False  # its one case answers so much better than the rest that there is nothing to choose


def relevant(query: Query, matches: list[Match]) -> Selection:
    return _alone_if_plain(_close_to_the_best(query, matches))


def relevant_fixes(query: Query, matches: list[Match]) -> Selection:
    """Beside a case that says what to do, one that only asks for a screenshot wastes the customer's time."""
    close = _close_to_the_best(query, matches)
    if any(match.analysis.has_fix for match in close):
        close = close[:1] + [match for match in close[1:] if match.analysis.has_fix]
    return _alone_if_plain(close) if close and close[0].analysis.has_fix else Selection(close)


def _close_to_the_best(query: Query, matches: list[Match]) -> list[Match]:
    best = confidence(matches)
    bar = float(np.interp(np.log1p(query.base_size), np.log(list(_NO_MATCH)), list(_NO_MATCH.values())))
    if best < bar:
        return []
    least = max(bar - _BELOW_THE_BAR, (1 - _MARGIN) * best)
    rest = [
        match
        for match in matches[1:MOST_SHOWN]
        if match.relevance >= least and not match.parts.get("reversal")
    ]
    return [matches[0], *rest]


def _alone_if_plain(matches: list[Match]) -> Selection:
    second = max((match.relevance for match in matches[1:]), default=0)
    if matches and matches[0].relevance >= _PLAIN and matches[0].relevance - second >= _PLAIN_LEAD:
        return Selection(matches[:1], plain=True)
    return Selection(matches)
