"""What customers ask and how they vote. None of it changes an answer until an agent accepts it."""

import logging
import secrets
import threading
from collections import deque
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from helpdesk.answers import Answer
from helpdesk.context import Context
from helpdesk.errors import InvalidInput, StorageError
from helpdesk.privacy import masking
from helpdesk.search.query import checked_question
from helpdesk.store import cases, changes, questions
from helpdesk.store.database import is_id, now
from helpdesk.store.questions import SOLVED, UNSOLVED, LoggedQuestion
from helpdesk.text.cleaning import clean

MAX_CONTACT = 300
TOKEN_LENGTHS = (16, 64)
_FLUSH_SECONDS = 1.0  # longer makes fewer writes, and a crash loses more of the log
_MOST_UNWRITTEN = 5_000  # bounds memory while the database is down
_LISTED = 200  # in the Inbox
_MOST_SHOWN = 50  # ids that a vote may name; no answer has more


class QuestionLog:
    def __init__(self, context: Context) -> None:
        self._context, self._database = context, context.database
        self._unwritten: deque[dict[str, Any]] = deque(maxlen=_MOST_UNWRITTEN)
        self._timer: threading.Timer | None = None
        self._lock = threading.Lock()

    def log(self, answer: Answer) -> str:
        """Notes a customer's question, and returns the token that a vote on it must carry.

        It is written a moment later, so that an answer never waits for the disk or for another writer.
        """
        token = secrets.token_urlsafe(16)
        if self._context.settings.keep_questions_days:
            shown = [] if answer.doubtful else [group.speaker.id for group in answer.groups]
            with self._lock:
                self._unwritten.append(_row(token, answer.question, shown, self._context.position))
                if self._timer is None:
                    self._timer = threading.Timer(_FLUSH_SECONDS, self.flush)
                    self._timer.daemon = True
                    self._timer.start()
        return token

    def flush(self) -> None:
        """Writes the noted questions, and drops the expired ones."""
        with self._lock:
            rows, self._timer = list(self._unwritten), None
            self._unwritten.clear()
        rows = [row | {"text": masking.mask_text(row["text"])} for row in rows]
        try:
            with self._database.write() as connection:
                questions.add(connection, rows)
                questions.expire(
                    connection, now() - timedelta(days=max(self._context.settings.keep_questions_days, 1))
                )
        except StorageError as error:
            logging.getLogger(__name__).error("%d questions were not logged. %s", len(rows), error)

    def close(self) -> None:
        if timer := self._timer:
            timer.cancel()
            self.flush()

    def solved(self, token: str, question: str, case_id: int) -> None:
        with self._database.read() as connection:
            case = cases.one_public(connection, case_id)
        self._vote(token, question, [case.id], {"vote": SOLVED, "case_id": case.id, "gap": False})

    def unsolved(self, token: str, question: str, shown: Sequence[int] = ()) -> None:
        self._vote(token, question, shown, {"vote": UNSOLVED, "gap": True})

    def pass_on(self, token: str, question: str, contact: str = "") -> None:
        """Hands the question to the team."""
        if len(contact) > MAX_CONTACT:
            raise InvalidInput(f"Contact details take {MAX_CONTACT} characters at most.", "contact")
        values = {
            "vote": UNSOLVED,
            "gap": True,
            "passed_on": True,
            "contact": clean(contact),
            "handled": False,
        }
        self._vote(token, question, [], values | {"text": checked_question(question)})

    def waiting_votes(self) -> list[LoggedQuestion]:
        with self._database.read() as connection:
            return questions.waiting_votes(connection, _LISTED)

    def passed_on(self) -> list[LoggedQuestion]:
        with self._database.read() as connection:
            return questions.passed_on(connection, _LISTED)

    def question(self, question_id: int) -> LoggedQuestion | None:
        with self._database.read() as connection:
            return questions.get(connection, question_id)

    def dismiss(self, question_id: int) -> None:
        """Takes a vote or a passed-on question off the agents' list, and forgets the contact details."""
        with self._database.write() as connection:
            questions.set_by_id(connection, [question_id], {"handled": True, "contact": ""})

    def _vote(self, token: str, question: str, shown: Sequence[int], values: dict[str, Any]) -> None:
        text = checked_question(question)
        if not text:
            raise InvalidInput("The question is missing.", "question")
        if not (
            TOKEN_LENGTHS[0] <= len(token) <= TOKEN_LENGTHS[1] and token.isascii() and token.isprintable()
        ):
            raise InvalidInput("The token must be the one that came with the answer.", "token")
        self.flush()
        with self._database.write() as connection:
            questions.add(
                connection,
                [
                    _row(
                        token,
                        masking.mask_text(text),
                        [case_id for case_id in shown[:_MOST_SHOWN] if is_id(case_id)],
                        changes.latest(connection),
                    )
                ],
            )
            questions.set_by_token(connection, token, values)


def _row(token: str, text: str, shown: Sequence[int], position: int) -> dict[str, Any]:
    outcome = {"answered": bool(shown), "gap": not shown, "case_id": shown[0] if shown else None}
    return {"token": token, "at": now(), "text": text, "shown": list(shown), "checked": position, **outcome}
