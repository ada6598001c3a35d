"""The weights that a method hands to its stages. The defaults are those of `semantic`.

They were chosen on the collections in docs/figures.md, which also shows what each one adds.
"""

from dataclasses import dataclass
from math import inf


@dataclass(frozen=True)
class Weights:
    # Ranking. The unit is one standard deviation among a question's candidates.

    # The words' share against meaning, for a short and for a long question. More finds codes, less finds paraphrases.
    words_share: tuple[float, float] = (0.2, 0.4)
    # The most that words can add. Higher lets a case that merely repeats the words run away.
    words_cap: float = 3.0
    # How much of the candidates' mean vector is taken off. More stresses what tells them apart, and their noise.
    local_centring: float = 0.35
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
    # A confirmed question closer to the query than this cosine is ignored. Only a fair test sets it.
    ignore_confirmed_above: float = inf

    # Similarity between texts, which runs from 0 to 1.

    # Graded SLSS's share against the cosine. More attends to roles, and misses more paraphrases.
    slss_share: float = 0.2
    # The share that a pair loses when only one text is negated. More also parts "fails" from "does not work".
    negation_loss: float = 0.12
    # The share that a pair loses when one text reverses the other. More also parts pairs that were misread.
    reversal_loss: float = 0.45
    # How much of the texts' mean vector is taken off. More separates near topics, but ties a score to its batch.
    centring: float = 0.0
    # The share of the mixture model's cores in grouping any texts. More groups by words, less by sentences.
    core_share: float = 0.15
