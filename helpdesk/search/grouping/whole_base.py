"""Groups the whole base by fix, without a question."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from helpdesk.algorithms.arrays import Floats, Integers, unit
from helpdesk.context import Context
from helpdesk.search.ranking.replies import STATES_A_FIX
from helpdesk.store import analyses
from helpdesk.text.opposition import are_opposed
from helpdesk.text.words import terms

# The mean cosine within a group. Lower makes larger groups, whose one answer then hides replies that said something else.
SAME_FIX = 0.2
_SAME_SUBJECT = 0.5  # the cosine of two replies' vectors; below it they share their words by chance
# Two groups are one fix in two authors' words if their means are this close, by vectors and by words.
_SAME_MEANING, _SAME_WORDS = 0.82, 0.25
_SAID = 0.35  # of a reply's terms, by weight, that the most typical one must have; less hides replies that say more
_CHECKED = 1_500  # cases, of the smallest groups, that are checked for opposite advice here; a draft checks all of its own
_CHARACTERS = 2_000  # of a reply; the rest of a long article would make it resemble many by chance
_LINK = re.compile(r"https?://[^/\s]+(?:/[^/\s?#)]+)*/([^/\s?#)]+)")


def groups(context: Context) -> list[tuple[list[int], list[float]]]:
    """The ids of each group's cases, the most typical first, and how typical each is."""
    from helpdesk.algorithms import clusters  # SciPy is slow to import

    with context.database.read() as connection:
        fixes = dict(analyses.helpful_passages(connection, context.model, STATES_A_FIX))
    ids, known = np.array(list(fixes)), {text: fix_terms(text) for text in set(fixes.values())}
    matrix = clusters.tf_idf([known[text] for text in fixes.values()])
    found = clusters.by_average_link(matrix, SAME_FIX)
    vectors = _reply_vectors(context, [id_ for rows in found for id_ in ids[rows].tolist()])

    def vectors_of(rows: Integers) -> Floats:
        return np.array([vectors[id_] for id_ in ids[rows].tolist()])

    found = [rows[vectors_of(rows) @ vectors_of(rows[:1])[0] >= _SAME_SUBJECT] for rows in found]
    found = [rows for rows in found if len(rows) > 1]
    means = unit(np.array([vectors_of(rows).mean(axis=0) for rows in found]))
    joined = clusters.joined(matrix, found, means @ means.T >= _SAME_MEANING, _SAME_WORDS) if found else []
    holders = Counter(term for own in known.values() for term in set(own))
    idf = {term: 1 + math.log(len(known) / count) for term, count in holders.items()}
    listed, checked = [], 0
    for rows, typical in sorted(joined, key=lambda cluster: len(cluster[0])):
        texts, checked = [fixes[id_] for id_ in ids[rows].tolist()], checked + len(rows)
        said = set(known[texts[0]])
        agree = [
            _share_said(known[text], said, idf) >= _SAID
            and (checked > _CHECKED or not are_opposed(texts[0], text))
            for text in texts
        ]
        listed.append((ids[rows][agree].tolist(), [round(score, 3) for score in typical[agree].tolist()]))
    return listed


def _share_said(own: Sequence[str], said: set[str], idf: dict[str, float]) -> float:
    return sum(idf[term] for term in said.intersection(own)) / sum(idf[term] for term in set(own))


def _reply_vectors(context: Context, ids: list[int]) -> dict[int, Floats]:
    """Zero for a case that has just been erased."""
    dimensions = context.models.encoder.dimensions
    with context.database.read() as connection:
        stored = analyses.reply_vectors(connection, ids, dimensions)
    joined = b"".join(stored.get(id_, bytes(dimensions)) for id_ in ids)
    return dict(
        zip(ids, unit(np.frombuffer(joined, np.int8).reshape(-1, dimensions).astype(np.float32)), strict=True)
    )


def fix_terms(text: str) -> Sequence[str]:
    """Of a link only the last part counts, or any two pages of one site would be the same fix."""
    return terms(_LINK.sub(r"\1", text[:_CHARACTERS]))
