"""Opens the database, brings it up to date, and hands out transactions."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, create_engine, event, inspect, text
from sqlalchemy.exc import DatabaseError, IntegrityError, InterfaceError

from helpdesk.errors import DamagedDatabase, StorageError
from helpdesk.resources import MIGRATIONS

__all__ = ["Connection", "Database", "in_batches", "is_id", "now"]

FILE_NAME = "helpdesk.sqlite3"
_WAIT_SECONDS = 120
_Item = TypeVar("_Item")


def now() -> datetime:
    """All stored times are UTC."""
    return datetime.now(UTC).replace(tzinfo=None)


def is_id(number: int) -> bool:
    """Larger numbers are an error to the database, and no record has one."""
    return 0 < number < 2**31


def in_batches(items: Sequence[_Item], size: int = 5_000) -> Iterator[Sequence[_Item]]:
    """Databases limit how many values one statement may hold."""
    return (items[at : at + size] for at in range(0, len(items), size))


class Database:
    def __init__(self, home: Path, must_exist: bool = False) -> None:
        """With `must_exist`, anything but a sound Helpdesk database is refused."""
        self._home, self._name = home, str(home / FILE_NAME)
        self._engine = create_engine(
            URL.create("sqlite", database=self._name),
            connect_args={"timeout": _WAIT_SECONDS, "isolation_level": None},
            max_overflow=-1,
            hide_parameters=True,  # keeps customers' text out of error logs
            json_serializer=partial(json.dumps, ensure_ascii=False, default=str),
        )
        event.listen(self._engine, "connect", _configure_sqlite)
        self._writer = threading.Lock()
        try:
            self._migrate(must_exist)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def read(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except IntegrityError:
            raise
        except (DatabaseError, InterfaceError) as error:
            cause = str(error.orig).partition("\n")[0]
            message = f"The database {self._name} cannot be used: {cause}."
            if getattr(error.orig, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise DamagedDatabase(message, self._home) from error
            raise StorageError(
                f"{message} Check that its disk has room and that it may be written to."
            ) from error

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction. Writers take turns, so the change log commits in the order of its numbers."""
        with self._writer, self.read() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def copy_to(self, path: Path) -> None:
        """The base as of one moment, while others go on writing."""
        with self.read() as connection:
            connection.execute(text("VACUUM INTO :path"), {"path": str(path)})

    def scrub(self) -> None:
        """Empties the write-ahead log, which still holds the pages of erased text."""
        with self._writer, self.read() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._engine.dispose()

    def _migrate(self, must_exist: bool) -> None:
        known = sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("0*.py"))
        with self.read() as connection:
            found = None
            if inspect(connection).has_table("alembic_version"):
                found = connection.scalar(text("SELECT version_num FROM alembic_version"))
            if must_exist and (found is None or connection.scalar(text("PRAGMA quick_check")) != "ok"):
                raise StorageError(f"{self._name} is not a Helpdesk backup, or it is damaged.")
            if found == known[-1]:
                return  # without importing Alembic, which is slow
            if found is not None and found not in known:
                raise StorageError(
                    f"The database {self._name} was written by a newer Helpdesk (format {found}; this one "
                    f"reads up to {known[-1]}). It was left untouched. Upgrade Helpdesk to open it."
                )
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        from alembic import command
        from alembic.config import Config

        with self.write() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")


def _configure_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # erased text does not linger in free pages
