"""Names each group: by the clearest of its titles, and by what sets its answers apart."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from helpdesk.text.english import rarity
from helpdesk.text.words import terms

OTHERS = "Other cases like this"
_LONGEST = 80
_VAGUE_TITLE = 5  # words
_NOISE = re.compile(
    r"^(?:\W*(?:solved|resolved|re|fwd?|help|urgent)\b[\]):!-]+)+\s*|[\s.!]+$|(?<=\?)\?+", re.I
)
_VAGUE = frozenset(
    terms(
        "issue problem thing way time case step link article info image side other same click eg left right window"
    )
)


class Member(NamedTuple):
    title: str
    relevance: float
    phrases: list[str]  # the noun phrases of its quotable passages
    quoted: list[str]  # those that stand in the group's summary


def labels(groups: Sequence[Sequence[Member]], asked: set[str]) -> list[str]:
    """`asked` holds the question's terms, which tell no group from another."""
    bags = [Counter(t for member in group for t in set(terms(" ".join(member.phrases)))) for group in groups]
    everywhere = sum(bags, Counter())
    found: list[str] = []
    for group, bag in zip(groups, bags, strict=True):
        titles = [_tidy(member.title) for member in sorted(group, key=_clarity, reverse=True)]
        fresh = [title for title in titles if not any(label.startswith(title) for label in found)]
        label = (fresh or titles)[0]
        said = asked | set(terms(label))
        needs_topic = len(group) > 1 or not fresh or len(label.split()) < _VAGUE_TITLE or said == asked
        if len(groups) > 1 and needs_topic and (topic := _topic(group, bag, everywhere, said)):
            label = f"{label} ({topic})"
        found.append(label if label not in found else f"{label}, cause {len(found) + 1}")
    return found


def _clarity(member: Member) -> float:
    words = len(member.title.split())
    form = 0.06 * max(0, 4 - words) + 0.015 * max(0, words - 10) + 0.1 * member.title.isupper()
    return member.relevance + 0.1 * bool(member.quoted) - form


def _tidy(title: str) -> str:
    text = _NOISE.sub("", " ".join(title.split())) or title
    if len(text) > _LONGEST:
        text = text[:_LONGEST].rsplit(" ", 1)[0].rstrip(",;:-(") + "…"
    if text.isupper() and " " in text:
        text = text.lower()
    return text[0].upper() + text[1:] if text.split(" ")[0].islower() else text


def _topic(group: Sequence[Member], bag: Counter[str], everywhere: Counter[str], said: set[str]) -> str:
    """The summary's phrase that most of this group's answers use, and few of the others."""

    def strength(phrase: str) -> float:
        own = [term for term in terms(phrase) if term not in said]
        if not own or _VAGUE.intersection(own) or min(bag[term] for term in own) < min(2, len(group)):
            return 0
        share = sum(bag[term] ** 2 / max(everywhere[term], 1) for term in own) / len(own) / len(group)
        return share * min(rarity(phrase), 0.7)  # beyond that lie typos

    best = max((phrase for member in group for phrase in member.quoted), key=strength, default="")
    return best if best and strength(best) > 0.2 else ""
