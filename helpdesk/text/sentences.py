"""Splits text into sentences, list items, code and headings, keeping each one's place."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from helpdesk.text.english.cues import LIST_MARKER
from helpdesk.text.english.vocabulary import ABBREVIATIONS, NOT_ABBREVIATIONS

_FENCES = ("```", "~~~")
_INLINE_LIST = re.compile(r"(?<!\S)(?:\(?1[.)]\s.+?\s\(?2[.)]\s|[-*•]\s\S.{2,}?\s[-*•]\s)")
_CODE = re.compile(r"```|~~~|\$ |sudo |[a-zA-Z]:\\\S*$|(?:https?://|[/~%])\S+$|`[^`]+`$")
_WORD = re.compile(r"[^\W_]")
_HEADING = re.compile(r"#{1,6} |\*\*[^*]{2,80}\*\*:?$")
_BARE_HEADING = re.compile(r"[A-Z][^\s.,;:!>=]*(?: [^\s.,;:!>=]+){0,9}(?<=[\w?)])")
_END = re.compile(r"(?<!\S)(?P<word>\S*?[.!?])[\"'”’)\]*]*(?:\s+|$)|[。！？]")


_LONGEST_COMMAND = 160  # characters; a longer indented line is a paragraph, not code
_LIST_WITHIN = 2_000  # characters of a line in which a list is looked for; the pattern is slow on longer ones
# Characters, which the encoder reads of a passage; a sentence of twice that has lost its punctuation.
_RUN_ON = 400
_WRAPPED_WIDTHS = range(55, 101)  # where mail programs break lines; a wider range also joins steps


class Shape(Enum):
    SENTENCE = auto()
    STEPS = auto()  # a list item, or a list written on one line
    CODE = auto()  # a block of code, or a command, path or link on a line of its own
    HEADING = auto()


@dataclass(frozen=True)
class SentenceSpan:
    start: int
    end: int
    text: str
    shape: Shape
    line: int
    paragraph: int


def sentence_spans(text: str) -> Iterator[SentenceSpan]:
    paragraph = 0
    for number, (start, end) in enumerate(_lines(text)):
        if not _WORD.search(text, start, end):  # blank, or a rule such as "-----"
            paragraph += 1
            continue
        line = text[start:end]
        indented = text[max(0, start - 2) : start] == "  " or text[start - 1 : start] == "\t"
        in_wiki_list = line.startswith("# ") and _is_among_hashes(text, start, end)
        if _HEADING.match(line) and not in_wiki_list:
            yield SentenceSpan(start, end, line, Shape.HEADING, number, paragraph)
        elif LIST_MARKER.match(line) or in_wiki_list:
            yield SentenceSpan(start, end, line, Shape.STEPS, number, paragraph)
        elif _CODE.match(line) or (indented and start > 4 and len(line) < _LONGEST_COMMAND):
            yield SentenceSpan(start, end, line, Shape.CODE, number, paragraph)
        else:
            inline = _INLINE_LIST.search(line[:_LIST_WITHIN])
            for first, last in _of_bounded_length(line, _bounds(line)):
                if inline and last > inline.start():
                    yield SentenceSpan(start + first, end, line[first:], Shape.STEPS, number, paragraph)
                    break
                yield SentenceSpan(
                    start + first, start + last, line[first:last], Shape.SENTENCE, number, paragraph
                )


def sentences(text: str) -> list[str]:
    return [span.text for span in sentence_spans(text)]


def starts_with_heading(text: str) -> bool:
    first, _, rest = text.partition("\n")
    return bool(_HEADING.match(first)) and not (first.startswith("# ") and rest.startswith("# "))


def looks_like_a_heading(text: str) -> bool:
    """Whether it starts with one, marked or not. In a short reply an unmarked one is more often a hasty sentence."""
    first = text.partition("\n")[0]
    return starts_with_heading(text) or bool(_BARE_HEADING.fullmatch(first) and not LIST_MARKER.match(first))


def _lines(text: str) -> Iterator[tuple[int, int]]:
    """Each line without its outer spaces. A line that a mail program wrapped is put together again."""
    held: tuple[int, int] | None = None
    for at, whole in _lines_and_code_blocks(text):
        line = whole.strip()
        start = at + whole.find(line)
        if held and _is_wrapped(text[max(held[0], held[1] - _WRAPPED_WIDTHS.stop) : held[1]], line):
            held = (held[0], start + len(line))
            continue
        if held:
            yield held
        held = (start, start + len(line))
    if held:
        yield held


def _lines_and_code_blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each with its start. A fence that is never closed is a plain line."""
    lines = text.split("\n")
    closing = {
        fence: [at for at, line in enumerate(lines) if line.strip(" \t") == fence] for fence in _FENCES
    }
    at = start = 0
    while at < len(lines):
        ends = closing.get(lines[at].lstrip(" \t")[:3], [])
        following = bisect_right(ends, at)
        last = ends[following] if following < len(ends) else at
        whole = "\n".join(lines[at : last + 1])
        yield start, whole
        at, start = last + 1, start + len(whole) + 1


def _is_among_hashes(text: str, start: int, end: int) -> bool:
    """Wikis number their steps with "#", which on a line by itself marks a heading."""
    return text.startswith("\n# ", end) or text.startswith(
        "# ", text.rfind("\n", 0, max(start - 1, 0)) + 1, start
    )


def _is_wrapped(before: str, line: str) -> bool:
    width = len(before) - before.rfind("\n") - 1
    runs_on = before[-1:].isalnum() or before.endswith(",")
    return width in _WRAPPED_WIDTHS and runs_on and line[:1].islower() and not _CODE.match(line)


def _of_bounded_length(line: str, sentences: Iterator[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Text without punctuation is cut between words, or it would be one sentence that nobody can quote."""
    for start, end in sentences:
        while end - start > 2 * _RUN_ON and (space := line.rfind(" ", start + 1, start + _RUN_ON)) > 0:
            yield start, space
            start = space + 1
        yield start, end


def _bounds(line: str) -> Iterator[tuple[int, int]]:
    start = counted = ticks = 0
    for end in _END.finditer(line):
        word = (end["word"] or "").lstrip("(").lower()
        follows = line[end.end() : end.end() + 2]
        # A writer who starts sentences with capitals has not started one with a small letter.
        goes_on = (
            follows.isalpha()
            and follows.islower()
            and word.endswith(".")
            and (line[start].isupper() or word.endswith(".."))
        )
        ticks, counted = ticks + line.count("`", counted, end.end()), end.end()
        in_code = ticks % 2 == 1
        if not (goes_on or in_code or word in _abbreviations()):
            yield start, end.start() + len(end[0].rstrip())
            start = end.end()
    if rest := line[start:].lstrip():
        yield len(line) - len(rest), len(line)


@cache
def _abbreviations() -> frozenset[str]:
    from spacy.lang.en.tokenizer_exceptions import TOKENIZER_EXCEPTIONS

    # Single letters end sentences too often ("drive C."), and so do "in." and the like.
    known = {word.lower() for word in TOKENIZER_EXCEPTIONS if word.endswith(".") and len(word) > 2}
    return frozenset(known - NOT_ABBREVIATIONS) | ABBREVIATIONS
