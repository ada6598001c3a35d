"""Whether a question is one that an agent has pinned an answer to, or a paraphrase of it."""

from dataclasses import replace

import numpy as np

from helpdesk.algorithms.arrays import Floats, unit
from helpdesk.context import Context
from helpdesk.index.interface import Candidates, Wordings
from helpdesk.search.query import PARSED_SENTENCES, Query
from helpdesk.search.similarity import reversed_pairs
from helpdesk.search.weights import Weights
from helpdesk.text import subjects
from helpdesk.text.analysis import parse_texts
from helpdesk.text.english.actions import ENDS_SOMETHING
from helpdesk.text.messages import problem_text
from helpdesk.text.sentences import sentences
from helpdesk.text.subjects import PRODUCT
from helpdesk.text.words import is_exact, terms


def pinned(query: Query, candidates: Candidates, context: Context, weights: Weights) -> Floats:
    """(candidates,): for the case of the nearest pin its cosine, if that covers the question; else zero."""
    wordings, curation = candidates.wordings, context.curation
    rows = [
        row
        for row, (pin, case_id) in enumerate(
            zip(wordings.ids.tolist(), wordings.case_ids.tolist(), strict=True)
        )
        if pin in curation.pins and curation.shown_as.get(case_id, case_id) in curation.approved
    ]
    if not rows:
        return np.zeros(len(candidates.ids))
    pins = unit(wordings.vectors[rows].astype(np.float32))  # (pins, dimensions)
    nearest = int((pins @ query.vector).argmax())
    cosine, is_own = float(pins[nearest] @ query.vector), candidates.ids == wordings.case_ids[rows[nearest]]
    # A case that is close to this question, and far less to the pinned one, shows that the two differ.
    closest = candidates.vectors[(candidates.vectors @ query.vector).argmax()]
    contrast = float(closest @ query.vector - closest @ pins[nearest])
    is_close = cosine >= weights.pin_always or (
        cosine >= weights.pin_from and contrast <= weights.pin_contrast
    )
    return (
        cosine
        * is_own
        * (is_close and not _differs(query, curation.pins[int(wordings.ids[rows[nearest]])], context))
    )


def without(candidates: Candidates, context: Context) -> Candidates:
    """With their other wordings only. A pin covers a question or does not, and has no further pull."""
    if not context.curation.pins:
        return candidates
    others = ~np.isin(candidates.wordings.ids, list(context.curation.pins))
    return replace(candidates, wordings=Wordings._make(array[others] for array in candidates.wordings))


def _differs(query: Query, pinned_question: str, context: Context) -> bool:
    """In what the encoder hardly sees: another code, provider or platform, ending a thing, or the reverse."""
    text = problem_text(pinned_question)
    codes = [set(filter(is_exact, terms(one))) for one in (text, query.text)]
    named = [
        {subject.key for subject in subjects.named(one) if subject.kind != PRODUCT}
        for one in (text, query.text)
    ]
    if any(own and asked and own.isdisjoint(asked) for own, asked in (codes, named)):
        return True
    if bool(ENDS_SOMETHING.search(text)) != bool(ENDS_SOMETHING.search(query.text)):
        return True
    (parsed,) = parse_texts([sentences(text)[:PARSED_SENTENCES]], context.models)
    return bool(reversed_pairs([query.parsed, parsed])[0, 1])
