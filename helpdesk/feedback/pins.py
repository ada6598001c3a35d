"""Pins: an approved answer that comes first for a question, and for others that mean the same."""

from helpdesk.context import Context
from helpdesk.errors import InvalidInput, NotFound
from helpdesk.fields import Audience
from helpdesk.indexing import question_vector
from helpdesk.privacy.masking import mask_text
from helpdesk.search.query import checked_question
from helpdesk.store import cases, wordings
from helpdesk.store.wordings import Kind, Wording
from helpdesk.text.words import plain_words
from helpdesk.visibility import is_shown, why_hidden


class Pins:
    def __init__(self, context: Context) -> None:
        self._context, self._database = context, context.database

    def pin(self, text: str, case_id: int, author: str = "") -> int:
        """A question has one pin, so this takes the place of any earlier one. `remove` takes the returned id."""
        question = mask_text(checked_question(text))
        if not plain_words(question):
            raise InvalidInput("Write the question that this answer is for.", "question")
        vector = question_vector(self._context, question)
        with self._database.write() as connection:
            case = cases.follow_merges(connection, case_id)
            if not case.approved:
                raise InvalidInput(
                    f"Only an approved answer can be pinned. Approve case {case.source_id} first."
                )
            if not is_shown(case, Audience.AGENTS):
                raise InvalidInput(
                    f"No answer shows case {case.source_id} ({why_hidden(case)}), so a pin would do nothing."
                )
            for earlier in wordings.pins(connection):
                if plain_words(earlier.text) == plain_words(question):
                    wordings.remove_pin(connection, earlier.id)
            return wordings.add(
                connection, case.id, Kind.PINNED, question, author, self._context.model, vector
            )

    def every(self) -> list[Wording]:
        """Newest first."""
        with self._database.read() as connection:
            return wordings.pins(connection)

    def remove(self, pin_id: int) -> None:
        with self._database.write() as connection:
            if not wordings.remove_pin(connection, pin_id):
                raise NotFound("That pin has been removed already.")
