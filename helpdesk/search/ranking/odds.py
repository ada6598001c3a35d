"""The log-odds that each near case's reply solves the question.

Ranking asks how alike two problems are. This asks which fix to try, and the strongest sign of that is agreement: the
other near cases were solved in the same way.
"""

from collections.abc import Sequence
from datetime import date

import numpy as np

from helpdesk.algorithms.arrays import Floats, unit
from helpdesk.search.query import Query
from helpdesk.search.ranking.replies import Reply
from helpdesk.search.weights import Odds, Weights
from helpdesk.text import subjects
from helpdesk.text.instructions import instructions, repeats, tried
from helpdesk.text.subjects import PRODUCT, Detail, Subject
from helpdesk.text.words import terms

_VOTE_DECAY = 0.7  # for each point that a case ranks behind the best; more listens to the first few alone
_VOTE_DAYS = 180  # a case this much older than the newest has a third of its vote; fewer forgets sooner
_SAME_FIX = 0.5  # how alike the replies of one common fix usually are
_AGE_DAYS = 30  # differences in age below this hardly count
_OWN_DETAIL_CASES = 3  # a server or a word that more cases have is the team's, not one customer's


def log_odds(query: Query, replies: Sequence[Reply], signs: dict[str, Floats], weights: Weights) -> Floats:
    """(replies,)"""
    odds = np.column_stack([signs[name] for name in Odds._fields]) @ weights.odds
    return (
        odds
        - weights.risky_detail * _has_risky_detail(query, replies)
        - weights.rival * np.maximum(signs["other_subject"], _is_for_older_versions(query, replies))
        - weights.tried * _was_tried(query, replies)
    )


def signs_of(query: Query, replies: Sequence[Reply], alike: Floats) -> dict[str, Floats]:
    """An array (replies,) for each field of `Odds`. alike: (replies, replies), how sure it is that two give one fix."""
    matches = [reply.match for reply in replies]
    behind = np.array([match.total - matches[0].total for match in matches])
    days = _days_older([None if match.case.approved else match.case.created for match in matches])
    own_votes = np.exp(_VOTE_DECAY * behind - days / _VOTE_DAYS)
    # The near cases that an answer replaces still vote for its fix.
    further = [np.array(match.further_totals) - match.total for match in matches]
    replaced = own_votes * [np.exp(_VOTE_DECAY * lags).sum() for lags in further]
    votes = own_votes + replaced
    others = (
        (1 - np.eye(len(replies))) * votes + _SAME_FIX * np.diag(replaced)
    ) / votes.sum()  # (replies, voters)
    quotes = np.array([reply.vector for reply in replies])  # (replies, dimensions)
    wholes = unit(np.array([match.analysis.reply_vector for match in matches], dtype=np.float32))
    cases = unit(np.array([match.analysis.vector for match in matches], dtype=np.float32))
    same, unasked, other = _subject_signs(query, replies)
    named = {
        "rank_score": behind,
        "relevance": np.array([match.relevance for match in matches]),
        "reply_closeness": np.maximum(wholes @ query.vector, quotes @ query.vector),
        "agreement": np.sqrt((np.maximum(alike, 0) * others).sum(axis=1)),
        "states_a_fix": np.array([reply.worth for reply in replies]),
        "age": np.log1p(days / _AGE_DAYS),
        "own_story": (wholes * cases).sum(axis=1),  # a reply that retells its own case helps fewer others
        "same_subject": same,
        "unasked_subject": unasked,
        "other_subject": other,
    }
    # Articles are written once for each subject, so these signs say nothing about them. They get a likely reply's values.
    if (articles := np.array([reply.is_article for reply in replies])).any():
        for name in ("agreement", "states_a_fix", "age", "own_story"):
            named[name] = np.where(
                articles & (replaced == 0), np.average(named[name], weights=votes), named[name]
            )
    return named


def _days_older(dates: list[date | None]) -> Floats:
    """(replies,): than the newest. A case without a date is of middling age."""
    known = [day.toordinal() for day in dates if day] or [0]
    return max(known) - np.array([day.toordinal() if day else np.median(known) for day in dates])


def _subject_signs(query: Query, replies: Sequence[Reply]) -> Floats:
    """(3, replies): the case names the query's provider or platform; its reply is tied to an unasked one; to a rival."""
    asked = {subject.key for subject in subjects.named(query.text)}
    asked_kinds = {kind for kind, _ in asked} - {PRODUCT}

    def is_asked(subject: Subject) -> bool:
        return subject.key in asked or set(terms(subject.written)) <= set(query.terms)

    rows = []
    for reply in replies:
        in_problem, in_reply, details = reply.match.analysis.ties
        own_products = {subject.key for subject in in_problem}
        ties = [
            subject
            for subject in in_reply
            if subject.written in reply.text and (subject.kind != PRODUCT or subject.key in own_products)
        ]
        settled = {subject.kind for subject in ties if is_asked(subject)}
        loose = {subject.kind for subject in ties if not query.is_common(subject)} - settled
        same = any(subject.key in asked and not query.is_common(subject) for subject in in_problem + in_reply)
        other_version = any(kind is Detail.VERSION and term not in query.terms for kind, term in details)
        rows.append([same, bool(loose) or other_version, bool(loose & asked_kinds)])
    return np.array(rows, dtype=float).T


def _is_for_older_versions(query: Query, replies: Sequence[Reply]) -> Floats:
    """(replies,): all the versions that it names are older than the question's. A newer one may be the fix."""

    def newest(details: Sequence[tuple[Detail, str]]) -> int:
        return max(
            (int(term) for kind, term in details if kind is Detail.VERSION and term.isdecimal()), default=0
        )

    asked = newest(subjects.details(query.text))
    return np.array([0 < newest(reply.match.analysis.ties.details) < asked for reply in replies], dtype=float)


def _has_risky_detail(query: Query, replies: Sequence[Reply]) -> Floats:
    """(replies,): the quote holds one customer's or one day's facts, or destroys data, unasked."""
    found = [
        (row, kind, term)
        for row, reply in enumerate(replies)
        for kind, term in reply.match.analysis.ties.details
        if not reply.is_written_for_all and term not in query.terms and term in terms(reply.text)
    ]
    risky = np.zeros(len(replies))
    for (row, kind, _), cases in zip(found, query.cases_with([term for _, _, term in found]), strict=True):
        if kind in (Detail.OUTAGE, Detail.LOSS) or (
            kind is not Detail.VERSION and cases <= _OWN_DETAIL_CASES
        ):
            risky[row] = 1
    return risky


def _was_tried(query: Query, replies: Sequence[Reply]) -> Floats:
    """(replies,): grows with the share of its changes that the customer has made already."""
    attempts = tried(query.question)
    shares = np.zeros(len(replies))
    for row, reply in enumerate(replies if attempts else ()):
        steps = instructions(reply.text)
        changes = [step for step in steps if not step.navigates] or steps
        done = [any(repeats(change, attempt) for attempt in attempts) for change in changes]
        shares[row] = np.sqrt(np.mean(done)) if done else 0
    return shares
