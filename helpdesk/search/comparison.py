"""An answer beside keyword search, with the reasons why they differ."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from helpdesk import indexing
from helpdesk.answers import Answer, Hit
from helpdesk.context import Context
from helpdesk.errors import OutOfTime
from helpdesk.search import keyword, pipeline
from helpdesk.search.methods import BASELINE, Method

_CHARACTERS_READ = 20_000  # of a field; Whoosh's analyser would need seconds for the longest
_WORDS_NAMED = 5  # in one reason


@dataclass(frozen=True)
class Comparison:
    answer: Answer
    keyword: Answer | None  # None when it ran out of time
    marks: dict[int, list[tuple[int, int]]]  # the matched words of each keyword snippet
    only_here: dict[int, str]  # why one side alone found the case
    milliseconds: float
    keyword_milliseconds: float


def compare(context: Context, text: str, method: Method) -> Comparison:
    from helpdesk.index.keyword import snippet, words

    indexing.catch_up(context)  # neither side is timed while it catches up
    started = time.perf_counter()
    trace = pipeline.ask(context, text, method)
    milliseconds = 1000 * (time.perf_counter() - started)
    try:
        matches, seconds = keyword.timed(trace.query, context)
    except OutOfTime:
        return Comparison(trace.answer, None, {}, {}, milliseconds, 1000 * context.settings.keyword_seconds)
    baseline = pipeline.answer_from(BASELINE.read(trace.query.question, context), matches, BASELINE).answer

    ours = {hit.case.id: hit for hit in trace.answer.hits}
    theirs = {hit.case.id: hit.case for hit in baseline.hits}
    parts = {match.case.id: match.parts for match in trace.matches}
    stems = {word: words(word) for word in dict.fromkeys(trace.query.question.lower().split())}
    reasons = {case_id: _why_ours(hit) for case_id, hit in ours.items() if case_id not in theirs}
    for case in (case for case in theirs.values() if case.id not in ours):
        held = words(f"{case.title} {case.question[:_CHARACTERS_READ]} {case.answer[:_CHARACTERS_READ]}")
        reasons[case.id] = _why_theirs([word for word in stems if stems[word] & held], parts.get(case.id))
    marks = {case.id: snippet(case, set().union(*stems.values())).marks for case in theirs.values()}
    return Comparison(trace.answer, baseline, marks, reasons, milliseconds, 1000 * seconds)


def _quoted(words: Sequence[str]) -> str:
    return ", ".join(f"“{word}”" for word in words[:_WORDS_NAMED])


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
