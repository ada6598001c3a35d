"""Single values of the whole base."""

import secrets

from sqlalchemy import delete, insert, select

from helpdesk.store.database import Connection, Database
from helpdesk.store.tables import base_metadata

SECRET_KEY = "secret key"  # signs cookies and tokens
EPOCH = "index epoch"  # an index file that was written under another value is void
EXPIRY_LOGGED = "expiry logged"  # the cases that expired before this day are in the change log


def get(connection: Connection, name: str) -> str:
    return connection.scalar(select(base_metadata.c.value).where(base_metadata.c.name == name)) or ""


def put(connection: Connection, name: str, value: str) -> None:
    connection.execute(delete(base_metadata).where(base_metadata.c.name == name))
    connection.execute(insert(base_metadata).values(name=name, value=value))


def random_once(database: Database, name: str) -> str:
    """A random value that is made on first use and is the same for every process afterwards."""
    with database.read() as connection:
        if value := get(connection, name):
            return value
    with database.write() as connection:
        value = get(connection, name) or secrets.token_hex(32)
        put(connection, name, value)
    return value
