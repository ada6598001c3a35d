"""Throwaway databases on the PostgreSQL server that `.ci/with-postgres` starts."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def new_database() -> Iterator[str]:
    import psycopg

    server, name = os.environ["HELPDESK_TEST_POSTGRES"], f"helpdesk_{secrets.token_hex(6)}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{server}/{name}"
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
