"""The default grouping. A card is one fix, and one case speaks for it.

SNMF forms the groups over "gives the same fix", and the paper's λ score chooses the speaker of each.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from helpdesk.algorithms import snmf
from helpdesk.algorithms.arrays import Floats
from helpdesk.search import doubt, narrowing
from helpdesk.search.grouping import same_fix
from helpdesk.search.grouping.groups import Grouping, MatchGroup
from helpdesk.search.query import Query
from helpdesk.search.ranking.matches import Match
from helpdesk.search.ranking.odds import log_odds, signs_of
from helpdesk.search.ranking.replies import Reply, reply_to
from helpdesk.search.similarity import reversed_pairs
from helpdesk.search.summaries.choosing import LAMBDA
from helpdesk.search.weights import Weights
from helpdesk.text.english.cues import FIRST_PERSON
from helpdesk.text.opposition import are_opposed

_MOST_CARDS = 8  # the page shows three, and the others on request
# SNMF sees links from this; it is below `Weights.same_fix`, so that weak links still shape a group.
_LINKED = 0.15
_FACTS_WITHIN = 3  # the best cases; further down, a reply without a fix is nearly always chatter
_PINNED = 100.0  # more log-odds than all other signs together
_SURELY_MEANT = 0.9  # the relevance of a case that was cited or confirmed, which is shown whatever it says


def group(query: Query, matches: list[Match], weights: Weights) -> Grouping:
    replies = [reply_to(query, match) for match in matches]
    alike, contains = same_fix.between(query, replies)  # (cases, cases)
    # A menu path makes vectors alike whatever is done at its end, so those replies are compared by words alone.
    vectors = np.array([reply.vector * (not same_fix.has_a_way_there(reply.text)) for reply in replies])
    repeats = (
        (alike >= weights.repeat)
        | (contains >= weights.contained)
        | (vectors @ vectors.T >= weights.paraphrase)
    )
    signs = signs_of(query, replies, alike)
    odds = log_odds(query, replies, signs, weights)  # (cases,)
    reversed_problems = reversed_pairs([match.analysis.problem for match in matches])

    def agree(one: int, other: int) -> bool:
        return not (reversed_problems[one, other] or are_opposed(replies[one].text, replies[other].text))

    rows = [row for row in np.argsort(-odds, kind="stable").tolist() if _deserves_a_card(replies[row], row)]
    approved = [
        row
        for row in rows
        if matches[row].is_pinned or (matches[row].case.approved and not signs["other_subject"][row])
    ]
    rows = [row for row in rows if not matches[row].stands_by]
    # Rank scores are relative, so among a few good cases they blow small gaps up. They order the cards, and drop none.
    merit = odds - weights.odds.rank_score * signs["rank_score"]
    # What the team has decided moves a case up, and pushes none out.
    decided = np.array([_PINNED * match.is_pinned + weights.approved * match.fit**2 for match in matches])
    rows = [row for row in rows if merit[row] + decided[row] >= merit[rows[0]] - weights.behind_first]
    highest = np.where(
        [match.yields and not match.is_pinned for match in matches], odds[rows[:1]].sum(), np.inf
    )
    rows.sort(
        key=lambda row: -min(odds[row] + decided[row], highest[row])
    )  # of two equals, the likelier stays first
    cards = list(_cards(rows, approved, odds, alike, repeats, agree, weights))
    if not cards:
        return Grouping([])
    close = [match for match in matches if not match.stands_by]
    shown = [row for card in cards for row in card]
    return Grouping(
        [MatchGroup([matches[row] for row in card]) for card in cards],
        alike[np.ix_(shown, shown)],
        doubtful=doubt.is_doubtful(query, matches, shown, float(signs["agreement"][shown[0]]), weights),
        choices=narrowing.choices(query, close),
    )


def _deserves_a_card(reply: Reply, rank: int) -> bool:
    """A fix does. So does a top case's statement of fact, such as opening hours, which reads like no fix."""
    stands_alone = any(not passage.dangling for _, passage in reply.passages)
    is_fact = rank < _FACTS_WITHIN and stands_alone and not FIRST_PERSON.search(reply.text)
    cited = "case number" in reply.match.parts and reply.match.relevance >= _SURELY_MEANT
    return reply.holds_a_fix or is_fact or cited


def _cards(
    rows: list[int],
    approved: list[int],
    odds: Floats,
    alike: Floats,
    repeats: NDArray[np.bool_],
    agree: Callable[[int, int], bool],
    weights: Weights,
) -> Iterator[list[int]]:
    """Each card's cases, its speaker first. `rows` are the cases that may be shown, likeliest first.

    `approved` are the team's answers that may speak for them.
    """
    if not rows:
        return
    graph = snmf.neighbour_graph(alike[np.ix_(rows, rows)], _LINKED)
    groups = dict(zip(rows, snmf.partition(graph, _MOST_CARDS, restarts=1).tolist(), strict=True))

    def with_the_fix_of(first: int) -> list[int]:
        card = [first]
        for row in rows:
            is_alike = row != first and groups[row] == groups[first] and alike[first, row] >= weights.same_fix
            if is_alike and all(agree(member, row) for member in card):
                card.append(row)
        return card

    for _ in range(_MOST_CARDS):
        if not rows:
            return
        speaker = rows[0] if rows[0] in approved else _speaker(with_the_fix_of(rows[0]), odds, alike)
        card = with_the_fix_of(speaker)
        repeated = [row for row in rows if row not in card and repeats[speaker, row] and agree(speaker, row)]
        # Where the team has an answer with this fix, that speaks for it.
        same = (
            row
            for row in approved
            if row in (*card, *repeated) or alike[speaker, row] >= weights.surely_same_fix
        )
        own = next((row for row in same if agree(speaker, row)), None)
        if own is not None and speaker not in approved:
            card = [own, *(row for row in card if row != own and agree(own, row))]
        yield card
        rows = [row for row in rows if row not in card and row not in repeated]
        approved = [row for row in approved if row not in (*card, *repeated)]


def _speaker(rows: list[int], odds: Floats, alike: Floats) -> int:
    """By the paper's λ F1 + (1 − λ) F2: agreement with the group, and closeness to the question.

    The second is each reply's odds beside the best's. They also weigh the whole, so that a typical reply that suits
    this customer badly does not speak.
    """
    agreement = (alike[np.ix_(rows, rows)].sum(axis=1) - 1) / max(len(rows) - 1, 1)  # (rows,)
    closeness = np.exp(odds[rows] - odds[rows].max())
    return rows[int(((LAMBDA * agreement + (1 - LAMBDA) * closeness) * np.sqrt(closeness)).argmax())]
