"""Splits text into sentences, list items, code and headings, keeping each one's place."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

_LINE = re.compile(r"^[ \t]*(?P<fence>```|~~~)(?s:.*?)^[ \t]*(?P=fence)[ \t]*$|^.*$", re.M)
_MARKER = re.compile(r"(?:[-*•+–]|\(?\d{1,2}[.)]|\(?[a-h]\)|step \d+[:.)]?)\s", re.I)
_INLINE_LIST = re.compile(r"(?<!\S)(?:\(?1[.)]\s.+?\s\(?2[.)]\s|[-*•]\s\S.{2,}?\s[-*•]\s)")
_CODE = re.compile(r"```|~~~|\$ |sudo |[a-zA-Z]:\\\S*$|(?:https?://|[/~%])\S+$|`[^`]+`$")
_WORD = re.compile(r"[^\W_]")
_HEADING = re.compile(r"#{1,6} |\*\*[^*]{2,80}\*\*:?$")
_END = re.compile(r"(?<!\S)(?P<word>\S*?[.!?])[\"'”’)\]*]*(?:\s+|$)|[。！？]")
_ABBREVIATIONS = frozenset(["eg.", "ie.", "approx.", "ver.", "fig.", "incl.", "max.", "min.", "u.s."])


class Shape(Enum):
    SENTENCE = auto()
    STEPS = auto()  # a list item, or a list written on one line
    CODE = auto()  # a block of code, or a command, path or link on a line of its own
    HEADING = auto()


class Piece(NamedTuple):
    start: int
    end: int
    shape: Shape
    line: int
    paragraph: int


def pieces(text: str) -> Iterator[Piece]:
    paragraph = 0
    for number, (start, end) in enumerate(_lines(text)):
        if not _WORD.search(text, start, end):  # blank, or a rule such as "-----"
            paragraph += 1
            continue
        line = text[start:end]
        indented = text[max(0, start - 2) : start] == "  " or text[start - 1 : start] == "\t"
        in_wiki_list = line.startswith("# ") and _is_among_hashes(text, start, end)
        if _HEADING.match(line) and not in_wiki_list:
            yield Piece(start, end, Shape.HEADING, number, paragraph)
        elif _MARKER.match(line) or in_wiki_list:
            yield Piece(start, end, Shape.STEPS, number, paragraph)
        elif _CODE.match(line) or (indented and start > 4 and len(line) < 160):
            yield Piece(start, end, Shape.CODE, number, paragraph)
        else:
            inline = _INLINE_LIST.search(line[:2000])
            for first, last in _sentence_spans(line):
                if inline and last > inline.start():
                    yield Piece(start + first, end, Shape.STEPS, number, paragraph)
                    break
                yield Piece(start + first, start + last, Shape.SENTENCE, number, paragraph)


def sentences(text: str) -> list[str]:
    return [text[piece.start : piece.end] for piece in pieces(text)]


def _lines(text: str) -> Iterator[tuple[int, int]]:
    """Each line without its outer spaces. A line that a mail program wrapped is put together again."""
    held: tuple[int, int] | None = None
    for match in _LINE.finditer(text):
        line = match[0].strip()
        start = match.start() + match[0].find(line)
        if held and _is_wrapped(text[held[0] : held[1]], line):
            held = (held[0], start + len(line))
            continue
        if held:
            yield held
        held = (start, start + len(line))
    if held:
        yield held


def _is_among_hashes(text: str, start: int, end: int) -> bool:
    """Wikis number their steps with "#", which on a line by itself marks a heading."""
    return text.startswith("\n# ", end) or text.startswith(
        "# ", text.rfind("\n", 0, max(start - 1, 0)) + 1, start
    )


def _is_wrapped(before: str, line: str) -> bool:
    width = len(before) - before.rfind("\n") - 1
    runs_on = before[-1:].isalnum() or before.endswith(",")
    return 55 <= width <= 100 and runs_on and line[:1].islower() and not _CODE.match(line)


def _sentence_spans(line: str) -> Iterator[tuple[int, int]]:
    start = 0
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
        in_code = line.count("`", start, end.end()) % 2 == 1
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
    return frozenset(known - {"id.", "ill.", "miss.", "wash.", "mass.", "co."}) | _ABBREVIATIONS
