"""The mixture language model: P(w | case) = λE P(w | general) + λT P(w | request) + λD P(w | core)."""

import numpy as np

from helpdesk.algorithms.arrays import Floats, Integers

# ΛE, λT, λD; a lower λD leaves fewer and more specific words in a core.
GENERAL, REQUEST, DOCUMENT = 0.5, 0.2, 0.3
_ENGLISH_SHARE = 0.1  # the least; more steadies rare words, and overrates the base's own jargon
_EVEN_AT = 500  # postings, at which the base and general English count the same
SMOOTHING = 3  # the general model weighs as much as this many average cases; more favours long cases


def general_model(cases_with_term: Integers, postings: int, english: Floats) -> Floats:
    """The base's own word frequencies, with general English to steady a small base."""
    share = max(_ENGLISH_SHARE, _EVEN_AT / (_EVEN_AT + postings))
    return (1 - share) * cases_with_term / max(postings, 1) + share * english


def term_evidence(counts: Integers, general: Floats | float, mean_length: float) -> Floats:
    """With `length_penalty`, log P(w | case) / P(w | general) under Dirichlet smoothing.

    Its mean over the request's words is the smoothed KL score. The two parts are apart because this
    one is zero for absent words, so an index need only visit the cases that hold a word.
    """
    return np.log1p(counts / (SMOOTHING * mean_length * general))


def length_penalty(lengths: Floats, mean_length: float) -> Floats:
    return -np.log1p(lengths / (SMOOTHING * mean_length))


def cores(counts: Floats, general: Floats, request: Floats) -> Floats:
    """(cases, terms): what is left of each case once general English and the request are explained away.

    The maximum-likelihood core is max(0, t c − b / λD), with t such that it sums to 1. Taking the words
    in order of b / c, t is the smallest value that any prefix of them gives. EM reaches the same point.
    """
    offset = (GENERAL * general + REQUEST * request) / DOCUMENT
    models = np.zeros(counts.shape, dtype=np.float32)
    for model, own in zip(models, counts, strict=True):
        if len(held := np.flatnonzero(own)):
            order = held[np.argsort(offset[held] / own[held])]
            scale = ((1 + np.cumsum(offset[order])) / np.cumsum(own[order])).min()
            model[order] = np.maximum(0, scale * own[order] - offset[order])
    return models


def core_similarity(models: Floats) -> Floats:
    """One minus the Jensen-Shannon divergence in bits, to which only shared words contribute."""
    size = len(models)
    sums = np.zeros(size * size, dtype=np.float32)
    words, holders = np.nonzero(models.T)
    starts, counts = np.unique(words, return_index=True, return_counts=True)[1:]
    for count in np.unique(counts[counts > 1]):  # words with equally many holders are taken together
        entries = starts[counts == count, None] + np.arange(count)
        rows, p = holders[entries], models[holders[entries], words[entries]]
        shares = p[:, :, None] * np.log2(1 + p[:, None, :] / p[:, :, None])
        np.add.at(sums, (rows[:, :, None] * size + rows[:, None, :]).ravel(), shares.ravel())
    similarity = (sums.reshape(size, size) + sums.reshape(size, size).T) / 2
    np.fill_diagonal(similarity, 1)
    return np.clip(similarity, 0, 1)
