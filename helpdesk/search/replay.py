"""Asks a solved case's question again, as if the case were new. Its own reply then stands in for a label."""

from helpdesk.answers import FIRST_SCREEN, MAX_QUESTION
from helpdesk.cases import Case, Scope
from helpdesk.context import Context
from helpdesk.search import pipeline, query
from helpdesk.search.grouping import same_fix
from helpdesk.search.methods import Method

_RESEMBLES = 0.11  # by `same_fix`; at this, about as many answers count as the model-made labels would count
_CHARACTERS = 3_000  # of a reply; a longer one would resemble many others by chance


def resembling(context: Context, case: Case, method: Method) -> dict[Case, bool]:
    """For the case of each card on the first screen: whether its reply resembles the one that really solved it."""
    question = f"{case.title}\n{case.question}"[:MAX_QUESTION]
    groups = pipeline.ask(context, question, method, Scope(older_than=case)).answer.groups[:FIRST_SCREEN]
    speakers = [group.speaker for group in groups]
    replies = [[(one.answer[:_CHARACTERS], 1.0)] for one in (case, *speakers)]
    alike = same_fix.compare(query.without_vector("", context), replies).alike[0, 1:]
    return dict(zip(speakers, (alike >= _RESEMBLES).tolist(), strict=True))
