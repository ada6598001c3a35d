"""Similarity between sentences or short texts. Each function returns a symmetric matrix, (texts, texts), in [0, 1]."""

from collections.abc import Sequence

import numpy as np

from helpdesk.algorithms import slss
from helpdesk.algorithms.arrays import Floats, Integers, incidence, numbered, unit
from helpdesk.search.weights import Weights
from helpdesk.text.analysis import parse_texts
from helpdesk.text.claims import reversals
from helpdesk.text.english.frequencies import rarity
from helpdesk.text.english.wordnet import Relation, wordnet
from helpdesk.text.models import Models
from helpdesk.text.parsed import ParsedText
from helpdesk.text.sentences import sentences

# How much of one text is compared. The cost grows with the square, and the opening decides.
_MOST_CHARACTERS = 2_000
_MOST_WORDS = 32  # in the graded form
_MOST_FRAMES = 12  # in the paper's form

# What a match is worth in the graded form. Higher finds more paraphrases, and more of WordNet's far-fetched links.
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


def of_texts_by_roles(texts: list[str], models: Models, weights: Weights) -> Floats:
    return paper_slss(_parsed(texts, models))


def of_texts_by_meaning(texts: list[str], models: Models, weights: Weights) -> Floats:
    with models.encoder.encoding_in_background(texts) as vectors:
        parsed = _parsed(texts, models)
    return by_meaning(parsed, unit(vectors - weights.centring * vectors.mean(axis=0)), weights)


def paper_slss(texts: Sequence[ParsedText]) -> Floats:
    frames = [(at, frame) for at, text in enumerate(texts) for frame in text.frames[:_MOST_FRAMES]]
    entries, lemmas = _entries(
        [[(role, word) for role, words in frame.items() for word in words] for _, frame in frames]
    )
    owners = np.array([at for at, _ in frames], dtype=np.int64)
    return _symmetric(slss.printed(entries, owners, PAPER_MATCHES[wordnet().relations(lemmas)], len(texts)))


def by_meaning(texts: Sequence[ParsedText], vectors: Floats, weights: Weights) -> Floats:
    """The cosine with graded SLSS, less for negation and reversal. vectors: (texts, dimensions), of length 1."""
    blend = (1 - weights.slss_share) * np.maximum(vectors @ vectors.T, 0) + weights.slss_share * graded_slss(
        texts
    )
    negated = np.array([text.is_negated for text in texts])
    blend = blend * (1 - weights.negation_loss * (negated != negated[:, None]))
    return _symmetric(blend * (1 - weights.reversal_loss * reversed_pairs(texts)))


def graded_slss(texts: Sequence[ParsedText]) -> Floats:
    roles = [
        {word: role for frame in text.frames for role, words in frame.items() for word in words}
        for text in texts
    ]
    entries, lemmas = _entries([[(role, word) for word, role in own.items()][:_MOST_WORDS] for own in roles])
    rarities = np.array([rarity(lemma) for lemma in lemmas], dtype=np.float32)
    return slss.graded(entries, rarities, _GRADES[wordnet().relations(lemmas)], len(texts))


def reversed_pairs(texts: Sequence[ParsedText]) -> Floats:
    """1 where each of two texts claims something that the other reverses."""
    claims = [text.claims for text in texts]
    opposites = [reversals(own) for own in claims]
    disputed = numbered([set().union(*claims) & frozenset().union(*opposites)])
    opposes = np.minimum(incidence(opposites, disputed) @ incidence(claims, disputed).T, 1)
    return opposes * opposes.T


def _parsed(texts: list[str], models: Models) -> list[ParsedText]:
    return parse_texts([sentences(text[:_MOST_CHARACTERS]) for text in texts], models)


def _entries(rows: list[list[tuple[str, str]]]) -> tuple[Integers, list[str]]:
    """(entries, 3): the numbers of each word's row, role and lemma. And the lemmas by their numbers."""
    roles: dict[str, int] = {}
    lemmas: dict[str, int] = {}
    entries = [
        (at, roles.setdefault(role, len(roles)), lemmas.setdefault(word, len(lemmas)))
        for at, row in enumerate(rows)
        for role, word in row
    ]
    return np.array(entries, dtype=np.int64).reshape(-1, 3), list(lemmas)


def _symmetric(matrix: Floats) -> Floats:
    matrix = np.clip((matrix + matrix.T) / 2, 0, 1)
    np.fill_diagonal(matrix, 1)
    return matrix
