"""The methods. Each is a value that holds its stages and weights, so no stage asks which method it serves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn, Self

from helpdesk.algorithms.arrays import Floats
from helpdesk.answers import DEFAULT_METHOD, Passage
from helpdesk.cases import Scope
from helpdesk.context import Context
from helpdesk.errors import InvalidInput
from helpdesk.search import keyword, query, selection, similarity
from helpdesk.search.grouping import cards, fix_labels, labels, whole_cases
from helpdesk.search.grouping.groups import Grouping, MatchGroup
from helpdesk.search.query import Query
from helpdesk.search.ranking import hybrid, words
from helpdesk.search.ranking.matches import Match
from helpdesk.search.selection import Selection
from helpdesk.search.summaries import documents, paper, quotes, rutgers
from helpdesk.search.summaries.choosing import Limit
from helpdesk.search.weights import Weights
from helpdesk.text.models import Models

Ranker = Callable[[Query, Context, Weights, int], list[Match]]


def _absent(*_: object) -> NoReturn:
    """Stands for a stage that a method does not have."""
    raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Method:
    name: str
    title: str  # on pages
    weights: Weights = field(default_factory=Weights)

    # For a question, in the order in which `pipeline` calls them. A stage that uses `Query.vector` needs the
    # reader `with_vector`, and one that uses `MatchGroup.passages` a grouping that fills them.
    read: Callable[[str, Context, Scope], Query] = _absent
    rank: Ranker = _absent
    select: Callable[[Query, list[Match]], Selection] = _absent
    group: Callable[[Query, list[Match], Weights], Grouping] = _absent
    summarize: Callable[[Query, MatchGroup], list[Passage]] = _absent
    label: Callable[[Query, list[MatchGroup], list[list[Passage]]], list[str]] = _absent
    near_cases: int = (
        selection.MOST_SHOWN
    )  # that `rank` hands to `select`; more find rarer fixes, and take longer
    rank_in_time: Ranker | None = None  # for a server, where `rank` can take seconds

    # For any texts, as `texts` calls them.
    compare_texts: Callable[[list[str], Models, Weights], Floats] = _absent
    summarize_texts: Callable[[Sequence[str], str, Limit, Models, Weights], list[Passage]] = _absent
    summary_limit: Limit = field(default=Limit(sentences=5))  # where the caller gives none

    def __post_init__(self) -> None:
        stages = [self.read, self.rank, self.select, self.group, self.summarize, self.label]
        if 0 < stages.count(_absent) < len(stages):
            raise TypeError(f"The method {self.name} needs all six stages for a question, or none.")

    def with_weights(self, **changes: Any) -> Self:
        return replace(self, weights=replace(self.weights, **changes))

    def in_time(self) -> Self:
        return replace(self, rank=self.rank_in_time or self.rank)


_TABLE = (
    Method(
        name="semantic",
        title="By meaning",
        read=query.with_vector,
        rank=hybrid.rank,
        near_cases=40,
        select=selection.near,
        group=cards.group,
        summarize=quotes.summarize,
        label=fix_labels.from_quotes,
        compare_texts=similarity.of_texts_by_meaning,
        summarize_texts=documents.by_usefulness,
    ),
    Method(
        name="paper",
        title="By the paper’s method",
        weights=Weights(core_share=0.8),
        read=query.without_vector,
        rank=words.rank,
        select=selection.relevant,
        group=whole_cases.group,
        summarize=paper.summarize,
        label=labels.from_titles,
        compare_texts=similarity.of_texts_by_roles,
        summarize_texts=documents.by_paper_score,
    ),
    Method(
        name="keyword",
        title="By keyword",
        read=query.verbatim,
        rank=keyword.rank,
        rank_in_time=keyword.rank_in_time,
        select=keyword.first_page,
        group=keyword.each_alone,
        summarize=keyword.summarize,
        label=keyword.headlines,
    ),
    Method(
        name="rutgers", title="Rutgers", summarize_texts=rutgers.summarize, summary_limit=Limit(words=100)
    ),
)

ANSWERING = {method.name: method for method in _TABLE if method.rank is not _absent}
COMPARING_TEXTS = {method.name: method for method in _TABLE if method.compare_texts is not _absent}
SUMMARIZING_TEXTS = {method.name: method for method in _TABLE if method.summarize_texts is not _absent}
DEFAULT, BASELINE = ANSWERING[DEFAULT_METHOD], ANSWERING["keyword"]
COMPARED_WITH_BASELINE = {name: method for name, method in ANSWERING.items() if method is not BASELINE}


def named(method: str | Method, among: Mapping[str, Method] = ANSWERING) -> Method:
    """Users give a name, and an ablation gives a value."""
    if isinstance(method, Method):
        return method
    if method not in among:
        raise InvalidInput(f"There is no method {method!r}. Choose from {', '.join(among)}.", "method")
    return among[method]
