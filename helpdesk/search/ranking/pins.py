"""Whether a question is one that an agent has pinned an answer to, or a paraphrase of it."""

import numpy as np
from numpy.typing import NDArray

from helpdesk.algorithms.arrays import unit
from helpdesk.context import Curation
from helpdesk.index.interface import Candidates
from helpdesk.search.query import Query
from helpdesk.search.weights import Weights


def pinned(query: Query, candidates: Candidates, curation: Curation, weights: Weights) -> NDArray[np.bool_]:
    """(candidates,): true for the case of the nearest pin, if that covers the question."""
    wordings = candidates.wordings
    rows = [
        row
        for row, (pin, case_id) in enumerate(
            zip(wordings.ids.tolist(), wordings.case_ids.tolist(), strict=True)
        )
        if pin in curation.pins and curation.shown_as.get(case_id, case_id) in curation.approved
    ]
    if not rows:
        return np.zeros(len(candidates.ids), dtype=bool)
    pins = unit(wordings.vectors[rows].astype(np.float32))  # (pins, dimensions)
    nearest = int((pins @ query.vector).argmax())
    cosine, is_own = float(pins[nearest] @ query.vector), candidates.ids == wordings.case_ids[rows[nearest]]
    # A case that is close to this question, and far less to the pinned one, shows that the two differ.
    closest = candidates.vectors[(candidates.vectors @ query.vector).argmax()]
    contrast = float(closest @ query.vector - closest @ pins[nearest])
    return is_own & (
        cosine >= weights.pin_always or (cosine >= weights.pin_from and contrast <= weights.pin_contrast)
    )
