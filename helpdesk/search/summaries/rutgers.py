"""The summarizer of Boros, Kantor and Neu (2001): one sentence from each topic in turn."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from helpdesk.algorithms.arrays import Floats, Integers, unit
from helpdesk.answers import Passage
from helpdesk.search.summaries.choosing import Limit
from helpdesk.search.weights import Weights
from helpdesk.text.models import Models
from helpdesk.text.sentences import sentence_spans
from helpdesk.text.words import terms

# These four are the paper's.
_WORDS = range(5, 31)  # of a sentence
_TERM_SHARE = 0.02  # of the sentences, which must hold a term
_SEEDS, _TOPICS = 30, 10
_MOST_LINKED = 3_000  # hierarchical clustering is quadratic, so a sample this large gives the seeds
_STEPS = 50  # of k-means, which nearly always settles sooner


def summarize(
    documents: Sequence[str], question: str, limit: Limit, models: Models, weights: Weights
) -> list[Passage]:
    every = [
        Passage(span.text, span.start, span.end, number)
        for number, text in enumerate(documents)
        for span in sentence_spans(text)
    ]
    sentences = [sentence for sentence in every if len(sentence.text.split()) in _WORDS] or every
    counts = _term_counts([sentence.text for sentence in sentences])
    summary: dict[str, Passage] = {}
    for turn in zip_longest(*_topics(counts)):
        for sentence in (sentences[row] for row in turn if row is not None):
            left = limit.less(1, sentence.text)
            if left.exceeded and summary:
                return list(summary.values())
            if not left.exceeded and sentence.text not in summary:
                summary[sentence.text], limit = sentence, left
    return list(summary.values())


def _term_counts(sentences: list[str]) -> Floats:
    bags = [Counter(term for term in terms(sentence) if term.isalpha()) for sentence in sentences]
    holders = Counter(term for bag in bags for term in bag)
    kept = [term for term, count in holders.items() if count > _TERM_SHARE * len(bags)]
    return np.array([[bag.get(term, 0) for term in kept] for bag in bags], dtype=float).reshape(
        len(bags), len(kept)
    )


def _topics(counts: Floats) -> list[list[int]]:
    """The largest clusters, nearest to the collection's centre first, each with its most central row first."""
    rows = np.flatnonzero(counts.any(axis=1))
    if len(rows) < 2:
        return [rows.tolist() or list(range(len(counts)))]
    labels = _clusters(counts[rows])
    clusters = [rows[labels == label] for label, _ in Counter(labels.tolist()).most_common(_TOPICS)]
    collection = unit(counts.sum(axis=0))
    clusters.sort(key=lambda members: -float(unit(counts[members].mean(axis=0)) @ collection))
    return [
        members[np.argsort(-unit(counts[members]) @ counts[members].mean(axis=0), kind="stable")].tolist()
        for members in clusters
    ]


def _clusters(counts: Floats) -> Integers:
    """Hierarchical clustering by cosine gives the seeds, and k-means goes on from them."""
    from scipy.cluster.hierarchy import fcluster, linkage

    members = counts[:: 1 + len(counts) // _MOST_LINKED]
    seeds = min(_SEEDS, max(1, len(members) // 2))  # with few sentences, each would be its own cluster
    labels = fcluster(linkage(members, "average", "cosine"), seeds, "maxclust")
    for _ in range(_STEPS):
        centres = unit((labels == np.unique(labels)[:, None]) @ members)
        nearest = (counts @ centres.T).argmax(axis=1)
        if np.array_equal(nearest, labels):
            break
        labels, members = nearest, counts
    return labels
