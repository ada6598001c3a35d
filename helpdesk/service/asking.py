"""The one way to ask: rank, keep what is relevant, group, summarize."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from helpdesk.algorithms.arrays import Floats
from helpdesk.answers import Answer, Group, Hit, Passage, check_method
from helpdesk.cases import Case
from helpdesk.errors import InvalidInput
from helpdesk.grouping import causes, labels
from helpdesk.ranking import order
from helpdesk.ranking.order import Found
from helpdesk.ranking.request import Request, checked_question, understand
from helpdesk.ranking.scores import score
from helpdesk.service import keyword_search
from helpdesk.service.analysing import analysed
from helpdesk.service.base import Base
from helpdesk.store import analyses
from helpdesk.summaries import fixes
from helpdesk.summaries.candidates import Candidates
from helpdesk.text.analysis import Analysis
from helpdesk.text.words import terms

MAX_HITS = 1_000


@dataclass(frozen=True)
class Working:
    """An answer, with the steps that led to it."""

    answer: Answer
    request: Request
    found: list[Found]  # the best cases, relevant or not
    similarity: Floats | None = None  # between the answer's hits


def rank(base: Base, text: str, method: str, limit: int) -> list[Hit]:
    if not 1 <= limit <= MAX_HITS:
        raise InvalidInput(f"The limit must be between 1 and {MAX_HITS:,}.", "limit")
    if check_method(method) == "keyword":
        return keyword_search.rank(base, checked_question(text), limit)
    request, found = _find(base, checked_question(text), method, limit)
    return hits(request, found)[:limit]


def ask(base: Base, text: str, method: str) -> Answer:
    if check_method(method) == "keyword":
        return keyword_search.ask(base, checked_question(text))
    return work_out(base, text, method).answer


def work_out(base: Base, text: str, method: str) -> Working:
    question = checked_question(text)
    request, found = _find(base, question, method, order.TOP)
    kept = order.relevant(found)
    if not kept:
        return Working(Answer(question, method, []), request, found)
    plain = order.is_plain(kept)
    kept = kept[:1] if plain else kept
    groups, similarity = _grouped(request, kept)
    answer = Answer(question, method, groups, hits(request, kept), plain, request.corrections)
    return Working(answer, request, found, similarity)


def hits(request: Request, found: Sequence[Found]) -> list[Hit]:
    spelling = {term: word for word in request.text.split() for term in terms(word)}
    return [
        Hit(
            one.case,
            points,
            one.parts,
            tuple(dict.fromkeys(spelling[t].strip(".,;:!?()\"'") for t in one.shared_terms if t in spelling)),
        )
        for one, points in zip(found, order.public_scores(found), strict=True)
    ]


def _find(base: Base, question: str, method: str, limit: int) -> tuple[Request, list[Found]]:
    index = base.index()
    request = understand(question, index, base.models, encode=method == "semantic")
    if not any(map(str.isalnum, question)):
        return request, []
    return request, order.ordered(request, score(request, index, limit), partial(_load, base), limit)


def _load(base: Base, ids: Sequence[int]) -> dict[int, tuple[Case, Analysis]]:
    with base.database.read() as connection:
        stored = analyses.published(connection, ids, base.model)
    ready = [(case, analysis) for case, analysis in stored.values() if analysis]
    # While an import runs, its cases are found by their words before their analysis is stored.
    late = analysed(base, [case for case, analysis in stored.values() if not analysis])
    return {case.id: (case, analysis) for case, analysis in ready + late}


def _grouped(request: Request, kept: list[Found]) -> tuple[list[Group], Floats]:
    semantic = request.vector is not None
    cases = [one.case for one in kept]
    quotable = [fixes.quotable(at, one.case, one.analysis, request.vector) for at, one in enumerate(kept)]
    candidates = Candidates.compared(
        [item for own in quotable for item in own], request.statement, request.vector
    )
    similarity = causes.case_similarity(
        cases,
        [one.analysis for one in kept],
        [item.document for item in candidates.items],
        candidates.similarity,
        dict(zip(request.terms, request.weights.tolist(), strict=True)),
        semantic,
    )
    groups, rest = causes.by_cause(similarity, [one.analysis.has_fix or not semantic for one in kept])
    everyone = [*groups, rest] if rest else groups
    summaries = [fixes.summary(candidates, cases, members, semantic) for members in everyone]
    phrases = {(cases[i.document].id, i.excerpt.start): i.excerpt.statement.phrases for i in candidates.items}

    def member(at: int) -> labels.Member:
        own = [phrase for item in quotable[at] for phrase in item.excerpt.statement.phrases]
        return labels.Member(
            cases[at].headline, kept[at].relevance - 0.2 * (not kept[at].analysis.has_fix), own
        )

    def quoted(summary: list[Passage]) -> list[str]:
        return [phrase for passage in summary for phrase in phrases[passage.case_id or 0, passage.start]]

    names = labels.labels(
        [list(map(member, g)) for g in groups],
        list(map(quoted, summaries[: len(groups)])),
        set(request.terms),
    )
    return [
        Group(name, [cases[at] for at in members], summary, any(kept[at].analysis.has_fix for at in members))
        for name, members, summary in zip([*names, labels.OTHERS], everyone, summaries, strict=False)
    ], similarity


def similar(base: Base, text: str, least: float) -> list[Hit]:
    """The best cases that reach a given relevance."""
    request, found = _find(base, checked_question(text), "semantic", order.TOP)
    return hits(request, [one for one in found if one.relevance >= least])
