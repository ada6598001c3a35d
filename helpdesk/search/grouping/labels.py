"""Names each group: by the clearest of its titles, and by what sets its answers apart."""

from collections import Counter

from helpdesk.answers import Passage
from helpdesk.search.grouping.groups import MatchGroup
from helpdesk.search.query import Query
from helpdesk.search.ranking.matches import Match
from helpdesk.text.english.frequencies import rarity
from helpdesk.text.english.messages import TITLE_NOISE
from helpdesk.text.english.vocabulary import VAGUE_WORDS
from helpdesk.text.words import terms

LEFTOVER = "Other cases like this"
_LONGEST = 80  # characters: two lines on a phone
_VAGUE_BELOW = 5  # words; a shorter title gets a topic added
_VAGUE_TERMS = frozenset(terms(VAGUE_WORDS))
# A title is judged by its case's relevance. These adjust it, and larger ones trade relevance for readability.
_CLEAR_LENGTHS = (4, 10)  # words
_TOO_SHORT, _TOO_LONG = 0.06, 0.015  # for each word beyond those
_SHOUTED, _QUOTED = 0.1, 0.1
_RAREST = 0.7  # a phrase gains nothing by being rarer, since typos lie beyond
_LEAST_STRENGTH = 0.2  # lower adds topics that set nothing apart


def from_titles(query: Query, groups: list[MatchGroup], summaries: list[list[Passage]]) -> list[str]:
    named = [group for group in groups if not group.is_leftover]
    bags = [_term_holders(group) for group in named]
    everywhere, asked = sum(bags, Counter()), set(query.terms)
    labels: list[str] = []
    for group, summary, bag in zip(named, summaries, bags, strict=False):
        quoted = {match.case.id: _quoted_phrases(match, summary) for match in group.matches}
        clearest = sorted(
            group.matches, key=lambda match: _clarity(match, bool(quoted[match.case.id])), reverse=True
        )
        titles = [tidy(match.case.headline) for match in clearest]
        unused = [title for title in titles if not any(label.startswith(title) for label in labels)]
        label = (unused or titles)[0]

        said = asked | set(terms(label))
        needs_topic = len(titles) > 1 or not unused or len(label.split()) < _VAGUE_BELOW or said == asked
        phrases = [phrase for own in quoted.values() for phrase in own]
        if len(named) > 1 and needs_topic and (topic := _topic(phrases, len(titles), bag, everywhere, said)):
            label = f"{label} ({topic})"
        labels.append(label if label not in labels else f"{label}, cause {len(labels) + 1}")
    return labels + [LEFTOVER] * (len(groups) - len(named))


def tidy(title: str) -> str:
    text = TITLE_NOISE.sub("", " ".join(title.split())) or title
    if len(text) > _LONGEST:
        text = text[:_LONGEST].rsplit(" ", 1)[0].rstrip(",;:-(") + "…"
    if text.isupper() and " " in text:
        text = text.lower()
    return text[0].upper() + text[1:] if text.split(" ")[0].islower() else text


def _term_holders(group: MatchGroup) -> Counter[str]:
    """How many of the group's cases have each term in a noun phrase."""
    held = {
        (item.document, term)
        for item in group.passages.items
        for term in terms(" ".join(item.analysed.parsed.phrases))
    }
    return Counter(term for _, term in held)


def _quoted_phrases(match: Match, summary: list[Passage]) -> list[str]:
    spans = [range(passage.start, passage.end) for passage in summary if passage.case_id == match.case.id]
    quoted = [passage for passage in match.analysis.passages if any(passage.start in span for span in spans)]
    return [phrase for passage in quoted for phrase in passage.parsed.phrases]


def _clarity(match: Match, is_quoted: bool) -> float:
    title, (shortest, longest) = match.case.headline, _CLEAR_LENGTHS
    words = len(title.split())
    flaws = (
        _TOO_SHORT * max(0, shortest - words)
        + _TOO_LONG * max(0, words - longest)
        + _SHOUTED * title.isupper()
    )
    return match.relevance + match.parts.get("roles", 0) + _QUOTED * is_quoted - flaws


def _topic(
    phrases: list[str], cases: int, bag: Counter[str], everywhere: Counter[str], said: set[str]
) -> str:
    """The phrase that most of this group's answers use, and few of the others."""

    def strength(phrase: str) -> float:
        new = [term for term in terms(phrase) if term not in said]
        if not new or _VAGUE_TERMS.intersection(new) or min(bag[term] for term in new) < min(2, cases):
            return 0
        share = sum(bag[term] ** 2 / max(everywhere[term], 1) for term in new) / len(new) / cases
        return share * min(rarity(phrase), _RAREST)

    best = max(phrases, key=strength, default="")
    return best if best and strength(best) > _LEAST_STRENGTH else ""
