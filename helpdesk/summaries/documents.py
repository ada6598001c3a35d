"""Summaries of any set of documents, one function for each method."""

from collections.abc import Callable, Sequence
from functools import partial

from helpdesk.answers import Passage
from helpdesk.summaries.candidates import Candidate, Candidates
from helpdesk.summaries.selection import Limit, in_reading_order, paper_scores, select
from helpdesk.text.analysis import statements, weigh
from helpdesk.text.models import Models
from helpdesk.text.passages import cut
from helpdesk.text.sentences import sentences

Summarizer = Callable[[Sequence[str], str, Limit, Models], list[Passage]]


def _summarize(
    documents: Sequence[str], question: str, limit: Limit, models: Models, semantic: bool
) -> list[Passage]:
    items = []
    for number, text in enumerate(documents):
        cuts = cut(text)
        parsed = statements([piece.sentences for piece in cuts], models)
        excerpts, vectors = weigh(text, cuts, parsed, models if semantic else None)
        items += [
            Candidate(number, at, text[e.start : e.end], e, vectors[at]) for at, e in enumerate(excerpts)
        ]
    request = statements([sentences(question)], models)[0]
    candidates = Candidates.compared(items, request, models.encoder.encode(question) if semantic else None)
    rows = in_reading_order(candidates, select(candidates, paper_scores(candidates), limit, 0.8))
    return [Passage(i.text, i.excerpt.start, i.excerpt.end, i.document) for i in (items[row] for row in rows)]


SUMMARIZERS: dict[str, Summarizer] = {
    "semantic": partial(_summarize, semantic=True),
    "paper": partial(_summarize, semantic=False),
}
