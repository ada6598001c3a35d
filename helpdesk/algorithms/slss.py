"""Sentence-level semantic similarity (SLSS): as the paper prints it, and in a graded form."""

from collections.abc import Iterator

import numpy as np

from helpdesk.algorithms.arrays import Floats, Integers

OTHER_ROLE = 0.8  # what a match in another role is worth in the graded form; lower trusts the parser more
_BLOCK = 1024  # rows compared at a time, which bounds memory


def printed(entries: Integers, sentence_of: Integers, related: Floats, sentences: int) -> Floats:
    """Equations 1 to 3.

    entries: (E, 3) distinct rows of frame, role and term. sentence_of: (F,) each frame's sentence,
    ascending. related: (V, V), 1 where two terms match.
    """
    frames = len(sentence_of)
    total = np.zeros((frames, frames), dtype=np.float32)
    common = np.zeros((frames, frames), dtype=np.uint8)
    for role in np.unique(entries[:, 1]):
        frame, _, term = entries[entries[:, 1] == role].T
        holders, row = np.unique(frame, return_inverse=True)
        terms, column = np.unique(term, return_inverse=True)
        sets = np.zeros((len(holders), len(terms)), dtype=np.float32)
        sets[row, column] = 1
        size = sets.sum(axis=1)
        matched = sets @ np.minimum(sets @ related[np.ix_(terms, terms)], 1).T  # terms of m found in n
        from_smaller = matched * (np.sign(size - size[:, None]) + 1) / 2  # equal sizes: half each way
        pairs = np.ix_(holders, holders)
        total[pairs] += (from_smaller + from_smaller.T) / np.maximum.outer(size, size)
        common[pairs] += 1
    similarity = np.zeros((sentences, sentences), dtype=np.float32)
    if frames:
        present, starts = np.unique(sentence_of, return_index=True)
        fsim = total / np.maximum(common, 1)
        best = np.maximum.reduceat(np.maximum.reduceat(fsim, starts, axis=0), starts, axis=1)
        similarity[np.ix_(present, present)] = best
    return similarity


def graded(entries: Integers, weights: Floats, grades: Floats, sentences: int) -> Floats:
    """How much of each sentence's weight the other covers, as the mean of both directions.

    entries: (E, 3) rows of sentence (ascending), role and term. weights: (V,). grades: (V, V) in [0, 1].
    """
    covered = np.zeros((sentences, sentences), dtype=np.float32)
    sentence, role, term = entries.T
    present, starts = np.unique(sentence, return_index=True)
    weight = weights[term]
    for first, last in _blocks(starts, len(entries)):
        rows = slice(starts[first], starts[last] if last < len(starts) else None)
        match = grades[term[rows]].take(term, axis=1)
        # Matches are few, so only they are visited.
        own, other = np.nonzero(match)
        worth = match[own, other] * np.where(role[rows][own] == role[other], 1, OTHER_ROLE).astype(np.float32)
        best = np.zeros((len(match), sentences), dtype=np.float32)
        np.maximum.at(best.reshape(-1), own * sentences + sentence[other], worth)
        bounds = starts[first:last] - starts[first]
        total = np.add.reduceat(weight[rows], bounds)
        covered[present[first:last]] = np.add.reduceat(best * weight[rows, None], bounds) / total[:, None]
    return (covered + covered.T) / 2


def _blocks(starts: Integers, entries: int) -> Iterator[tuple[int, int]]:
    """Runs of whole sentences with about `_BLOCK` entries each."""
    edges = np.unique(np.append(np.searchsorted(starts, np.arange(0, entries, _BLOCK)), len(starts)))
    return zip(edges[:-1].tolist(), edges[1:].tolist(), strict=True)
