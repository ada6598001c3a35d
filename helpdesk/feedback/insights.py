"""What the question log shows: how much is answered, what is reused, and what is missing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np

from helpdesk.algorithms.arrays import Floats, unit
from helpdesk.cases import Case, Revision
from helpdesk.context import Context
from helpdesk.feedback.question_log import QuestionLog
from helpdesk.indexing import question_vector
from helpdesk.search import related
from helpdesk.search.grouping.texts import by_subject
from helpdesk.store import cases, changes, features, questions, revisions, wordings
from helpdesk.store.database import now
from helpdesk.store.questions import Day, LoggedQuestion
from helpdesk.text.messages import problem_text

_RECENT_GAPS = 1_000  # grouping them is quadratic
_BLOCK = 8_192  # vectors at a time, which bounds memory
_WORTH_ASKING = 0.25  # no case that is further from a question than this could answer it


@dataclass(frozen=True)
class Gap:
    """Unanswered questions on one subject, the most typical first."""

    questions: list[LoggedQuestion]

    @property
    def wordings(self) -> list[str]:
        return list(dict.fromkeys(problem_text(question.text) for question in self.questions))


class Insights:
    def __init__(self, context: Context, feedback: QuestionLog) -> None:
        self._context, self._database, self._feedback = context, context.database, feedback

    def days(self, count: int = 30) -> list[Day]:
        self._feedback.expire()
        with self._database.read() as connection:
            return questions.by_day(connection, now().date() - timedelta(days=count - 1), count)

    def most_reused(self, limit: int = 10) -> list[tuple[Case, int]]:
        with self._database.read() as connection:
            counts = wordings.most_confirmed(connection, limit)
            found = cases.get(connection, list(counts))
        return [(found[case_id], count) for case_id, count in counts.items() if case_id in found]

    def gaps(self) -> list[Gap]:
        """Largest first. A question leaves them once a case answers it."""
        self._feedback.expire()
        with self._database.write() as connection:
            questions.reopen_gaps(connection)
            position, logged = changes.latest(connection), questions.gaps(connection, _RECENT_GAPS)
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
            if (case := best[q.text]) and (not q.shown or _has_more_to_offer(histories[case.id], q.at))
        }


def _has_more_to_offer(history: Sequence[Revision], since: datetime) -> bool:
    """Whether the answer differs from what customers could read then."""
    then, current = revisions.state(r for r in history if r.at <= since), revisions.state(history)
    return any(then.get(name) != current[name] for name in ("answer", "status"))
