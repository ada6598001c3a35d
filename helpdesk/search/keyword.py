"""The stages of the method `keyword`: Whoosh's flat list, with a snippet for each case."""

from helpdesk import indexing
from helpdesk.answers import Passage
from helpdesk.context import Context
from helpdesk.search.grouping.groups import Grouping, MatchGroup
from helpdesk.search.query import Query
from helpdesk.search.ranking.matches import Match
from helpdesk.search.selection import Selection
from helpdesk.search.weights import Weights
from helpdesk.store import cases
from helpdesk.visibility import is_shown

_PAGE = 10  # results, as a search engine shows them


def rank(query: Query, context: Context, weights: Weights, limit: int) -> list[Match]:
    indexing.log_expired(context)
    index = context.keyword_indexes[query.scope.audience]
    return _matches(query, context, index.search(query.question, limit, query.scope))


def rank_in_time(query: Query, context: Context, weights: Weights, limit: int) -> list[Match]:
    return timed(query, context, limit)[0]


def timed(query: Query, context: Context, limit: int = _PAGE) -> tuple[list[Match], float]:
    """The matches and the seconds that Whoosh took, in another process. Raises `OutOfTime`."""
    indexing.log_expired(context)
    results = context.keyword_process.search(query.question, limit, query.scope)
    return _matches(query, context, results.scored), results.seconds


def first_page(query: Query, matches: list[Match]) -> Selection:
    return Selection(matches[:_PAGE])


def each_alone(query: Query, matches: list[Match], weights: Weights) -> Grouping:
    return Grouping([MatchGroup([match]) for match in matches])


def summarize(query: Query, group: MatchGroup) -> list[Passage]:
    from helpdesk.index.keyword import snippet, words

    case = group.matches[0].case
    field, start, end, _ = snippet(case, words(query.question))
    return [Passage(getattr(case, field)[start:end], start, end, 0, case.id, field)]


def headlines(query: Query, groups: list[MatchGroup], summaries: list[list[Passage]]) -> list[str]:
    return [group.matches[0].case.headline for group in groups]


def _matches(query: Query, context: Context, scored: list[tuple[int, float]]) -> list[Match]:
    with context.database.read() as connection:
        found = cases.in_place_of(connection, [case_id for case_id, _ in scored])
    matches: dict[int, Match] = {}
    for case_id, score in scored:
        if (case := found.get(case_id)) and is_shown(case, query.scope.audience):
            matches.setdefault(case.id, Match(case, score))
    return list(matches.values())
