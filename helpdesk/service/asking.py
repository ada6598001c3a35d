"""The one way to ask: rank, keep what is relevant, group, summarize."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from helpdesk.algorithms.arrays import Floats
from helpdesk.answers import Answer, Hit, check_method
from helpdesk.cases import Case
from helpdesk.errors import InvalidInput
from helpdesk.ranking import order
from helpdesk.ranking.order import Found
from helpdesk.ranking.request import Request, checked_question, understand
from helpdesk.ranking.scores import score
from helpdesk.service import keyword_search
from helpdesk.service.analysing import analysed, follow_model
from helpdesk.service.arranging import arranged
from helpdesk.service.base import Base
from helpdesk.store import analyses
from helpdesk.text.analysis import Analysis
from helpdesk.text.words import terms

MAX_HITS = 1_000


@dataclass(frozen=True)
class Working:
    """An answer, with the steps that led to it."""

    answer: Answer
    request: Request
    found: list[Found]  # the best cases, relevant or not
    similarity: Floats | None = None  # between the groups' cases, in their order


def rank(base: Base, text: str, method: str, limit: int, unseen: bool = False) -> list[Hit]:
    if not 1 <= limit <= MAX_HITS:
        raise InvalidInput(f"The limit must be between 1 and {MAX_HITS:,}.", "limit")
    if check_method(method) == "keyword":
        return keyword_search.rank(base, checked_question(text), limit)
    request, found = _find(base, checked_question(text), method, limit, unseen)
    return hits(request, found)[:limit]


def ask(base: Base, text: str, method: str) -> Answer:
    if check_method(method) == "keyword":
        return keyword_search.ask(base, checked_question(text))
    return work_out(base, text, method).answer


def work_out(base: Base, text: str, method: str) -> Working:
    question = checked_question(text)
    request, found = _find(base, question, method, order.TOP)
    kept = order.relevant(found, request)
    if not kept:
        return Working(Answer(question, method, []), request, found)
    plain = order.is_plain(kept)
    kept = kept[:1] if plain else kept
    groups, similarity = arranged(request, kept)
    shown = {case.id for group in groups for case in group.cases}
    listed = [hit for hit in hits(request, kept) if hit.case.id in shown]
    answer = Answer(question, method, groups, listed, plain, request.corrections)
    return Working(answer, request, found, similarity)


def hits(request: Request, found: Sequence[Found]) -> list[Hit]:
    spelling = {term: word.strip(".,;:!?()\"'") for word in request.text.split() for term in terms(word)}
    return [
        Hit(
            one.case,
            points,
            one.parts,
            tuple(dict.fromkeys(spelling[t] for t in one.shared_terms if t in spelling)),
        )
        for one, points in zip(found, order.public_scores(found), strict=True)
    ]


def _find(
    base: Base, question: str, method: str, limit: int, unseen: bool = False
) -> tuple[Request, list[Found]]:
    if base.position < 0:
        follow_model(base)
    index = base.index()
    request = understand(question, index, base.models, base.synonyms, encode=method == "semantic")
    if not any(map(str.isalnum, question)):
        return request, []
    return request, order.ordered(request, score(request, index, limit, unseen), partial(_load, base), limit)


def _load(base: Base, ids: Sequence[int]) -> dict[int, tuple[Case, Analysis]]:
    with base.database.read() as connection:
        stored = analyses.published(connection, ids, base.model)
    ready = [(case, analysis) for case, analysis in stored.values() if analysis]
    # While an import runs, its cases are found by their words before their analysis is stored.
    late = analysed(base, [case for case, analysis in stored.values() if not analysis])
    return {case.id: (case, analysis) for case, analysis in ready + late}


def similar(base: Base, text: str, least: float) -> list[Hit]:
    """The best cases that reach a given relevance."""
    request, found = _find(base, checked_question(text), "semantic", order.TOP)
    return hits(request, [one for one in found if one.relevance >= least])


def best_case(base: Base, text: str) -> Case | None:
    """The case that would lead the answer."""
    request, found = _find(base, text, "semantic", order.TOP)
    return next((one.case for one in order.relevant(found, request)), None)
