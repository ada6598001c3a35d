"""The stages of the method `keyword`: Whoosh's flat list, with a snippet for each case."""

from helpdesk.answers import Passage
from helpdesk.context import Context
from helpdesk.search.grouping.groups import Grouping, MatchGroup
from helpdesk.search.query import Query
from helpdesk.search.ranking.matches import Match
from helpdesk.search.selection import Selection
from helpdesk.search.weights import Weights
from helpdesk.store import cases

_PAGE = 10  # results, as a search engine shows them


def rank(query: Query, context: Context, weights: Weights, limit: int) -> list[Match]:
    return _matches(context, context.keyword_index.search(query.question, limit, query.scope))


def rank_in_time(query: Query, context: Context, weights: Weights, limit: int) -> list[Match]:
    return timed(query, context, limit)[0]


def timed(query: Query, context: Context, limit: int = _PAGE) -> tuple[list[Match], float]:
    """The matches and the seconds that Whoosh took, in another process. Raises `OutOfTime`."""
    results = context.keyword_process.search(query.question, limit, query.scope)
    return _matches(context, results.scored), results.seconds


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


def _matches(context: Context, scored: list[tuple[int, float]]) -> list[Match]:
    with context.database.read() as connection:
        public = {case.id: case for case in cases.public(connection, [case_id for case_id, _ in scored])}
    return [Match(public[case_id], score) for case_id, score in scored if case_id in public]
