"""Splits a text into passages: the shortest runs of sentences that still make sense when quoted alone.

Steps stay together, with the line that introduces them and the warning or condition beside them.
"""

from dataclasses import dataclass

from helpdesk.text.english import cues
from helpdesk.text.sentences import SentenceSpan, Shape, sentence_spans, starts_with_heading

_MAX_PROSE = 520  # characters that loosely linked sentences may add up to; steps have no limit
_OPENING, _OPENING_OF_STEPS = 400, 80  # characters in which cues are looked for; later ones mislead
_BLOCKS = (Shape.STEPS, Shape.CODE)
_LOOK_BACK = 50  # sentences of one passage; a pasted log has thousands, and looking at all is quadratic
_LOOK_AHEAD = 2  # sentences in which steps may resume; more joins unrelated advice


@dataclass(frozen=True)
class PassageSpan:
    start: int
    end: int
    text: str
    sentences: list[str]
    length: int  # in sentences; steps count as one, since they are never parted
    filler: bool  # a courtesy, a request for details or a heading
    dangling: bool  # leans on text that is not part of it
    instructs: bool

    @property
    def has_heading(self) -> bool:
        return starts_with_heading(self.text)


@dataclass(frozen=True)
class _CuedSentence(SentenceSpan):
    """A sentence, with what its wording shows."""

    filler: bool
    instructs: bool

    @property
    def is_block(self) -> bool:
        return self.shape in _BLOCKS


def passage_spans(text: str) -> list[PassageSpan]:
    runs: list[list[_CuedSentence]] = []
    sentences = [_with_cues(span) for span in sentence_spans(text)]
    for at, sentence in enumerate(sentences):
        if runs and _belongs(runs[-1], sentence, sentences[at + 1 : at + 1 + _LOOK_AHEAD]):
            runs[-1].append(sentence)
        else:
            runs.append([sentence])
        while len(runs) > 1 and _is_condition_of(runs[-2][-_LOOK_BACK:], runs[-1][:_LOOK_BACK]):
            last = runs.pop()
            runs[-1] += last
    opening = next((run for run in runs if not run[0].filler), None)
    return [_as_passage(text, run, opens=run is opening) for run in runs]


def _with_cues(span: SentenceSpan) -> _CuedSentence:
    greeting = cues.SALUTATION.match(span.text) if span.shape is Shape.SENTENCE else None
    skipped = greeting.end() if greeting else 0
    text = span.text[skipped:]
    opening = text[:_OPENING].replace("’", "'")
    # Steps on one line often end in "thanks" without a full stop; that does not make them a courtesy.
    judged = opening[:_OPENING_OF_STEPS] if span.shape is Shape.STEPS else opening
    filler = span.shape is Shape.HEADING or (span.shape is not Shape.CODE and cues.is_filler(judged))
    instructs = not filler and bool(cues.INSTRUCTION.match(opening))
    return _CuedSentence(
        span.start + skipped, span.end, text, span.shape, span.line, span.paragraph, filler, instructs
    )


def _belongs(run: list[_CuedSentence], sentence: _CuedSentence, ahead: list[_CuedSentence]) -> bool:
    last = run[-1]
    if _is_heading(sentence) or _is_heading(last):  # it may name a model or a condition
        return not _is_heading(sentence) and not sentence.filler
    adjacent = last.paragraph == sentence.paragraph
    has_steps = any(earlier.shape is Shape.STEPS for earlier in run[-_LOOK_BACK:])
    if sentence.is_block:
        introduced = bool(cues.INTRODUCES.search(last.text)) and not cues.COURTESY.search(last.text)
        return last.is_block or introduced or (adjacent and (has_steps or not last.filler))
    if sentence.filler or last.filler:
        return False
    if has_steps and cues.WARNING.match(sentence.text):
        return True
    if cues.LOSS.search(sentence.text) and any(
        earlier.instructs or earlier.is_block for earlier in run[-_LOOK_BACK:]
    ):
        return True
    if not adjacent:
        return False
    if cues.INTRODUCES.search(last.text) or (has_steps and _list_continues(sentence, ahead)):
        return True
    follows_steps = last.instructs or last.is_block
    if follows_steps and (
        cues.WARNING.match(sentence.text) or (sentence.instructs and _is_next_step(last, sentence))
    ):
        return True
    between_steps = any(earlier.instructs for earlier in run[-2:]) and any(
        later.instructs and later.line == last.line for later in (sentence, *ahead[:1])
    )
    leans = cues.CONTINUES.match(sentence.text) or cues.REFERS.match(sentence.text)
    return bool(leans or between_steps) and sentence.end - run[0].start <= _MAX_PROSE


def _is_heading(sentence: _CuedSentence) -> bool:
    return sentence.shape is Shape.HEADING


def _is_next_step(last: _CuedSentence, sentence: _CuedSentence) -> bool:
    """On a new line, a condition opens another branch and not the next step."""
    return last.line == sentence.line or not cues.CONDITION.match(sentence.text)


def _list_continues(sentence: _CuedSentence, ahead: list[_CuedSentence]) -> bool:
    """Whether a list goes on right after this remark."""
    return not sentence.text.endswith(":") and any(
        later.shape is Shape.STEPS and later.line == sentence.line + 1 and later.text[0] != "1"
        for later in ahead
    )


def _is_condition_of(before: list[_CuedSentence], run: list[_CuedSentence]) -> bool:
    """Whether the text before is the warning or condition under which these instructions apply."""
    last = before[-1]
    if last.filler or run[0].filler or not any(sentence.instructs or sentence.is_block for sentence in run):
        return False
    if any(sentence.is_block for sentence in before):
        return False
    adjacent = last.paragraph == run[0].paragraph
    if cues.WARNING.match(last.text) or cues.LOSS.search(last.text):
        return adjacent or any(sentence.is_block for sentence in run)
    return adjacent and bool(cues.CONDITION.match(last.text)) and not cues.CONDITION.match(run[0].text)


def _as_passage(text: str, run: list[_CuedSentence], opens: bool) -> PassageSpan:
    first, last = run[0], run[-1]
    prose = [
        sentence
        for sentence in run
        if sentence.shape is not Shape.CODE and (sentence is last or not _is_heading(sentence))
    ]
    has_block = any(sentence.is_block for sentence in run)
    instructs = any(sentence.instructs or cues.ADVICE.search(sentence.text[:_OPENING]) for sentence in run)
    follows_on = not opens and first.line == last.line and cues.REFERS.match(first.text)
    leans = cues.CONTINUES.match(first.text) or follows_on or cues.ELSEWHERE.search(first.text[:_OPENING])
    only_a_link = not prose and first.text.startswith("http")
    return PassageSpan(
        start=first.start,
        end=last.end,
        text=text[first.start : last.end],
        sentences=[sentence.text for sentence in prose],
        length=1 if has_block else len(prose),
        filler=2 * sum(sentence.filler for sentence in prose) > len(prose)
        or (first.filler and not instructs and len(run) > 1 and not _is_heading(first)),
        dangling=bool(leans and not has_block) or only_a_link or last.text.endswith(cues.UNFINISHED),
        instructs=instructs or (bool(has_block) and not prose and not only_a_link),
    )
