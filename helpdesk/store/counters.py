"""Counters that expire, for rate limits that hold across processes."""

import random
import time
from importlib import import_module

from sqlalchemy import case, delete, select

from helpdesk.store.database import Database
from helpdesk.store.tables import counters

_SWEEP_CHANCE = 0.01  # that a call also deletes the expired counters


class Counters:
    """Each call is one statement outside the writers' lock."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, key: str, seconds: float, amount: int) -> int:
        insert = import_module(
            f"sqlalchemy.dialects.{'postgresql' if self._database.is_shared else 'sqlite'}"
        ).insert
        now = time.time()
        live = counters.c.expires > now
        renewed = {
            "count": case((live, counters.c["count"] + amount), else_=amount),
            "expires": case((live, counters.c.expires), else_=now + seconds),
        }
        upsert = (
            insert(counters)
            .values(key=key, count=amount, expires=now + seconds)
            .on_conflict_do_update(index_elements=["key"], set_=renewed)
        )
        with self._database.read() as connection:
            if random.random() < _SWEEP_CHANCE:
                connection.execute(delete(counters).where(~live))
            return connection.execute(upsert.returning(counters.c["count"])).scalar_one()

    def get(self, key: str) -> tuple[int, float]:
        """The count, and when it expires."""
        query = select(counters.c["count"], counters.c.expires).where(
            counters.c["key"] == key, counters.c.expires > time.time()
        )
        with self._database.read() as connection:
            count, expires = connection.execute(query).first() or (0, time.time())
        return count, expires

    def clear(self, key: str | None = None) -> None:
        with self._database.read() as connection:
            connection.execute(
                delete(counters) if key is None else delete(counters).where(counters.c["key"] == key)
            )
