"""What a grouping stage returns."""

from dataclasses import dataclass, field

import numpy as np

from helpdesk.algorithms.arrays import Floats
from helpdesk.answers import Choice
from helpdesk.search.ranking.matches import Match
from helpdesk.search.summaries.quotable import NO_PASSAGES, ComparedPassages


@dataclass(frozen=True)
class MatchGroup:
    matches: list[Match]  # the one that speaks for it first, or else the best
    passages: ComparedPassages = (
        NO_PASSAGES  # those that grouping compared already, for the summary to choose from
    )
    is_leftover: bool = False  # it holds the cases for which the other groups had no room


@dataclass(frozen=True)
class Grouping:
    groups: list[MatchGroup]
    # (cases, cases) in the order of the groups, for the explanation; empty if nothing was compared.
    similarity: Floats = field(default_factory=lambda: np.zeros((0, 0)))
    doubtful: bool = False
    choices: list[Choice] = field(default_factory=list)
