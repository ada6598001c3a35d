"""An answer beside keyword search, with the reasons why they differ."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from helpdesk import indexing
from helpdesk.answers import Answer
from helpdesk.cases import EVERYTHING
from helpdesk.context import Context
from helpdesk.errors import OutOfTime
from helpdesk.search import keyword, pipeline
from helpdesk.search.methods import BASELINE, Method
from helpdesk.search.ranking.matches import Match
from helpdesk.search.ranking.replies import holds_a_fix
from helpdesk.text.english.frequencies import rarity
from helpdesk.text.words import TOKEN, terms

_CHARACTERS_READ = 20_000  # of a field; Whoosh's analyser would need seconds for the longest
_KEY_WORD = 0.2  # the rarity that a word needs to be named; lower lists "get" and "not"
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

    indexing.catch_up(context, EVERYTHING.audience)  # neither side is timed while it catches up
    started = time.perf_counter()
    trace = pipeline.ask(context, text, method)
    milliseconds = 1000 * (time.perf_counter() - started)
    try:
        matches, seconds = keyword.timed(trace.query, context)
    except OutOfTime:
        return Comparison(trace.answer, None, {}, {}, milliseconds, 1000 * context.settings.keyword_seconds)
    baseline = pipeline.answer_from(
        BASELINE.read(trace.query.question, context, EVERYTHING), matches, BASELINE
    ).answer

    ours, theirs = ({hit.case.id: hit.case for hit in side.hits} for side in (trace.answer, baseline))
    near = {match.case.id: match for match in trace.matches}
    typed = dict.fromkeys(TOKEN.findall(trace.query.question.lower()))
    key_words = {word: words(word) for word in typed if terms(word) and rarity(word) >= _KEY_WORD}
    reasons = {}
    for case in (case for case in (ours | theirs).values() if (case.id in ours) != (case.id in theirs)):
        held = words(f"{case.title} {case.question[:_CHARACTERS_READ]} {case.answer[:_CHARACTERS_READ]}")
        verdict = (
            "Keyword search does not list it."
            if case.id in ours
            else _why_not_shown(near.get(case.id), trace.answer)
        )
        reasons[case.id] = _reason([word for word, stems in key_words.items() if stems & held], verdict)
    marks = {case.id: snippet(case, words(trace.query.question)).marks for case in theirs.values()}
    return Comparison(trace.answer, baseline, marks, reasons, milliseconds, 1000 * seconds)


def _quoted(words: Sequence[str]) -> str:
    return ", ".join(f"“{word}”" for word in words[:_WORDS_NAMED])


def _reason(key_words: list[str], verdict: str) -> str:
    has = f"has {_quoted(key_words)}" if key_words else "has none of the question's key words"
    return f"It {has}. {verdict}"


def _why_not_shown(match: Match | None, answer: Answer) -> str:
    if match and match.parts.get("reversal"):
        return "It asks the reverse."
    if match and not holds_a_fix(match):
        return "Its reply states no clear fix."
    if not answer.groups:
        return "It is not close enough to the question as a whole."
    return (
        "It came close, but got no card." if match else "Other cases are closer to the question as a whole."
    )
