"""The fixes that the team gives again and again, and the way from each to one approved answer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

import numpy as np

from helpdesk import indexing
from helpdesk.algorithms.arrays import unit
from helpdesk.casebook import scans
from helpdesk.casebook.editing import Editing
from helpdesk.casebook.replacing import Replacing
from helpdesk.casebook.sendable import BLANK, Sendable, sendable
from helpdesk.cases import LIVE, Case, Content, Scope
from helpdesk.context import Context
from helpdesk.errors import NotFound
from helpdesk.fields import Audience
from helpdesk.search.grouping import fix_labels, whole_base
from helpdesk.search.grouping.groups import MatchGroup
from helpdesk.search.grouping.labels import tidy
from helpdesk.search.query import without_vector
from helpdesk.search.ranking.matches import Match
from helpdesk.store import cases, listing, questions, replacements, wordings
from helpdesk.text.english.cues import FIRST_PERSON
from helpdesk.text.instructions import instructions
from helpdesk.text.opposition import are_opposed
from helpdesk.text.words import terms
from helpdesk.visibility import is_public, today

PAGE = 15
_HALF_LIFE_DAYS = 730  # a case this much older than the newest counts half in its group's place on the list
_CANDIDATES = 12  # the most typical cases, among which the statement is chosen; each costs a load
# What a statement keeps of its merit as a customer's own story; for each "I" or blank.
_TITLE_TERMS = range(3, 9)  # fewer say nothing, and more tell one customer's story
_CLARITY = 0.35  # its power beside being typical; more picks well-put replies that suit fewer of the cases
_STORY, _STRAY = 0.6, 0.85


class FixGroup(NamedTuple):
    typical: dict[int, float]  # by case, the most typical first
    case_ids: list[int]  # those that are not approved, newest first
    latest: date | None


@dataclass(frozen=True)
class CommonFix:
    label: str
    statement: Case  # the case that says it best, or the approved answer that says it already
    text: str  # that case's reply, for any reader
    case_ids: list[int]  # those that an answer would stand for, newest first
    latest: date | None
    served: int  # logged questions whose first screen had one of them, and confirmed ones
    draft: Case | None  # one that has been started


@dataclass(frozen=True)
class Drafted:
    answer: Case
    covered: int
    opposed: int  # cases of the group that were left out, since they advise the opposite


class CommonFixes:
    def __init__(self, context: Context, editing: Editing, replacing: Replacing) -> None:
        self._context, self._database = context, context.database
        self._editing, self._replacing = editing, replacing

    def every(self) -> list[FixGroup]:
        """The largest and most recent first."""
        indexing.catch_up(self._context)
        found = scans.remembered(self._context, "common fixes", lambda: whole_base.groups(self._context))
        with self._database.read() as connection:
            dates, left_out = listing.shown_dates(connection), listing.distinct(connection)
        approved, newest = self._context.curation.approved, max(filter(None, dates.values()), default=today())
        groups, weights = [], []
        for ids, scores in found:
            typical = {id_: score for id_, score in zip(ids, scores, strict=True) if id_ in dates}
            answers = typical.keys() & approved
            own = [
                id_
                for id_ in typical.keys() - answers
                if not any(listing.pair(id_, a) in left_out for a in answers)
            ]
            if len(own) >= (1 if answers else 2):
                own.sort(key=lambda id_: (dates[id_] or date.min, id_), reverse=True)
                groups.append(FixGroup(typical, own, dates[own[0]]))
                weights.append(sum(_freshness(dates[id_], newest) for id_ in own))
        return [groups[at] for at in np.argsort(-np.array(weights), kind="stable")]

    def described(self, groups: Sequence[FixGroup]) -> list[CommonFix]:
        """It loads cases, so ask for a page at a time."""
        with self._database.read() as connection:
            screens, confirmed = questions.first_screens(connection), wordings.most_confirmed(connection)
            covered = replacements.covered(connection)
            drafts = [
                c
                for c in cases.get(connection, list(covered)).values()
                if c.status in LIVE and not c.approved
            ]
        fixes = []
        for group in groups:
            members = set(group.case_ids)
            served = sum(count for shown, count in screens.items() if not members.isdisjoint(shown))
            served += sum(confirmed[id_] for id_ in members & confirmed.keys())
            draft = next(
                (one for one in drafts if 2 * len(members.intersection(covered[one.id])) > len(members)), None
            )
            if stated := self._stated(group):
                fixes.append(CommonFix(*stated, group.case_ids, group.latest, served, draft))
        return fixes

    def of(self, case_id: int) -> CommonFix:
        """The common fix that this case gives."""
        if found := self.described([group for group in self.every() if case_id in group.typical]):
            return found[0]
        raise NotFound("That group has changed since you saw it. Look at the common fixes again.")

    def draft(self, case_id: int, author: str = "") -> Drafted:
        """A draft that will stand for the group of this case. A group that has a draft or an approved answer joins that."""
        fix = self.of(case_id)
        members = self._editing.get(fix.case_ids)
        agreeing = [case.id for case in members if not are_opposed(fix.statement.answer, case.answer)]
        if fix.statement.approved:
            answer = fix.statement
        elif fix.draft:
            return Drafted(fix.draft, len(self._replacing.stands_for(fix.draft.id).waiting), 0)
        else:
            content = Content(
                title=_usual_title(members) or fix.label,
                answer=fix.text,
                category=fix.statement.category if is_public(fix.statement) else "",
                created=today(),
                audience=fix.statement.audience,
            )
            answer = self._editing.create(content, author=author, owner=author)
        self._replacing.cover(answer.id, agreeing, author)
        return Drafted(answer, len(agreeing), len(members) - len(agreeing))

    def _stated(self, group: FixGroup) -> tuple[str, Case, str] | None:
        """The label, the case that states the fix best, and its text."""
        wanted = [id_ for id_ in group.typical if id_ in self._context.curation.approved][:1]
        loaded = indexing.shown_analyses(
            self._context, Audience.AGENTS, wanted or list(group.typical)[:_CANDIDATES]
        )
        matches = [Match(case, analysis=analysis) for case, analysis in loaded.values()]
        if not matches:
            return None
        if wanted:
            return matches[0].case.headline, matches[0].case, matches[0].case.answer
        texts = {match.case.id: sendable(match.case.answer) for match in matches}
        # A draft from an agents' case would be for agents too, so a public one goes first.
        matches.sort(
            key=lambda match: (
                match.case.audience is Audience.AGENTS,
                -group.typical[match.case.id] * _clarity(match, texts[match.case.id]) ** _CLARITY,
                match.case.id,
            )
        )
        best = matches[0]
        query = without_vector("", self._context, Scope(audience=Audience.AGENTS))
        query = replace(query, vector=unit(best.analysis.vector.astype(np.float32)))
        (label,) = fix_labels.from_quotes(query, [MatchGroup(matches)], [])
        return label, best.case, texts[best.case.id].text


def _freshness(day: date | None, newest: date | None) -> float:
    return 0.5 ** ((newest - day).days / _HALF_LIFE_DAYS) if day and newest else 1


def _usual_title(members: Sequence[Case]) -> str:
    """The public title whose words the group's other titles use most, since an answer is found by its problem."""
    bags = {case.id: set(terms(case.headline)) for case in members}
    holders = Counter(term for bag in bags.values() for term in bag)
    fit = [
        case
        for case in members
        if is_public(case) and len(bags[case.id]) in _TITLE_TERMS and "[" not in case.headline
    ]
    best = max(
        fit,
        key=lambda case: sum(holders[term] - 1 for term in bags[case.id]) / len(bags[case.id]) ** 0.7,
        default=None,
    )
    return tidy(best.headline) if best else ""


def _clarity(match: Match, reply: Sendable) -> float:
    """From 0 to 1: how well the reply would serve as anybody's answer."""
    worth = max(passage.worth for passage in match.analysis.passages)
    strays = len(FIRST_PERSON.findall(reply.text)) + reply.text.count(BLANK)
    return (
        min(worth, 1) * _STRAY**strays * (_STORY if reply.is_own_story or not instructions(reply.text) else 1)
    )
