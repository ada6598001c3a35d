"""Confirmations: which case solved which question."""

from helpdesk.answers import Hit
from helpdesk.cases import LIVE
from helpdesk.context import Context
from helpdesk.errors import InvalidInput, NotFound
from helpdesk.indexing import question_vector
from helpdesk.privacy.masking import mask_text
from helpdesk.search import pipeline
from helpdesk.search.methods import DEFAULT
from helpdesk.search.query import checked_question
from helpdesk.store import cases, questions, wordings
from helpdesk.store.database import Connection
from helpdesk.store.wordings import Kind, Wording

_SAME_QUESTION = 0.98  # cosine; a stored vector is rounded, so a question never quite reaches 1 with itself


class Confirmations:
    def __init__(self, context: Context) -> None:
        self._context, self._database = context, context.database

    def confirm(self, text: str, case_id: int, author: str = "") -> int:
        """The question is kept masked. Confirming the same again changes nothing."""
        question = mask_text(checked_question(text))
        if not question:
            raise InvalidInput("A confirmation needs the question.", "question")
        vector = question_vector(self._context, question)
        with self._database.write() as connection:
            case_id = _live_case(connection, case_id)
            return wordings.confirmation(connection, case_id, question) or wordings.add(
                connection, case_id, Kind.CONFIRMED, question, author, self._context.model, vector
            )

    def mark_right_case(self, question_id: int, case_id: int, author: str = "") -> None:
        """Says which case a logged question should have got. Marking another takes the place of the first."""
        with self._database.read() as connection:
            asked = questions.get(connection, question_id)
        if asked is None or not asked.text:
            raise NotFound("That question has expired.")
        self.confirm(asked.text, case_id, author)
        with self._database.write() as connection:
            case_id = _live_case(connection, case_id)
            if asked.right_case not in (None, case_id):
                wordings.remove_confirmation(
                    connection, wordings.confirmation(connection, asked.right_case or 0, asked.text) or 0
                )
            questions.set_by_id(
                connection, [asked.id], {"right_case": case_id, "closed_by": case_id, "gap": False}
            )

    def newest(self, limit: int = 50, offset: int = 0) -> list[Wording]:
        with self._database.read() as connection:
            return wordings.confirmations(connection, limit, offset)

    def count(self) -> int:
        with self._database.read() as connection:
            return wordings.count_confirmations(connection)

    def undo(self, confirmation_id: int) -> None:
        with self._database.write() as connection:
            if not wordings.remove_confirmation(connection, confirmation_id):
                raise NotFound(f"There is no confirmation {confirmation_id}.")

    def accept_vote(self, question_id: int, author: str = "") -> None:
        """Only here does a customer's vote come to change the ranking. Each customer's counts."""
        with self._database.read() as connection:
            asked = questions.get(connection, question_id)
        if asked is None or asked.vote != questions.SOLVED or asked.case_id is None:
            raise NotFound("That vote has expired.")
        vector = question_vector(self._context, asked.text)
        with self._database.write() as connection:
            if (current := questions.get(connection, question_id)) and not current.vote_handled:
                case_id = _live_case(connection, asked.case_id)
                wordings.add(
                    connection, case_id, Kind.CONFIRMED, asked.text, author, self._context.model, vector
                )
                questions.set_by_id(connection, [question_id], {"vote_handled": True})

    def rank_as_unconfirmed(self, text: str, limit: int = 10) -> list[Hit]:
        """The default ranking as it would be had this question never been confirmed."""
        return pipeline.rank(
            self._context, text, DEFAULT.with_weights(ignore_confirmed_above=_SAME_QUESTION), limit
        )


def _live_case(connection: Connection, case_id: int) -> int:
    case = cases.follow_merges(connection, case_id)
    if case.status not in LIVE:
        raise NotFound(f"Case {case.source_id} is deleted.")
    return case.id
