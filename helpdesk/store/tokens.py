"""API tokens. Only their hashes are stored."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from helpdesk.store.database import Connection, now
from helpdesk.store.tables import tokens


class Token(NamedTuple):
    name: str
    at: datetime


def every(connection: Connection) -> list[Token]:
    return list(map(Token._make, connection.execute(select(tokens.c.name, tokens.c.at).order_by("name"))))


def add(connection: Connection, name: str, token_hash: str) -> None:
    connection.execute(insert(tokens).values(name=name, token_hash=token_hash, at=now()))


def remove(connection: Connection, name: str) -> bool:
    return bool(connection.execute(delete(tokens).where(tokens.c.name == name)).rowcount)


def name_of(connection: Connection, token_hash: str) -> str | None:
    return connection.scalar(select(tokens.c.name).where(tokens.c.token_hash == token_hash))
