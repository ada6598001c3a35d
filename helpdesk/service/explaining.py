"""How an answer was found, and how it differs from keyword search."""

import time
from dataclasses import dataclass

import numpy as np

from helpdesk.answers import PIPELINES, Answer, Explanation, Hit, check_method
from helpdesk.errors import OutOfTime
from helpdesk.ranking.request import checked_question
from helpdesk.service import asking, keyword_search
from helpdesk.service.base import Base
from helpdesk.text.wordnet import Relation, wordnet

_MOST_MATCHES = 16
_RELATIONS = {
    Relation.SYNONYM: "synonym",
    Relation.DERIVED: "derived form",
    Relation.ANTONYM: "antonym",
    Relation.KIND: "broader or narrower word",
    Relation.PART: "part or whole",
}


@dataclass(frozen=True)
class Comparison:
    answer: Answer
    keyword: Answer | None  # None when it ran out of time
    marks: dict[int, list[tuple[int, int]]]  # the matched words of each keyword snippet
    only_here: dict[int, str]  # why one side alone found the case
    milliseconds: float
    keyword_milliseconds: float


def explain(base: Base, text: str, method: str) -> tuple[Answer, Explanation]:
    working = asking.work_out(base, text, check_method(method, PIPELINES))
    answer, request = working.answer, working.request
    hits = {hit.case.id: hit for hit in answer.hits}
    by_group = [hits[case.id] for group in answer.groups for case in group.cases]
    similarity = [] if working.similarity is None else working.similarity.round(2).tolist()
    asked = request.statement.lemmas()
    theirs = [
        lemma
        for one in working.found
        if one.case.id in hits
        for statement in (one.analysis.problem, *(excerpt.statement for excerpt in one.analysis.excerpts[:3]))
        for lemma in statement.lemmas()
    ]
    frames = request.parsed.result().labelled
    return answer, Explanation(frames, _wordnet_matches(asked, theirs), by_group, similarity)


def compare(base: Base, text: str, method: str) -> Comparison:
    from helpdesk.index.keyword import snippet, words

    question = checked_question(text)
    base.index()  # neither side is timed while it catches up
    started = time.perf_counter()
    working = asking.work_out(base, question, check_method(method, PIPELINES))
    milliseconds = 1000 * (time.perf_counter() - started)
    try:
        listed, seconds = keyword_search.rank_in_time(base, question)
    except OutOfTime:
        return Comparison(working.answer, None, {}, {}, milliseconds, 1000 * base.settings.keyword_seconds)

    ours = {hit.case.id: hit for hit in working.answer.hits}
    theirs = {hit.case.id for hit in listed}
    nearly = {one.case.id: one.parts for one in working.found}
    reasons = {case_id: _why_ours(hit) for case_id, hit in ours.items() if case_id not in theirs}
    asked = {word: words(word) for word in dict.fromkeys(question.lower().split())}
    marks = {}
    for case in (hit.case for hit in listed):
        marks[case.id] = snippet(case, set().union(*asked.values())).marks
        if case.id not in ours:
            held = words(f"{case.title} {case.question[:20_000]} {case.answer[:20_000]}")
            shared = [word for word, stems in asked.items() if stems & held]
            reasons[case.id] = _why_theirs(shared, nearly.get(case.id))
    keyword = keyword_search.as_answer(question, listed)
    return Comparison(working.answer, keyword, marks, reasons, milliseconds, 1000 * seconds)


def _wordnet_matches(asked: list[str], theirs: list[str]) -> list[tuple[str, str, str]]:
    lemmas = list(dict.fromkeys(asked + theirs))
    relations = wordnet().relations(lemmas)[: len(asked), len(asked) :]
    rows, columns = np.nonzero(np.isin(relations, list(_RELATIONS)))
    pairs = sorted(zip(rows.tolist(), columns.tolist(), strict=True), key=lambda pair: -int(relations[pair]))
    return [(asked[a], lemmas[len(asked) + b], _RELATIONS[relations[a, b]]) for a, b in pairs[:_MOST_MATCHES]]


def _quoted(words: list[str] | tuple[str, ...]) -> str:
    return ", ".join(f"“{word}”" for word in words[:5])


def _why_ours(hit: Hit) -> str:
    if not hit.shared_words:
        return "It shares no word with the question, but is close in meaning."
    cause = "Close in meaning" if "meaning" in hit.parts else "Its words explain the question well"
    return f"{cause}; it shares {_quoted(hit.shared_words)}, too little for the keyword top ten."


def _why_theirs(shared: list[str], parts: dict[str, float] | None) -> str:
    if parts is None:
        return f"It has {_quoted(shared)}, but other cases are closer to the question as a whole."
    if parts.get("reversal"):
        return f"It has {_quoted(shared)}, but asks the reverse."
    return f"It has {_quoted(shared)} and came close, but not close enough to be shown."
