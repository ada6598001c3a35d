"""Asks back. Where the near cases divide by provider, platform, product or category, those become choices."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from helpdesk.answers import MAX_QUESTION, Choice
from helpdesk.search.query import Query
from helpdesk.search.ranking.matches import Match
from helpdesk.text import subjects
from helpdesk.text.english.vocabulary import CATCH_ALLS
from helpdesk.text.subjects import PRODUCT, PROVIDER, Subject
from helpdesk.text.words import terms

_NEAREST = 20  # cases; further ones would offer choices that have little to do with the question
_LEAST_CASES = 2  # for one choice; with one, every stray name would be offered
# The share of the cases that the choices must hold together; lower asks where it hardly matters. Every case has a
# category, so those must cover nearly all.
_SUBJECT_SHARE, _CATEGORY_SHARE = 0.2, 0.85
_LARGEST_SHARE = 0.7  # if one choice holds more, the answer is narrow already
_MOST_CHOICES = 4


def choices(query: Query, matches: Sequence[Match]) -> list[Choice]:
    """Those of the one kind that divides the cases best. A category is the last resort, since it says least."""
    near = matches[:_NEAREST]
    return _by_subject(query, near) or _by_category(query, near)


def _by_subject(query: Query, matches: Sequence[Match]) -> list[Choice]:
    answered = {subject.kind for subject in subjects.named(query.text)}
    mentions: dict[tuple[str, str], list[Subject]] = defaultdict(list)
    for match in matches:
        in_problem, in_reply, _ = match.analysis.ties
        for subject in in_problem:
            # People name their platform and other software out of habit, so those must show in the title or the fix.
            if (
                subject.kind == PROVIDER
                or subject.written in match.case.headline
                or subject.key in {s.key for s in in_reply}
            ):
                mentions[subject.key].append(subject)
    by_kind: dict[str, Counter[str]] = defaultdict(Counter)
    for (kind, _), found in mentions.items():
        if query.is_common(found[0]):
            continue
        spelling = _usual_spelling(found)
        if set(terms(spelling)) <= set(query.terms):
            answered.add(kind)
        by_kind[kind][spelling] = len(found)
    offered = {
        kind: _dividing(counts, len(matches), _SUBJECT_SHARE)
        for kind, counts in by_kind.items()
        if kind not in answered
    }
    kind = max(offered, key=lambda kind: sum(by_kind[kind][name] for name in offered[kind]), default="")
    return [Choice(kind, name, f"{name}: {query.question}"[:MAX_QUESTION]) for name in offered.get(kind, [])]


def _by_category(query: Query, matches: Sequence[Match]) -> list[Choice]:
    counts = Counter(
        match.case.category for match in matches if match.case.category.lower() not in {"", *CATCH_ALLS}
    )
    return [
        Choice("category", name, query.question, name)
        for name in _dividing(counts, len(matches), _CATEGORY_SHARE)
    ]


def _dividing(counts: Counter[str], cases: int, least_share: float) -> list[str]:
    common = {name: count for name, count in counts.most_common(_MOST_CHOICES) if count >= _LEAST_CASES}
    divides = len(common) > 1 and sum(common.values()) >= least_share * cases
    return list(common) if divides and max(common.values()) <= _LARGEST_SHARE * cases else []


def _usual_spelling(found: list[Subject]) -> str:
    """Customers know "Gmail" and not "Google", so a provider's label is the word that the cases use."""
    written = Counter(subject.written.lower() for subject in found).most_common(1)[0][0]
    if found[0].kind != PROVIDER or not written.isalpha() or written == found[0].name.lower():
        return found[0].written if found[0].kind == PRODUCT else found[0].name
    return next(
        (s.written for s in found if s.written.lower() == written and not s.written.islower()),
        written.capitalize(),
    )
