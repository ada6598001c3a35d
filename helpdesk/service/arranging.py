"""Turns the relevant cases into labelled, summarized groups. Both stages share one similarity matrix."""

import numpy as np

from helpdesk.algorithms.arrays import Floats
from helpdesk.answers import Group, Passage
from helpdesk.grouping import causes, labels
from helpdesk.ranking import order
from helpdesk.ranking.order import Found
from helpdesk.ranking.request import Request
from helpdesk.summaries import fixes
from helpdesk.summaries.candidates import Candidate, Candidates
from helpdesk.text.similarity import reversed_pairs

_CLEARLY_AHEAD = 0.12  # of relevance
_LONE = 0.8  # a cause that only one case shows needs this share of the best relevance


def arranged(request: Request, kept: list[Found]) -> tuple[list[Group], Floats]:
    """The groups, and the similarity between their cases in that order."""
    semantic = request.vector is not None
    cases = [(one.case, one.analysis) for one in kept]
    quotable = [fixes.quotable(at, *case, request.vector) for at, case in enumerate(cases)]
    candidates = Candidates.compared(
        [item for own in quotable for item in own], request.statement, request.vector
    )
    asked = dict(zip(request.terms, request.weights.tolist(), strict=True))
    passages = [[(item.text, item.vector) for item in own] for own in quotable]
    similarity = causes.case_similarity(
        [case for case, _ in cases], passages, candidates.similarity, asked, semantic
    )

    if semantic:  # opposite problems have look-alike fixes
        similarity *= 1 - reversed_pairs([one.analysis.problem for one in kept])
    solved = [one.analysis.has_fix for one in kept]
    members, rest = causes.by_cause(
        similarity,
        first_founds=not semantic or _can_lead(kept),
        floor=causes.SAME_CAUSE[semantic],
    )
    strong = _LONE * order.confidence(kept)
    members = [own for own in members if own[0] == 0 or len(own) > 1 or kept[own[0]].relevance >= strong]
    everyone = [*members, rest] if rest else members
    summaries = [fixes.summary(candidates, cases, own, semantic) for own in everyone]
    described = [
        [_member(kept[at], quotable[at], summary) for at in own]
        for own, summary in zip(members, summaries, strict=False)
    ]
    names = [*labels.labels(described, set(asked)), labels.OTHERS]
    shown = [at for own in everyone for at in own]
    return [
        Group(name, [kept[at].case for at in own], summary, any(solved[at] for at in own))
        for name, own, summary in zip(names, everyone, summaries, strict=False)
    ], similarity[np.ix_(shown, shown)]


def _can_lead(kept: list[Found]) -> bool:
    """Beside cases that say what to do, one that only explains leads alone just when it is clearly the best."""
    first, *rest = kept
    rivals = [one.relevance for one in rest if one.analysis.instructs]
    if not first.analysis.has_fix:
        return not any(one.analysis.has_fix for one in rest)
    return first.analysis.instructs or first.relevance >= max(rivals, default=-1) + _CLEARLY_AHEAD


def _member(one: Found, quotable: list[Candidate], summary: list[Passage]) -> labels.Member:
    spans = [range(passage.start, passage.end) for passage in summary if passage.case_id == one.case.id]
    quoted = [excerpt for excerpt in one.analysis.excerpts if any(excerpt.start in span for span in spans)]
    return labels.Member(
        title=one.case.headline,
        relevance=one.relevance + one.parts.get("roles", 0),
        phrases=[phrase for item in quotable for phrase in item.excerpt.statement.phrases],
        quoted=[phrase for excerpt in quoted for phrase in excerpt.statement.phrases],
    )
