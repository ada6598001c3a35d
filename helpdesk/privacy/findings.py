"""What every finder yields, and what they share."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

LINK = re.compile(r"\b(?:[a-z]{3,9}://|www\.)[^\s<>\"')\]]+")
_SENTENCE_END = re.compile(r".*(?:[.!?] |\n)", re.S)


_KINDS = "name|user name|signature|email|phone|address|birth date|card|IBAN|password|token"
_KINDS += "|number|ID number|account|reference|serial number"
PLACEHOLDER = re.compile(rf"\[(?:{_KINDS})\](?!\()")  # what stands in place of a masked finding


class Finding(NamedTuple):
    start: int
    end: int
    kind: str
    chance: float = 1


class Candidate(NamedTuple):
    """Words that only their surroundings can show to be personal."""

    start: int
    end: int
    kind: str
    signs: dict[str, float]


_Span = TypeVar("_Span", Finding, Candidate)


def before(text: str, position: int, length: int) -> str:
    return text[max(0, position - length) : position]


def sentence_before(text: str, position: int, length: int) -> str:
    lead = before(text, position, length)
    return lead[end.end() :] if (end := _SENTENCE_END.match(lead)) else lead


def without_links(text: str) -> str:
    """Of the same length, so that positions still hold."""
    return LINK.sub(lambda link: "\0" * len(link[0]), text) if "://" in text or "www." in text else text


def in_small_letters(text: str) -> str:
    """Of the same length, so that positions still hold."""
    return text.replace("İ", "I").lower()  # the one letter whose small form is longer


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """In order, and with those that overlap joined."""
    joined: list[Finding] = []
    for finding in sorted(findings, key=lambda finding: (finding.start, -finding.end)):
        if joined and finding.start < joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(finding.end, joined[-1].end))
        else:
            joined.append(finding)
    return joined


def outside(findings: Iterable[_Span], covers: Sequence[Finding]) -> list[_Span]:
    """Those that lie within none of the covers, which are merged."""
    starts = [finding.start for finding in covers]
    return [f for f in findings if not (at := bisect_right(starts, f.start)) or covers[at - 1].end < f.end]


def blanked(text: str, covers: Sequence[Finding]) -> str:
    """Without the covered text, and of the same length."""
    starts = [0, *(cover.end for cover in covers)]
    kept = (
        text[at : cover.start] + "\0" * (cover.end - cover.start)
        for at, cover in zip(starts, covers, strict=False)
    )
    return "".join(kept) + text[starts[-1] :]
