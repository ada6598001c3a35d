"""The weights that a method hands to its stages. The defaults are those of `semantic`.

They were chosen on the collections in docs/figures.md, which also shows what each one adds.
"""

from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple


class Odds(NamedTuple):
    """What each sign adds to the log-odds that a reply solves the question. `ranking/odds.py` defines the signs.

    They are fitted by `python -m benchmarks.odds DATA`.
    """

    rank_score: float = 1.16
    relevance: float = 3.84
    reply_closeness: float = 2.18
    agreement: float = 3.57
    states_a_fix: float = 0.77
    age: float = -0.2
    own_story: float = -0.67
    same_subject: float = 0.68
    unasked_subject: float = -0.18
    other_subject: float = -0.53


@dataclass(frozen=True)
class Weights:
    # Ranking. The unit is one standard deviation among a question's candidates.

    # The words' share against meaning, for a short and for a long question. More finds codes, less finds paraphrases.
    words_share: tuple[float, float] = (0.2, 0.4)
    # The most that words can add. Higher lets a case that merely repeats the words run away.
    words_cap: float = 3.0
    # How much of the candidates' mean vector is taken off. More stresses what tells them apart, and their noise.
    # Less lets confirmed cases bury the others.
    local_centring: float = 0.35
    # How fast a long case turns into its best section as that fits better. More finds details, and favours long cases.
    sections: float = 5.0
    # How far the question moves toward its best cases. More helps a terse question, and entrenches a wrong start.
    feedback: float = 0.4
    # How far a case moves toward the scores of its neighbours. More favours common problems over rare ones.
    neighbour_pull: float = 3.0
    # For holding the question's rare codes. It must outweigh meaning, since the encoder cannot tell codes apart.
    exact: float = 6.0
    # For graded SLSS between question and title. More trusts the parser, which often misreads titles.
    roles: float = 0.5
    # Taken off a case that asks the reverse. More also buries the cases that were misread as reversals.
    reversal: float = 2.0
    # A pin covers a question from the first cosine, unless the nearest case is closer to that question than to the pinned
    # one by the second number; and always from the third. Looser covers more paraphrases, and more look-alikes.
    pin_from: float = 0.6
    pin_contrast: float = 0.15
    pin_always: float = 0.88
    # A confirmed question closer to the query than this cosine is ignored. Only a fair test sets it.
    ignore_confirmed_above: float = inf

    # Cards. The unit is the log-odds that a reply solves the question.

    odds: Odds = field(default_factory=Odds)
    # For naming a server, a user or an outage that the question does not. More also buries a team's only answer.
    risky_detail: float = 3.0
    # For advice about another provider, platform or version than the question's. More also buries advice that carries over.
    rival: float = 2.5
    # For advising what the customer has tried. More also buries a reply that merely starts with the same step.
    tried: float = 3.0
    # For the approved answer that fits best, times the square of its fit. More lets it lead against more tickets.
    approved: float = 7.0
    # Replies this alike give the same fix. Lower makes larger groups, and more of their counts wrong.
    same_fix: float = 0.27
    # The same, for an approved answer to speak for a card that it is not in. Lower takes in fixes that only look alike.
    surely_same_fix: float = 0.45
    # A reply this much like an earlier card's gets no card. Lower shows more varied fixes, and fewer likely ones.
    repeat: float = 0.3
    # The same, for the share of its words that the earlier card has too.
    contained: float = 0.6
    # The same, for the cosine of their vectors.
    paraphrase: float = 0.76
    # A card needs to be within this of the first. More shows more long shots.
    behind_first: float = 2.5

    # Below this an answer is doubtful; `doubt.py` has the scale. Higher is right more often, and doubts more good answers.
    sure_from: float = 0.8

    # Similarity between texts, which runs from 0 to 1.

    # Graded SLSS's share against the cosine. More attends to roles, and misses more paraphrases.
    slss_share: float = 0.2
    # The share that a pair loses when only one text is negated. More also parts "fails" from "does not work".
    negation_loss: float = 0.12
    # The share that a pair loses when one text reverses the other. More also parts pairs that were misread.
    reversal_loss: float = 0.55
    # How much of the texts' mean vector is taken off. More separates near topics, but ties a score to its batch.
    centring: float = 0.0
    # The share of the mixture model's cores in grouping any texts. More groups by words, less by sentences.
    core_share: float = 0.15
