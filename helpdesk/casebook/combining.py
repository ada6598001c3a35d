"""Combines two agents' edits of one case, field by field and line by line."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from helpdesk.cases import FIELDS
from helpdesk.fields import Kind

Texts = Mapping[str, str]  # the fields as a form shows them
LINES, WORDS = re.compile(r"[^\n]*\n"), re.compile(r"\w+|\W")


class Combined(NamedTuple):
    """The two results differ only where the edits overlap."""

    mine: dict[str, str]
    theirs: dict[str, str]

    @property
    def overlaps(self) -> list[str]:
        return [name for name, text in self.mine.items() if text != self.theirs[name]]


class _Change(NamedTuple):
    start: int
    end: int
    parts: list[str]


def combine(base: Texts, mine: Texts, theirs: Texts, unit: re.Pattern[str] = LINES) -> Combined:
    """Both started from `base`. Merging by words is only for a result that someone will read before saving it."""
    return Combined(
        {name: _field(name, base[name], mine[name], theirs[name], unit) for name in mine},
        {name: _field(name, base[name], theirs[name], mine[name], unit) for name in mine},
    )


def _field(name: str, base: str, first: str, second: str, unit: re.Pattern[str]) -> str:
    """Where they overlap, `first` wins."""
    if base in (first, second):
        return second if first == base else first
    kind = FIELDS[name].kind if name in FIELDS else None
    if kind is Kind.TAGS:
        old, one, other = ({tag.strip() for tag in text.split(",")} for text in (base, first, second))
        return ", ".join(sorted(((one | other) - old | (one & other)) - {""}))
    if kind is Kind.MARKDOWN or (kind is Kind.LINE and unit is WORDS):
        return "".join(_merged(*(unit.findall(f"{text}\n") for text in (base, first, second)))).removesuffix(
            "\n"
        )
    return first


def _merged(base: list[str], first: list[str], second: list[str]) -> list[str]:
    winning = _changes(base, first)
    touched = {place for change in winning for place in _places(change)}
    others = [change for change in _changes(base, second) if touched.isdisjoint(_places(change))]
    result, at = [], 0
    for start, end, parts in sorted(winning + others):
        result += base[at:start] + parts
        at = end
    return result + base[at:]


def _changes(base: Sequence[str], edited: list[str]) -> list[_Change]:
    changes: list[_Change] = []
    for step in Levenshtein.opcodes(base, edited):
        parts = edited[step.dest_start : step.dest_end]
        if step.tag == "equal":
            continue
        if changes and changes[-1].end == step.src_start:
            changes[-1] = _Change(changes[-1].start, step.src_end, changes[-1].parts + parts)
        else:
            changes.append(_Change(step.src_start, step.src_end, parts))
    return changes


def _places(change: _Change) -> range:
    """Even numbers stand for the gaps, and odd ones for the parts. An insertion takes only its gap."""
    if change.start == change.end:
        return range(2 * change.start, 2 * change.start + 1)
    return range(2 * change.start + 1, 2 * change.end)
