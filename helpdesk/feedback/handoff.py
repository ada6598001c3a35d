"""Delivers passed-on questions. Each waits in the database until it has arrived, so none is lost; one may arrive twice."""

import logging
import secrets
import threading
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import cast
from urllib.parse import quote

from helpdesk.cases import Case, page_path
from helpdesk.context import Context
from helpdesk.errors import InvalidInput, NotDelivered, StorageError
from helpdesk.feedback import channels
from helpdesk.feedback.channels import Handoff, Tried
from helpdesk.feedback.contacts import Contact
from helpdesk.imported import digest
from helpdesk.settings import Settings
from helpdesk.site import Site
from helpdesk.store import cases, outbox
from helpdesk.store.database import Connection, now
from helpdesk.store.outbox import Waiting
from helpdesk.store.questions import LoggedQuestion

_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=15), timedelta(minutes=30)  # it doubles with each attempt
_LEASE = timedelta(minutes=3)  # for which no other process takes one that is being sent
_POLL_SECONDS = 5
_LISTED = 20


class Outbox:
    def __init__(self, context: Context, site: Site) -> None:
        self._database, self._site = context.database, site
        self._sending = threading.Lock()

    def add(
        self,
        connection: Connection,
        logged: LoggedQuestion,
        question: str,
        contact: Contact,
        tried: Sequence[int],
    ) -> None:
        """Within the transaction that passes the question on."""
        settings, found = self._site.settings(), cases.get(connection, tried)
        kind = "question.contact_corrected" if logged.passed_on else "question.passed_on"
        handoff = _handoff(
            kind, question, contact, [found[id_] for id_ in tried if id_ in found], settings, logged.id
        )
        for channel in channels.configured(settings):
            outbox.add(connection, channel, logged.id, dict(handoff))

    def send_soon(self) -> None:
        """Without making the customer wait for the receiver."""
        threading.Thread(target=self.send_due, daemon=True).start()

    def keep_sending(self, stop: threading.Event) -> None:
        while not stop.is_set():
            self.send_due()
            stop.wait(_POLL_SECONDS)

    def send_due(self) -> None:
        """After a failure, the channel's other questions wait for the next round."""
        failed: set[str] = set()
        with self._sending, suppress(StorageError):
            while waiting := self._claim(failed):
                if not self._send(waiting):
                    failed.add(waiting.channel)

    def send_test(self) -> dict[str, str]:
        """By channel, why it failed; or nothing, if it arrived."""
        settings = self._site.settings()
        if not (names := channels.configured(settings)):
            raise InvalidInput("Fill in where questions go first: a mail address, or a webhook.")
        test = _handoff(
            "test",
            f"A test from {settings.name}. Customers' questions will arrive like this.",
            Contact("", ""),
            [],
            settings,
        )
        return {name: _attempt(name, test, settings) for name in names}

    def failing(self) -> list[Waiting]:
        """The oldest."""
        with self._database.read() as connection:
            return outbox.failing(connection, _LISTED)

    def count_failing(self) -> int:
        with self._database.read() as connection:
            return outbox.count_failing(connection)

    def retry(self) -> None:
        with self._database.write() as connection:
            outbox.make_failing_due(connection)
        self.send_due()

    def discard(self, waiting_id: int) -> None:
        with self._database.write() as connection:
            outbox.remove(connection, waiting_id)

    def _claim(self, passed_over: set[str]) -> Waiting | None:
        with self._database.read() as connection:
            if not outbox.next_due(connection, passed_over):
                return None
        with self._database.write() as connection:
            if waiting := outbox.next_due(connection, passed_over):
                outbox.change(connection, waiting.id, due=now() + _LEASE)
        return waiting

    def _send(self, waiting: Waiting) -> bool:
        error = _attempt(waiting.channel, cast(Handoff, waiting.handoff), self._site.settings())
        with self._database.write() as connection:
            if error:
                wait = min(_FIRST_WAIT * 2 ** min(waiting.attempts, 20), _LONGEST_WAIT)
                outbox.change(
                    connection, waiting.id, attempts=waiting.attempts + 1, due=now() + wait, error=error
                )
            else:
                outbox.remove(connection, waiting.id)
        return not error


def _attempt(channel: str, handoff: Handoff, settings: Settings) -> str:
    try:
        channels.SENDERS[channel](handoff, settings)
    except NotDelivered as error:
        logging.getLogger("helpdesk").warning("A question was not delivered by %s. %s", channel, error)
        return str(error)
    return ""


def _handoff(
    kind: str,
    question: str,
    contact: Contact,
    shown: Sequence[Case],
    settings: Settings,
    question_id: int = 0,
) -> Handoff:
    """Links start from the address that is set, and never from a request's, which the customer could choose."""
    site = settings.url.rstrip("/") or settings.prefix
    tried = [
        Tried(number=case.source_id, title=case.headline, url=site + quote(page_path(case.id, case.headline)))
        for case in shown
    ]
    at = f"{now():%Y-%m-%dT%H:%M:%S}Z"
    return Handoff(
        id=secrets.token_hex(16),
        reference=digest((question_id, question)),
        type=kind,
        at=at,
        question=question,
        contact=contact.text,
        email=contact.address,
        tried=tried,
    )
