"""Whether an answer's cards are likely to help, or only related."""

import re
from collections.abc import Sequence

from helpdesk.search.query import Query
from helpdesk.search.ranking.matches import Match, confidence
from helpdesk.search.selection import least_related
from helpdesk.search.weights import Weights
from helpdesk.text import subjects
from helpdesk.text.english.cues import ERROR_CODE
from helpdesk.text.words import terms

# An answer is as sure as its best relevance, plus the lead of that over the crowd, plus this share of the first card's
# agreement. A logistic regression on several collections gave these proportions.
_AGREEMENT = 0.4
# The rank that stands for the crowd; a nearer one would punish a problem that has several good cases.
_CROWD = 10
_SURELY_PINNED = 0.78  # a looser paraphrase of a pinned question is judged like any other question
_SHORT_QUERY = 8  # terms; a longer question names things in passing
_NUMBERED = re.compile(r"\w*\d\w*")
_CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}\b")


def is_doubtful(
    query: Query, matches: Sequence[Match], shown: Sequence[int], agreement: float, weights: Weights
) -> bool:
    """`shown` holds the positions of the cards' cases among the matches."""
    if matches[shown[0]].is_pinned and matches[shown[0]].relevance >= _SURELY_PINNED:
        return False
    if _names_what_no_case_has(query, matches):
        return True
    relevances = sorted((match.relevance for match in matches), reverse=True)
    crowd = relevances[_CROWD - 1] if len(relevances) >= _CROWD else least_related(query)
    best = min(confidence(matches), max(matches[at].relevance for at in shown))
    return best + (best - crowd) + _AGREEMENT * agreement < weights.sure_from


def _names_what_no_case_has(query: Query, matches: Sequence[Match]) -> bool:
    """The encoder hardly tells one error code or one brand from another, so relevance does not show this."""
    # Of "E-205", other codes have the "E" too.
    named = [_NUMBERED.findall("".join(code))[-1] for code in ERROR_CODE.findall(query.text)]
    held = {term for match in matches for term in match.shared_terms}
    if query.length <= _SHORT_QUERY:
        known = {subject.key for match in matches for subject in match.analysis.ties.in_problem}
        own = subjects.named(query.text)
        held.update(term for subject in own if subject.key in known for term in terms(subject.written))
        named += [subject.written for subject in own] + _CAPITALISED.findall(query.text)
    return any(
        held.isdisjoint(own_terms) for name in named if (own_terms := set(terms(name)) & set(query.terms))
    )
