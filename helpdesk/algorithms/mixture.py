"""The mixture language model: P(w | case) = λE P(w | general) + λT P(w | request) + λD P(w | core)."""

import numpy as np

from helpdesk.algorithms.arrays import Floats, Integers

GENERAL, REQUEST, DOCUMENT = 0.5, 0.2, 0.3  # λE, λT, λD
_ENGLISH_SHARE = 0.1
SMOOTHING = 3  # the general model weighs as much as this many average cases


def general_model(cases_with_term: Integers, postings: int, english: Floats) -> Floats:
    """The base's own word frequencies, with general English to steady a small base."""
    share = max(_ENGLISH_SHARE, 500 / (500 + postings))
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
    with np.errstate(divide="ignore", invalid="ignore"):
        order = np.argsort(offset / counts, axis=1)
        scales = (1 + np.cumsum(offset[order], axis=1)) / np.cumsum(
            np.take_along_axis(counts, order, 1), axis=1
        )
        scale = np.nan_to_num(scales.min(axis=1, keepdims=True, initial=np.inf), posinf=0)
    return np.maximum(0, scale * counts - offset)


def core_similarity(models: Floats) -> Floats:
    """One minus the Jensen-Shannon divergence in bits, to which only shared words contribute."""
    similarity = np.zeros((len(models), len(models)))
    shared = models[:, (models > 0).sum(axis=0) > 1]
    for at, model in enumerate(shared):
        held = model > 0
        p, q = model[held], shared[:, held]
        similarity[at] = (p * np.log2(1 + q / p) + q * np.log2(1 + p / np.maximum(q, 1e-30))).sum(axis=1) / 2
    np.fill_diagonal(similarity, 1)
    return np.clip(similarity, 0, 1)
