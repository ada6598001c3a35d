"""Tells from a passage's vector what it does: state a fix, explain a cause, or neither.

The classifier is fitted on loading, from model-written examples, so it suits whichever encoder is set.
"""

import numpy as np

from helpdesk.algorithms.arrays import Floats
from helpdesk.resources import DATA
from helpdesk.text.encoder import Encoder, Vectors

_STEPS, _RATE = 300, 12.0  # of gradient descent; more steps slow the start and change little
_DECAY = 4e-4  # more makes it less sure of itself; less learns the examples by heart


class PassageClassifier:
    def __init__(self, encoder: Encoder) -> None:
        lines = (DATA / "passage-kinds.tsv").read_text(encoding="utf-8").splitlines()
        kinds, texts = zip(*(line.split("\t") for line in lines), strict=True)
        self._names = sorted(set(kinds))
        vectors = encoder.encode_all(texts)
        self._centre = vectors.mean(axis=0)
        vectors -= self._centre
        truth = np.array(kinds)[:, None] == np.array(self._names)
        self._weights = np.zeros((encoder.dimensions, len(self._names)))
        for _ in range(_STEPS):  # multinomial logistic regression
            gradient = vectors.T @ (_softmax(vectors @ self._weights) - truth) / len(texts)
            self._weights -= _RATE * (gradient + _DECAY * self._weights)

    def chances(self, vector: Vectors) -> dict[str, float]:
        """The probability of each kind."""
        return dict(zip(self._names, _softmax((vector - self._centre) @ self._weights).tolist(), strict=True))


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores)
    return odds / odds.sum(axis=-1, keepdims=True)
