"""Cases that are like a given case or text, by the default method."""

from helpdesk.cases import EVERYTHING, Case, Content, Scope
from helpdesk.context import Context
from helpdesk.fields import Audience
from helpdesk.search import pipeline
from helpdesk.search.methods import DEFAULT

_RELATED, _MOST_RELATED = 0.45, 5  # a low relevance will do, since a reader only glances at these
_DUPLICATE, _MOST_DUPLICATES = 0.72, 3  # a high one, since each false alarm interrupts an agent's save
_ANSWERS = 0.6  # lower closes a gap that is still open; higher leaves agents more to dismiss
_RELATED_CHARACTERS, _DUPLICATE_CHARACTERS = 300, 1_000  # of the problem; more takes longer to encode


def related(context: Context, case: Case) -> list[Case]:
    found = _at_least(context, f"{case.title}\n{case.question[:_RELATED_CHARACTERS]}", _RELATED)
    return [other for other in found if other.id != case.id][:_MOST_RELATED]


def possible_duplicates(context: Context, content: Content, own_id: int | None) -> list[Case]:
    found = _at_least(
        context,
        f"{content.title}\n{content.question}"[:_DUPLICATE_CHARACTERS],
        _DUPLICATE,
        Scope(audience=Audience.AGENTS),
    )
    return [other for other in found if other.id != own_id][:_MOST_DUPLICATES]


def answering_case(context: Context, text: str) -> Case | None:
    """The case that leads the answer, if it is about this very problem and not only about its subject."""
    answer = pipeline.ask(context, text, DEFAULT).answer
    if answer.doubtful:
        return None
    speaker = answer.groups[0].speaker
    return speaker if speaker.id in {case.id for case in _at_least(context, text, _ANSWERS)} else None


def _at_least(context: Context, text: str, relevance: float, scope: Scope = EVERYTHING) -> list[Case]:
    _, matches = pipeline.find(context, text, DEFAULT, scope)
    return [match.case for match in matches if match.relevance >= relevance]
