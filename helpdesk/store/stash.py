"""Short-lived values under random keys, so that any process can serve the page that a form redirects to."""

import secrets
from datetime import timedelta
from typing import Any

from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from helpdesk.store.database import Connection, Database, now
from helpdesk.store.tables import stash

SENT_FORM = "sent "  # starts the key of a form that has been sent
_LIFETIME = timedelta(hours=12)  # a working day; they can hold a pasted ticket


class Stash:
    """Each call is one statement outside the writers' lock."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, value: Any) -> str:
        """Returns its key."""
        self.claim(key := secrets.token_urlsafe(16), value)
        return key

    def claim(self, key: str, value: Any = None) -> bool:
        """Stores it unless the key is taken, and returns whether it did."""
        try:
            self._run(insert(stash).values(key=key, value=value, expires=now() + _LIFETIME))
        except IntegrityError:
            return False
        return True

    def get(self, key: str) -> Any:
        """None if there is none."""
        with self._database.read() as connection:
            query = select(stash.c.value).where(stash.c.key == key, stash.c.expires > now())
            return connection.scalar(query) if key.isprintable() else None

    def set(self, key: str, value: Any) -> None:
        self._run(update(stash).where(stash.c.key == key).values(value=value))

    def remove(self, key: str) -> None:
        self._run(delete(stash).where(stash.c.key == key))

    def expire(self) -> None:
        self._run(delete(stash).where(stash.c.expires <= now()))

    def _run(self, statement: Any) -> None:
        with self._database.read() as connection:
            connection.execute(statement)


def clear(connection: Connection) -> None:
    """All but the marks of sent forms, which hold nobody's text."""
    connection.execute(delete(stash).where(~stash.c.key.startswith(SENT_FORM)))
