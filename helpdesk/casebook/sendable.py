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

BLANK = "______"  # in place of a masked detail that a step needs
_BULLET = re.compile(r"(?:^| )[-–•] (?=\S)")
_OPENS_A_LIST = re.compile(
    r"(?:(?:(?! [-–•] ).)*(?:[:.,]|\bby) )?[-–•] "
)  # and not a path: "Folder - Properties - Repair"
_NUMBER = re.compile(r"(?:^| )\(?(\d{1,2})[.)] (?=\S)")
_CONCRETE = re.compile(r"https?://|`|\w[\\/]\S+[\\/]\w")  # a link, code or a path
_LINK = re.compile(r"https?://")


class Sendable(NamedTuple):
    text: str  # Markdown
    is_own_story: bool  # its writer had the problem, so its "I" is not the team's
    left_out: Sequence[str] = ()  # sentences


def sendable(reply: str) -> Sendable:
    text = own_words(reply) or reply
    spans = list(sentence_spans(text))
    advises = any(cues.INSTRUCTION.match(span.text) or span.shape is Shape.STEPS for span in spans)
    is_own_story = not advises and bool(remarks.OWN_STORY.search(text.replace("’", "'")))
    kept: list[tuple[SentenceSpan, str]] = []
    left_out: list[str] = []
    for span in reversed(spans):  # from the end, since a sentence stays if the next one leans on it
        following = kept[0][0] if kept and not text[span.end : kept[0][0].start].strip() else None
        if span.shape is Shape.STEPS:
            kept.insert(0, (span, _with_one_step_a_line(span.text)))
        elif span.shape is not Shape.SENTENCE:
            kept.insert(0, (span, span.text))
        elif _is_for_any_reader(sentence := _without_asides(span.text), following, is_own_story):
            kept.insert(0, (span, sentence))
        else:
            left_out.insert(0, span.text)
    if not kept:
        return Sendable(with_blanks(text), is_own_story)
    return Sendable(with_blanks(_laid_out(text, kept)), is_own_story, left_out)


def with_blanks(text: str) -> str:
    return PLACEHOLDER.sub(BLANK, text)


def _without_asides(sentence: str) -> str:
    text = remarks.ASIDE.sub("", sentence).strip()
    greeting = cues.SALUTATION.match(text)
    text = remarks.ASIDE.sub("", text[greeting.end() if greeting else 0 :]).strip()
    is_plain_word = text.partition(" ")[0].rstrip(",:").isalpha() and text[1:2].islower()
    return text[:1].upper() + text[1:] if is_plain_word else text


def _is_for_any_reader(sentence: str, following: SentenceSpan | None, is_own_story: bool) -> bool:
    """`following` is the next sentence, if that stays."""
    text = sentence.replace("’", "'")
    has_mask, has_the_writer = PLACEHOLDER.search(text), remarks.ABOUT_THE_WRITER.search(text)
    if (
        not text
        or (has_mask and has_the_writer)
        or (cues.COURTESY.search(text) and not _holds_a_change(text))
    ):
        return False
    if following and (
        following.shape is not Shape.SENTENCE
        or text.endswith(":")
        or remarks.LEANS_BACK.match(following.text)
        or (text.endswith("?") and cues.ANSWERS_A_QUESTION.match(following.text))
    ):
        return not remarks.OF_ITS_THREAD.fullmatch(text)
    if cues.is_filler(text) and not (_holds_a_change(text) or _LINK.search(text)):
        return False
    if (
        cues.INSTRUCTION.match(text)
        or cues.ADVICE.search(text)
        or instructions(text)
        or _CONCRETE.search(text)
    ):
        return True
    is_personal = has_the_writer and not (is_own_story or remarks.OPINION.search(text))
    return not (is_personal or has_mask or remarks.OF_ITS_THREAD.search(text) or cues.ELSEWHERE.search(text))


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
        lines = f"{_without_asides(lead)}\n{steps}"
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
