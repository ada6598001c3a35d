"""Makes an old reply fit for a new reader: whole steps, and nothing that was said to somebody else.

An agent reads the result before anyone else does, so a sentence that may be advice stays.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from helpdesk.privacy.findings import PLACEHOLDER
from helpdesk.text.english import cues, remarks
from helpdesk.text.instructions import instructions
from helpdesk.text.messages import own_words
from helpdesk.text.sentences import SentenceSpan, Shape, sentence_spans

BLANK = "＿＿＿"  # in place of a masked detail that a step needs; no Markdown reads it as markup
_BULLET = re.compile(r"(?:^| )[-–•] (?=\S)")
_OPENS_A_LIST = re.compile(
    r"(?:(?:(?! [-–•] ).)*(?:[:.,]|\bby) )?[-–•] "
)  # and not a path: "Folder - Properties - Repair"
_NUMBER = re.compile(r"(?:^| )\(?(\d{1,2})[.)] (?=\S)")
_LINK = re.compile(r"https?://")


class Sendable(NamedTuple):
    text: str  # Markdown
    is_own_story: bool  # its writer had the problem, so its "I" is not the team's


def sendable(reply: str) -> Sendable:
    text = own_words(reply) or reply
    spans = list(sentence_spans(text))
    advises = any(cues.INSTRUCTION.match(span.text) or span.shape is Shape.STEPS for span in spans)
    is_own_story = not advises and bool(remarks.OWN_STORY.search(text.replace("’", "'")))
    kept = [(span, own) for at, span in enumerate(spans) if (own := _kept(spans, at, is_own_story))]
    return Sendable(with_blanks(_laid_out(text, kept)), is_own_story)


def with_blanks(text: str) -> str:
    return PLACEHOLDER.sub(BLANK, text)


def _kept(spans: Sequence[SentenceSpan], at: int, is_own_story: bool) -> str:
    """What is left of one sentence."""
    span = spans[at]
    if span.shape in (Shape.CODE, Shape.HEADING):
        return span.text
    if span.shape is Shape.STEPS:
        return _with_one_step_a_line(span.text)
    following = spans[at + 1] if at + 1 < len(spans) else None
    return _sentence(span.text, following, is_own_story)


def _sentence(given: str, following: SentenceSpan | None = None, is_own_story: bool = False) -> str:
    greeting = cues.SALUTATION.match(given)
    text = remarks.ASIDE.sub("", given[greeting.end() if greeting else 0 :]).strip()
    plain = text.replace("’", "'")
    is_advice = bool(
        cues.INSTRUCTION.match(plain)
        or cues.ADVICE.search(plain)
        or instructions(plain)
        or _LINK.search(plain)
    )
    # "Is the light red? If so, ..."
    is_answered = bool(following and text.endswith("?") and cues.ANSWERS_A_QUESTION.match(following.text))
    leads_on = bool(following and (text.endswith(":") or following.shape in (Shape.STEPS, Shape.CODE)))
    is_personal = remarks.ABOUT_THE_WRITER.search(plain) and not (
        is_own_story or leads_on or remarks.OPINION.search(plain)
    )
    is_remark = is_personal or any(
        cue.search(plain) for cue in (remarks.OF_ITS_THREAD, cues.ELSEWHERE, PLACEHOLDER)
    )
    if cues.REQUEST.search(plain) and not (
        is_answered or _LINK.search(plain) or cues.INSTRUCTION.match(plain)
    ):
        return ""
    if (cues.is_filler(plain) and not is_answered and not _holds_a_change(plain)) or (
        is_remark and not is_advice
    ):
        return ""
    return (
        text[:1].upper() + text[1:]
        if text.partition(" ")[0].rstrip(",:").isalpha() and text[1:2].islower()
        else text
    )


def _holds_a_change(sentence: str) -> bool:
    """A courtesy may carry the fix: "Thanks, but turn off the VPN first"."""
    changes = any(not step.navigates for step in instructions(sentence))
    return (
        changes
        and not sentence.endswith("?")
        and not cues.REQUEST.search(sentence)
        and not remarks.CLOSES_THE_THREAD.search(sentence)
    )


def _with_one_step_a_line(text: str) -> str:
    """Mail and forums often flatten a list: "Try this: - exit - copy the folder"."""
    numbers = [int(number) for number in _NUMBER.findall(text)]
    if len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers))):
        lines = _NUMBER.sub(r"\n\1. ", text)
    elif len(_BULLET.findall(text)) > 1 and _OPENS_A_LIST.match(text):
        lines = _BULLET.sub("\n- ", text)
    else:
        lines = text
    lead, _, steps = lines.partition("\n")
    if steps and lead and not cues.LIST_MARKER.match(lead):
        lines = f"{_sentence(lead)}\n{steps}"
    return "\n".join(remarks.ASIDE.sub("", line) for line in lines.strip().split("\n"))


def _laid_out(source: str, kept: list[tuple[SentenceSpan, str]]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "".join(_lines(source, kept))).strip("\n")


def _lines(source: str, kept: list[tuple[SentenceSpan, str]]) -> Iterator[str]:
    """Each with the break before it, and with its indentation."""
    last: SentenceSpan | None = None
    for _, of_one_line in groupby(kept, key=lambda pair: pair[0].line):
        spans, texts = zip(*of_one_line, strict=True)
        before = source[source.rfind("\n", 0, spans[0].start) + 1 : spans[0].start]
        # Without an empty line, Markdown would take the text below a list into its last step.
        leaves_a_list = (
            last and last.shape is Shape.STEPS and spans[0].shape is Shape.SENTENCE and not before.isspace()
        )
        yield "\n\n" if last and (last.paragraph != spans[0].paragraph or leaves_a_list) else "\n"
        yield before if before.isspace() else ""
        yield "".join(("\n" if cues.LIST_MARKER.match(text) else " ") + text for text in texts)[1:]
        last = spans[-1]
