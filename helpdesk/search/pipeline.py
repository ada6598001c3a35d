"""A question's whole way: read it, rank the cases, select those to show, then group, summarize and label them."""

from dataclasses import dataclass

from helpdesk.answers import Answer, Group, Hit
from helpdesk.cases import EVERYTHING, Scope
from helpdesk.context import Context
from helpdesk.errors import InvalidInput
from helpdesk.search.grouping.groups import Grouping
from helpdesk.search.methods import Method
from helpdesk.search.query import Query, checked_question
from helpdesk.search.ranking.matches import Match
from helpdesk.search.selection import MOST_SHOWN

MAX_HITS = 1_000


@dataclass(frozen=True)
class Trace:
    """An answer, with what each stage handed to the next."""

    answer: Answer
    query: Query
    matches: list[Match]  # the best cases, shown or not
    grouping: Grouping


def ask(context: Context, text: str, method: Method, scope: Scope = EVERYTHING) -> Trace:
    query, matches = find(context, text, method, scope, method.near_cases)
    return answer_from(query, matches, method)


def find(
    context: Context, text: str, method: Method, scope: Scope = EVERYTHING, limit: int = MOST_SHOWN
) -> tuple[Query, list[Match]]:
    """The first half: the question as it was read, and the best cases of the scope, best first."""
    query = method.read(checked_question(text), context, scope)
    if not any(map(str.isalnum, query.question)):
        return query, []
    return query, method.rank(query, context, method.weights, limit)


def answer_from(query: Query, matches: list[Match], method: Method) -> Trace:
    """The second half, which needs neither the store nor the index."""
    selection = method.select(query, matches)
    grouping = method.group(query, selection.matches, method.weights) if selection.matches else Grouping([])
    summaries = [method.summarize(query, group) for group in grouping.groups]
    labels = method.label(query, grouping.groups, summaries)

    groups = [
        Group(label, [match.case for match in group.matches], summary)
        for group, summary, label in zip(grouping.groups, summaries, labels, strict=True)
    ]
    shown = {case.id for group in groups for case in group.cases}
    hits = as_hits(query, [match for match in selection.matches if match.case.id in shown])
    answer = Answer(
        query.question,
        method.name,
        groups,
        hits,
        plain=selection.plain and bool(groups) and not grouping.doubtful,
        corrections=query.corrections,
        doubtful=grouping.doubtful or not groups,
        choices=grouping.choices,
        language=query.language,
        translated=query.is_translated,
    )
    return Trace(answer, query, matches, grouping)


def rank(context: Context, text: str, method: Method, limit: int, scope: Scope = EVERYTHING) -> list[Hit]:
    """The first half alone, as users see it."""
    if not 1 <= limit <= MAX_HITS:
        raise InvalidInput(f"The limit must be between 1 and {MAX_HITS:,}.", "limit")
    query, matches = find(context, text, method, scope, limit)
    return as_hits(query, matches[:limit])


def as_hits(query: Query, matches: list[Match]) -> list[Hit]:
    typed = query.typed_words()
    return [
        Hit(
            match.case,
            match.score,
            match.parts,
            tuple(dict.fromkeys(typed[term] for term in match.shared_terms if term in typed)),
        )
        for match in matches
    ]
