"""What the question log shows: how much is answered, what is reused, and what is missing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

import numpy as np

from helpdesk.algorithms.arrays import Floats, unit
from helpdesk.cases import Case, Revision
from helpdesk.context import Context
from helpdesk.errors import InvalidInput
from helpdesk.feedback.question_log import QuestionLog
from helpdesk.indexing import question_vector
from helpdesk.search import related
from helpdesk.search.grouping.texts import by_subject
from helpdesk.store import cases, changes, features, listing, questions, replacements, revisions, wordings
from helpdesk.store.questions import Day, LoggedQuestion, Outcome, Period
from helpdesk.text.messages import problem_text
from helpdesk.visibility import today

DAYS = 30  # of the usual period
_LONGEST_PERIOD = 3_660
_RECENT_GAPS = 1_000  # grouping them is quadratic
_BLOCK = 8_192  # vectors at a time, which bounds memory
_WORTH_ASKING = 0.25  # no case that is further from a question than this could answer it


@dataclass(frozen=True)
class Gap:
    """Questions on one subject that got no sure answer, or an unhelpful one, the most typical first."""

    questions: list[LoggedQuestion]

    @property
    def wordings(self) -> list[str]:
        return list(dict.fromkeys(problem_text(question.text) for question in self.questions))


class Coverage(NamedTuple):
    asked: int  # in the usual period
    covered: int  # of those, by an approved answer
    answers: int  # that are approved
    cases: int  # that they stand for


class Insights:
    def __init__(self, context: Context, feedback: QuestionLog) -> None:
        self._context, self._database, self._feedback = context, context.database, feedback

    def period(self, first: date | None = None, last: date | None = None, days: int = DAYS) -> Period:
        """What is not given is counted back from today. It never reaches past today."""
        last = min(last or today(), today())
        first = first or date.fromordinal(max(last.toordinal() - max(days, 1) + 1, 1))
        if first > last:
            raise InvalidInput("The period has to begin before it ends, and not after today.", "from")
        if (last - first).days >= _LONGEST_PERIOD:
            raise InvalidInput(f"A period takes {_LONGEST_PERIOD:,} days at most.", "from")
        return Period(first, last)

    def days(self, period: Period | None = None) -> list[Day]:
        self._feedback.expire()
        with self._database.read() as connection:
            return questions.by_day(connection, period or self.period())

    def asked(
        self, period: Period, outcome: Outcome | None = None, limit: int | None = None, offset: int = 0
    ) -> list[LoggedQuestion]:
        """Newest first."""
        self._feedback.expire()
        with self._database.read() as connection:
            return questions.listed(connection, period, outcome, limit, offset)

    def coverage(self) -> Coverage:
        """An answer covers the questions that its cases led before it was written, too."""
        asked = sum(day.asked for day in self.days())
        with self._database.read() as connection:
            leads, shown_as = (
                questions.leading_cases(connection, self.period()),
                replacements.shown_as(connection),
            )
            answers = set(listing.approved_and_shown(connection))
        covered = sum(count for id_, count in leads.items() if shown_as.get(id_, id_) in answers)
        return Coverage(asked, covered, len(answers), sum(id_ in answers for id_ in shown_as.values()))

    def most_reused(self, limit: int = 10) -> list[tuple[Case, int]]:
        with self._database.read() as connection:
            counts = wordings.most_confirmed(connection, limit)
            found = cases.get(connection, list(counts))
        return [(found[case_id], count) for case_id, count in counts.items() if case_id in found]

    def gaps(self, period: Period | None = None) -> list[Gap]:
        """Largest first. A question leaves them once a case answers it."""
        self._feedback.expire()
        with self._database.write() as connection:
            questions.reopen_gaps(connection)
            position, logged = (
                changes.latest(connection),
                questions.gaps(connection, _RECENT_GAPS, period or Period(date.min, date.max)),
            )
        if not logged:
            return []
        vectors = self._vectors(logged)
        closed = self._answered_by_now(logged, vectors, position)
        with self._database.write() as connection:
            questions.set_by_id(
                connection, [q.id for q in logged if q.checked != position], {"checked": position}
            )
            for question_id, case_id in closed.items():
                questions.set_by_id(connection, [question_id], {"gap": False, "closed_by": case_id})
        rows = [row for row, question in enumerate(logged) if question.id not in closed]
        subjects = [[logged[rows[at]] for at in members] for members in by_subject(vectors[rows])]
        return [Gap(members) for members in sorted(subjects, key=len, reverse=True)]

    def dismiss_gap(self, question_ids: Sequence[int]) -> None:
        with self._database.write() as connection:
            questions.set_by_id(connection, question_ids, {"gap": False})

    def _vectors(self, logged: list[LoggedQuestion]) -> Floats:
        model = self._context.model
        fresh = {q.id: question_vector(self._context, q.text) for q in logged if q.model != model}
        with self._database.write() as connection:
            for question_id, vector in fresh.items():
                questions.set_by_id(connection, [question_id], {"model": model, "vector": vector})
        stored = b"".join(fresh.get(question.id) or question.vector or b"" for question in logged)
        return unit(np.frombuffer(stored, dtype=np.int8).reshape(len(logged), -1).astype(np.float32))

    def _answered_by_now(
        self, logged: list[LoggedQuestion], vectors: Floats, position: int
    ) -> dict[int, int]:
        """Asks again only those questions that a case changed since the last look comes near. By question, its case."""
        since = min(question.checked for question in logged)
        if since >= position:
            return {}
        with self._database.read() as connection:
            _, changed = features.public_vectors(connection, self._context.model, since)
        nearest = np.zeros(len(logged))
        for at in range(0, len(changed), _BLOCK):
            nearest = np.maximum(
                nearest, (vectors @ unit(changed[at : at + _BLOCK].astype(np.float32)).T).max(axis=1)
            )
        due = [
            q
            for q, cosine in zip(logged, nearest, strict=True)
            if cosine >= _WORTH_ASKING and q.checked < position
        ]
        best = {
            text: related.answering_case(self._context, text) for text in {question.text for question in due}
        }
        with self._database.read() as connection:
            histories = revisions.of(connection, [case.id for case in best.values() if case])
        # Where the customer turned the answer down, only a case that was rewritten or published since then counts.
        return {
            q.id: case.id
            for q in due
            if (case := best[q.text]) and (not q.answered or _has_more_to_offer(histories[case.id], q.at))
        }


def _has_more_to_offer(history: Sequence[Revision], since: datetime) -> bool:
    """Whether the answer differs from what customers could read then."""
    then, current = revisions.state(r for r in history if r.at <= since), revisions.state(history)
    return any(then.get(name) != current[name] for name in ("answer", "status"))
