"""The part of each match's reply that answers the query: a short reply whole, and of a long one its best place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from helpdesk.algorithms.arrays import Floats, unit
from helpdesk.search.query import Query
from helpdesk.search.ranking.matches import Match
from helpdesk.text.analysis import AnalysedPassage
from helpdesk.text.english import cues
from helpdesk.text.sentences import looks_like_a_heading

_WHOLE_WORDS = 120  # a reply up to this is shown whole; more pushes the next card off the screen
# A quote grows this far for further steps, since half a procedure is worse than a long one.
_WITH_STEPS_WORDS = 300
# The worth that one passage needs; lower gives cards to chatter, higher loses explanations.
STATES_A_FIX = 0.3
_ASIDE = 0.1  # a passage of less worth is left off the ends of a quote
_STEP = 0.6  # the chance of a fix from which a passage is a further step
# Where a long reply is quoted from: closeness to the query, plus these for worth and for being early. More of the
# first prefers instructions to the section that is asked about.
_WORTH, _EARLY, _EARLY_FOR_THE_WHOLE = 0.2, 0.03, 0.12


@dataclass(frozen=True)
class Reply:
    match: Match
    spans: list[tuple[int, int]]  # of the quote in the case's answer
    passages: list[tuple[str, AnalysedPassage]]  # those quoted, each with its text
    vector: Floats  # (dimensions,): of the quote, with its fixes counting most
    is_article: bool  # long, and no reply to anyone's question

    @property
    def is_written_for_all(self) -> bool:
        """And not to one customer."""
        return self.is_article or self.match.case.approved

    @property
    def worth(self) -> float:
        return max((passage.worth for _, passage in self.passages), default=0)

    @property
    def holds_a_fix(self) -> bool:
        """In what is quoted. An article may also answer by explaining."""
        return holds_a_fix(self.match) if self.is_written_for_all else self.worth >= STATES_A_FIX

    @cached_property
    def text(self) -> str:
        return "\n".join(text for text, _ in self.passages)


def holds_a_fix(match: Match) -> bool:
    return match.case.approved or any(passage.worth >= STATES_A_FIX for passage in match.analysis.passages)


def reply_to(query: Query, match: Match) -> Reply:
    answer, passages = match.case.answer, match.analysis.passages
    vectors = unit(match.analysis.passage_vectors.astype(np.float32))  # (passages, dimensions)
    texts = [answer[passage.start : passage.end] for passage in passages]
    rows, most_words = list(range(len(passages))), _WITH_STEPS_WORDS
    if (
        not match.case.approved or len(answer.split()) > most_words
    ):  # the team has chosen each word of a short one
        said = [row for row in rows if _says_something(passages, texts, row)]
        rows, most_words = _without_asides(said, passages, texts), _WHOLE_WORDS
    if is_long := sum(len(texts[row].split()) for row in rows) > most_words:
        whole = float(unit(match.analysis.vector.astype(np.float32)) @ query.vector)
        rows = _best_place(rows, passages, texts, vectors @ query.vector - whole)

    spans: list[tuple[int, int]] = []
    for row in rows:
        start = spans.pop()[0] if row - 1 in rows else passages[row].start
        spans.append((start, passages[row].end))
    shares = np.array(
        [(passages[row].worth + _ASIDE) * len(texts[row]) ** 0.5 for row in rows], dtype=np.float32
    )
    return Reply(
        match,
        spans,
        [(texts[row], passages[row]) for row in rows],
        unit(shares @ vectors[rows]),
        is_long and match.case.question in ("", answer),
    )


def _says_something(passages: Sequence[AnalysedPassage], texts: list[str], row: int) -> bool:
    """Filler does not, except for a question that the next passage answers: "Is the light red? If so, ..."."""
    if not passages[row].filler:
        return True
    answered = (
        row + 1 < len(passages)
        and not passages[row + 1].filler
        and cues.ANSWERS_A_QUESTION.match(texts[row + 1])
    )
    return bool(answered and texts[row].endswith("?"))


def _without_asides(rows: list[int], passages: Sequence[AnalysedPassage], texts: list[str]) -> list[int]:
    """From the first passage that helps or warns to the last. A reply without any stays whole."""
    helpful = [
        row for row in rows if passages[row].worth >= _ASIDE or passages[row].filler or _warns(texts[row])
    ]
    if not any(passages[row].worth >= STATES_A_FIX for row in helpful):
        return rows
    first = helpful[0] - 1 if passages[helpful[0]].dangling else helpful[0]
    return [row for row in rows if first <= row <= helpful[-1]]


def _best_place(
    rows: list[int], passages: Sequence[AnalysedPassage], texts: list[str], lead: Floats
) -> list[int]:
    """The best passage with its neighbours, the steps that follow, and every warning of its section.

    lead: (passages,), how much closer to the query each is than the case as a whole.
    """
    # A question about one detail is answered where that stands, and a question about the whole from the first fix on.
    early = _EARLY if lead[rows].max() > 0 else _EARLY_FOR_THE_WHOLE
    best = max(rows, key=lambda row: lead[row] + _WORTH * passages[row].worth - early * np.log1p(row))
    headings = [row for row, text in enumerate(texts) if looks_like_a_heading(text)]
    while (
        best in headings and "\n" not in texts[best] and best + 1 in rows
    ):  # a heading alone answers nothing
        best += 1
    start = max((row for row in headings if row <= best), default=0)
    end = min((row for row in headings if row > best), default=len(texts))
    section = [row for row in rows if start <= row < end]

    first = last = section.index(best)
    words = np.cumsum([0, *(len(texts[row].split()) for row in section)])
    while first and (passages[section[first]].dangling or passages[section[first - 1]].fix >= _STEP):
        if words[last + 1] - words[first - 1] > _WITH_STEPS_WORDS:
            break
        first -= 1
    while last + 1 < len(section):
        is_step = passages[section[last + 1]].fix >= _STEP
        if words[last + 2] - words[first] > (_WITH_STEPS_WORDS if is_step else _WHOLE_WORDS):
            break
        last += 1
    while first and words[last + 1] - words[first - 1] <= _WHOLE_WORDS:
        first -= 1
    return [row for at, row in enumerate(section) if first <= at <= last or _warns(texts[row])]


def _warns(text: str) -> bool:
    return bool(cues.WARNING.match(text) or cues.LOSS.search(text))
