"""Groups the whole base by fix, without a question."""

import re
from collections.abc import Sequence
from itertools import compress

import numpy as np

from helpdesk.algorithms.arrays import unit
from helpdesk.context import Context
from helpdesk.search.ranking.replies import STATES_A_FIX
from helpdesk.store import analyses
from helpdesk.text.words import terms

# The mean cosine within a group. Lower makes larger groups, whose one answer then hides replies that said something else.
SAME_FIX = 0.2
_SAME_SUBJECT = 0.5  # the cosine of two replies' vectors; below it they share their words by chance
_CHARACTERS = 2_000  # of a reply; the rest of a long article would make it resemble many by chance
_LINK = re.compile(r"https?://[^/\s]+(?:/[^/\s?#)]+)*/([^/\s?#)]+)")


def groups(context: Context) -> list[tuple[list[int], list[float]]]:
    """The ids of each group's cases, the most typical first, and how typical each is."""
    from helpdesk.algorithms import clusters  # SciPy is slow to import

    with context.database.read() as connection:
        fixes = dict(analyses.helpful_passages(connection, context.model, STATES_A_FIX))
    ids, known = list(fixes), {text: fix_terms(text) for text in set(fixes.values())}
    found = clusters.by_average_link(clusters.tf_idf([known[text] for text in fixes.values()]), SAME_FIX)
    listed = [
        dict(zip((ids[row] for row in rows.tolist()), scores.tolist(), strict=True)) for rows, scores in found
    ]
    dimensions = context.models.encoder.dimensions
    with context.database.read() as connection:
        stored = analyses.reply_vectors(connection, [id_ for group in listed for id_ in group], dimensions)
    kept = []
    for group in listed:
        joined = b"".join(stored.get(id_, bytes(dimensions)) for id_ in group)
        vectors = unit(np.frombuffer(joined, np.int8).reshape(-1, dimensions).astype(np.float32))
        members = list(compress(group, vectors @ vectors[0] >= _SAME_SUBJECT))
        kept.append((members, [round(group[id_], 3) for id_ in members]))
    return kept


def fix_terms(text: str) -> Sequence[str]:
    """Of a link only the last part counts, or any two pages of one site would be the same fix."""
    return terms(_LINK.sub(r"\1", text[:_CHARACTERS]))
