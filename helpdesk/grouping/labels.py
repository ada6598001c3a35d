"""Names each group: by the clearest of its titles, and by what sets its answers apart."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from helpdesk.text.english import rarity
from helpdesk.text.words import terms

OTHERS = "Other cases like this"
_LONGEST = 80
_NOISE = re.compile(
    r"^(?:\W*(?:solved|resolved|re|fwd?|help|urgent)\b[\]):!-]+)+\s*|[\s.!]+$|(?<=\?)\?+", re.I
)
_VAGUE = frozenset(
    terms("issue problem thing way time case option step link page article info image example")
)


class Member(NamedTuple):
    title: str
    relevance: float
    phrases: list[str]  # the noun phrases of its quotable passages


def labels(groups: Sequence[Sequence[Member]], quoted: Sequence[Sequence[str]], asked: set[str]) -> list[str]:
    """quoted: the noun phrases of each group's summary. asked: the question's terms."""
    bags = [Counter(t for m in group for t in set(terms(" ".join(m.phrases)))) for group in groups]
    everywhere = sum(bags, Counter())
    found: list[str] = []
    for group, bag, phrases in zip(groups, bags, quoted, strict=True):
        titles = [_tidy(member.title) for member in sorted(group, key=_clarity, reverse=True)]
        title = next((title for title in titles if not any(f.startswith(title) for f in found)), titles[0])
        said = asked | set(terms(title))
        topic = _topic(phrases, bag, everywhere, said) if len(groups) > 1 else ""
        label = f"{title} ({topic})" if topic else title
        found.append(label if label not in found else f"{label}, another cause")
    return found


def _clarity(member: Member) -> float:
    words = len(member.title.split())
    return (
        member.relevance
        - 0.06 * max(0, 4 - words)
        - 0.015 * max(0, words - 10)
        - 0.1 * member.title.isupper()
    )


def _tidy(title: str) -> str:
    text = _NOISE.sub("", " ".join(title.split())) or title
    if len(text) > _LONGEST:
        text = text[:_LONGEST].rsplit(" ", 1)[0].rstrip(",;:-(") + "…"
    if text.isupper() and " " in text:
        text = text.lower()
    return text[0].upper() + text[1:] if text.split(" ")[0].islower() else text


def _topic(phrases: Sequence[str], bag: Counter[str], everywhere: Counter[str], said: set[str]) -> str:
    """The summary's phrase that most of this group's answers use, and few of the others."""

    def strength(phrase: str) -> float:
        own = [term for term in terms(phrase) if term not in said]
        if not own or _VAGUE.intersection(own):
            return 0
        share = sum(bag[term] ** 2 / max(everywhere[term], 1) for term in own) / len(own)
        return share * rarity(phrase) * math.sqrt(min(len(phrase.split()), 2))

    best = max(phrases, key=strength, default="")
    return best if best and strength(best) > 0.3 else ""
