"""The sentence-by-sentence similarity matrix of each method."""

from collections.abc import Sequence

import numpy as np

from helpdesk.algorithms import slss
from helpdesk.algorithms.arrays import Floats, Integers, incidence, numbered
from helpdesk.text.claims import reversals
from helpdesk.text.english import rarity
from helpdesk.text.statements import Statement
from helpdesk.text.wordnet import Relation, wordnet

SLSS_SHARE = 0.2
NEGATION = 0.12  # the share of its similarity that a pair loses when only one of them is negated
REVERSAL = 0.45  # the share of its similarity that a pair loses when one reverses the other
_MAX_ENTRIES = 32  # words of one text in the graded form
_MAX_FRAMES = 12  # frames of one text in the printed form

_GRADE = {
    Relation.SAME: 1.0,
    Relation.SYNONYM: 0.8,
    Relation.DERIVED: 0.8,
    Relation.KIND: 0.5,
    Relation.PART: 0.3,
    Relation.DISTANT_SYNONYM: 0.3,
}
_GRADES = np.array([_GRADE.get(relation, 0) for relation in Relation], dtype=np.float32)
_UNMATCHED = (Relation.NONE, Relation.ANTONYM, Relation.DERIVED)
PAPER_MATCHES = np.array([relation not in _UNMATCHED for relation in Relation], dtype=np.float32)


def paper(statements: Sequence[Statement]) -> Floats:
    frames = [(at, frame) for at, s in enumerate(statements) for frame in s.frames[:_MAX_FRAMES]]
    entries, lemmas = _entries(
        [[(role, word) for role, words in frame.items() for word in words] for _, frame in frames]
    )
    owners = np.array([at for at, _ in frames], dtype=np.int64)
    return _finished(
        slss.printed(entries, owners, PAPER_MATCHES[wordnet().relations(lemmas)], len(statements))
    )


def semantic(statements: Sequence[Statement], vectors: Floats) -> Floats:
    """vectors: one unit vector for each statement."""
    blend = (1 - SLSS_SHARE) * np.maximum(vectors @ vectors.T, 0) + SLSS_SHARE * graded(statements)
    negated = np.array([statement.is_negated for statement in statements])
    return _finished(
        blend * (1 - NEGATION * (negated != negated[:, None])) * (1 - REVERSAL * reversed_pairs(statements))
    )


def graded(statements: Sequence[Statement]) -> Floats:
    roles = [
        {w: role for frame in s.frames for role, words in frame.items() for w in words} for s in statements
    ]
    entries, lemmas = _entries([[(r, w) for w, r in of.items()][:_MAX_ENTRIES] for of in roles])
    weights = np.array([rarity(lemma) for lemma in lemmas], dtype=np.float32)
    return slss.graded(entries, weights, _GRADES[wordnet().relations(lemmas)], len(statements))


def reversed_pairs(statements: Sequence[Statement]) -> Floats:
    """1 where each of two statements claims something that the other reverses."""
    held = [statement.claims for statement in statements]
    against = [reversals(claims) for claims in held]
    disputed = numbered([set().union(*held) & frozenset().union(*against)])
    opposes = np.minimum(incidence(against, disputed) @ incidence(held, disputed).T, 1)
    return opposes * opposes.T


def _entries(rows: list[list[tuple[str, str]]]) -> tuple[Integers, list[str]]:
    roles: dict[str, int] = {}
    lemmas: dict[str, int] = {}
    entries = [
        (at, roles.setdefault(role, len(roles)), lemmas.setdefault(word, len(lemmas)))
        for at, row in enumerate(rows)
        for role, word in row
    ]
    return np.array(entries, dtype=np.int64).reshape(-1, 3), list(lemmas)


def _finished(matrix: Floats) -> Floats:
    matrix = np.clip((matrix + matrix.T) / 2, 0, 1)
    np.fill_diagonal(matrix, 1)
    return matrix
