"""What customers ask and how they vote. None of it changes an answer until an agent accepts it."""

import logging
import secrets
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from functools import cached_property
from typing import Any

from helpdesk.answers import FIRST_SCREEN, Answer
from helpdesk.context import Context
from helpdesk.errors import InvalidInput, StorageError
from helpdesk.feedback import contacts, tokens
from helpdesk.feedback.handoff import Outbox
from helpdesk.feedback.tokens import Asking
from helpdesk.fields import Audience
from helpdesk.privacy import masking
from helpdesk.search.query import checked_question
from helpdesk.store import browsing, cases, changes, metadata, questions
from helpdesk.store.database import Connection, now
from helpdesk.store.questions import SOLVED, UNSOLVED, LoggedQuestion

_FLUSH_SECONDS = 1.0  # longer makes fewer writes, and a crash loses more of the log
_MOST_UNWRITTEN = 5_000  # bounds memory while the database is down
PAGE = 50  # of each list in the Inbox


class QuestionLog:
    def __init__(self, context: Context, outbox: Outbox) -> None:
        self._context, self._database, self._outbox = context, context.database, outbox
        self._unwritten: deque[dict[str, Any]] = deque(maxlen=_MOST_UNWRITTEN)
        self._timer: threading.Timer | None = None
        self._lock = threading.Lock()

    @cached_property
    def _secret(self) -> str:
        return metadata.random_once(self._database, metadata.SECRET_KEY)

    def log(self, answer: Answer, asker: str = "", counts: bool = True, first_wording: str = "") -> str:
        """Notes a customer's question, and returns the token that a vote on it must carry.

        One `asker`'s question counts once a day, however often it is reloaded or narrowed; `first_wording` is then
        the `wording_id` of what they first asked. It is written a moment later, so that an answer never waits for
        the disk or for another writer.
        """
        same_asking = (asker, now().date(), first_wording or self.wording_id(answer.question))
        lead = 0 if answer.doubtful or not answer.groups else answer.groups[0].speaker.id
        asking = Asking(
            tokens.signature(self._secret, *same_asking) if asker else secrets.token_urlsafe(15), lead, counts
        )
        if counts and self._context.settings.keep_questions_days:
            with self._lock:
                shown = [group.speaker.id for group in answer.groups[:FIRST_SCREEN]]
                row = _row(asking, answer.question, self._context.position)
                self._unwritten.append(row | {"shown": shown, "doubtful": answer.doubtful and bool(shown)})
                if self._timer is None:
                    self._timer = threading.Timer(_FLUSH_SECONDS, self.flush)
                    self._timer.daemon = True
                    self._timer.start()
        return tokens.issue(self._secret, asking, answer.question)

    def wording_id(self, question: str) -> str:
        return tokens.signature(self._secret, question)

    def flush(self) -> None:
        """Writes the noted questions."""
        with self._lock:
            rows, self._timer = list(self._unwritten), None
            self._unwritten.clear()
        if not rows:
            return
        rows = [row | {"text": masking.mask_text(row["text"])} for row in rows]
        try:
            with self._database.write() as connection:
                questions.add(connection, rows)
        except StorageError as error:
            logging.getLogger(__name__).error("%d questions were not logged. %s", len(rows), error)

    def expire(self) -> None:
        """Drops the expired questions, and masks those that an earlier version left unmasked."""
        self.flush()
        with self._database.write() as connection:
            questions.expire(
                connection, now() - timedelta(days=max(self._context.settings.keep_questions_days, 1))
            )
            for one in questions.without_masked_text(connection):
                values = {
                    "text": masking.mask_text(one.message),
                    "message": "" if one.handled else one.message,
                }
                questions.set_by_id(connection, [one.id], values)

    def close(self) -> None:
        if timer := self._timer:
            timer.cancel()
            self.flush()

    def solved(self, token: str, question: str, case_id: int) -> None:
        with self._database.read() as connection:
            case = cases.one_shown(connection, case_id, Audience.EVERYONE)
        self._vote(token, question, {"vote": SOLVED, "case_id": case.id, "gap": False})

    def unsolved(self, token: str, question: str) -> None:
        self._vote(token, question, {"vote": UNSOLVED, "gap": True})

    def pass_on(self, token: str, question: str, contact: str = "", read: Sequence[int] = ()) -> None:
        """Hands the question to the team. Sending the same again, even after it was handled, changes nothing.

        `read` are cases that the customer opened without asking.
        """
        given = contacts.checked(contact)
        text, contact = checked_question(question), given.text
        asking, digest = self._verified(token, text), tokens.signature(self._secret, contact)
        masked = masking.mask_text(text, contacts.names_in(contact))
        with self._logged(asking, text) as (connection, logged):
            if not logged.passed_on or (contact and digest != logged.contact_digest):
                values = {"passed_on": True, "handled": False, "contact": contact, "contact_digest": digest}
                vote = {} if logged.passed_on else {"vote": UNSOLVED, "gap": True, "text": masked}
                tried = list(dict.fromkeys([*logged.shown, *read]))
                questions.set_by_id(
                    connection, [logged.id], values | vote | {"message": text, "shown": tried}
                )
                self._outbox.add(connection, logged, text, given, tried)
        self._outbox.send_soon()

    def write_to_the_team(
        self, question: str, contact: str, asker: str = "", read: Sequence[int] = ()
    ) -> str:
        """Passes on a question that was not asked here first. Returns the token for correcting the contact."""
        contacts.checked(contact)
        text = checked_question(question)
        token = self.log(Answer(text, "", [], doubtful=True), asker, counts=False)
        self.pass_on(token, text, contact, read)
        return token

    def vote_on_page(self, case_id: int, helped: bool, voter: str) -> None:
        with self._database.write() as connection:
            case = cases.one_shown(connection, case_id, Audience.EVERYONE)
            browsing.vote(connection, case.id, tokens.signature(self._secret, voter, case.id), helped)

    def waiting_votes(self, limit: int = PAGE, offset: int = 0) -> list[LoggedQuestion]:
        with self._database.read() as connection:
            return questions.waiting_votes(connection, limit, offset)

    def passed_on(self, limit: int = PAGE, offset: int = 0) -> list[LoggedQuestion]:
        with self._database.read() as connection:
            return questions.passed_on(connection, limit, offset)

    def count_waiting(self) -> tuple[int, int]:
        """The passed-on questions, and the votes."""
        with self._database.read() as connection:
            return questions.count_waiting(connection)

    def question(self, question_id: int) -> LoggedQuestion | None:
        with self._database.read() as connection:
            return questions.get(connection, question_id)

    def dismiss(self, question_id: int) -> None:
        """Takes a passed-on question off the agents' list, and forgets all but its masked text."""
        self.expire()
        with self._database.write() as connection:
            questions.set_by_id(connection, [question_id], {"handled": True, "contact": "", "message": ""})

    def dismiss_vote(self, question_id: int) -> None:
        with self._database.write() as connection:
            questions.set_by_id(connection, [question_id], {"vote_handled": True})

    def _verified(self, token: str, text: str) -> Asking:
        if not text:
            raise InvalidInput("The question is missing.", "question")
        return tokens.verify(self._secret, token, text)

    def _vote(self, token: str, question: str, values: dict[str, Any]) -> None:
        """The last vote counts, until an agent has dealt with one."""
        text = checked_question(question)
        if (asking := self._verified(token, text)).counts:
            with self._logged(asking, text) as (connection, logged):
                if not logged.vote_handled:
                    questions.set_by_id(connection, [logged.id], {"case_id": asking.lead or None} | values)

    @contextmanager
    def _logged(self, asking: Asking, text: str) -> Iterator[tuple[Connection, LoggedQuestion]]:
        """A transaction, and the question's row, which another process may not have written yet."""
        self.flush()
        masked = masking.mask_text(text)
        with self._database.write() as connection:
            questions.add(connection, [_row(asking, masked, changes.latest(connection))])
            yield connection, questions.by_token(connection, asking.id)


def _row(asking: Asking, text: str, position: int) -> dict[str, Any]:
    outcome = {
        "answered": bool(asking.lead),
        "doubtful": False,
        "gap": not asking.lead,
        "case_id": asking.lead or None,
    }
    shown = [asking.lead] if asking.lead else []
    return {"token": asking.id, "at": now(), "text": text, "shown": shown, "checked": position, **outcome}
