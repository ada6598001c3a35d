"""The team's sets of synonyms."""

from sqlalchemy import delete, insert, select

from helpdesk.store import changes
from helpdesk.store.database import Connection, is_id
from helpdesk.store.tables import synonyms

_NO_CASE = 0


def every(connection: Connection) -> dict[int, list[str]]:
    return dict(connection.execute(select(synonyms.c.id, synonyms.c.words).order_by("id")).all())


def add(connection: Connection, words: list[str]) -> None:
    connection.execute(insert(synonyms).values(words=words))
    changes.record(connection, [_NO_CASE])


def remove(connection: Connection, set_id: int) -> None:
    if is_id(set_id):
        connection.execute(delete(synonyms).where(synonyms.c.id == set_id))
        changes.record(connection, [_NO_CASE])
