"""Opens the database, brings it up to date, and hands out transactions."""

import json
import sqlite3
import stat
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, TypeVar

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DatabaseError, IntegrityError, InterfaceError

from helpdesk.errors import DamagedDatabase, NoBase, StorageError
from helpdesk.resources import MIGRATIONS

__all__ = ["Connection", "Database", "in_batches", "is_id", "now"]

FILE_NAME = "helpdesk.sqlite3"
_WAIT_SECONDS = 120  # for another writer; longer than the largest bulk change takes
_SCRUB_MILLISECONDS = 500  # for readers to finish; writers wait meanwhile
_WRITERS = 0x48445F57  # the number of their lock in PostgreSQL
_ENGINE: dict[str, Any] = {
    "pool_size": 10,  # connections kept open: one for each of the server's threads, and two to spare
    "max_overflow": -1,
    "hide_parameters": True,  # keeps customers' text out of error logs
    "json_serializer": partial(json.dumps, ensure_ascii=False, default=str),
}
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
    def __init__(self, home: Path, url: str = "", create: bool = True, verify: bool = False) -> None:
        """SQLite in `home`, or PostgreSQL at `url`. With `verify`, only a sound Helpdesk database opens."""
        self._home, self.is_shared = home, bool(url)
        if not url:
            _prepare_file(home, create)
        self._engine = _postgres(url) if url else _sqlite(home / FILE_NAME)
        self._name = str(self._engine.url.set(query={}) if url else home / FILE_NAME)  # without the password
        self._writer = threading.Lock()
        try:
            self._migrate(create, verify)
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
            advice = (
                "its server is up" if self.is_shared else "its disk has room and that it may be written to"
            )
            raise StorageError(f"{message} Check that {advice}.") from error

    @contextmanager
    def transaction(
        self, isolation: Literal["READ COMMITTED", "REPEATABLE READ"] = "READ COMMITTED"
    ) -> Iterator[Connection]:
        """One that does not wait for writers."""
        with self.read() as connection:
            if self.is_shared:
                connection.execution_options(isolation_level=isolation)
            else:
                connection.exec_driver_sql("BEGIN")
            yield connection
            connection.commit()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction. Writers take turns, so the change log commits in the order of its numbers."""
        with self._writer, self.transaction() if self.is_shared else self.read() as connection:
            connection.exec_driver_sql(
                f"SELECT pg_advisory_xact_lock({_WRITERS})" if self.is_shared else "BEGIN IMMEDIATE"
            )
            yield connection
            connection.commit()

    def copy_file_to(self, path: Path) -> None:
        """A SQLite base as of one moment, while others go on writing."""
        with self.read() as connection:
            connection.execute(text("VACUUM INTO :path"), {"path": str(path)})

    def scrub(self) -> None:
        """Empties SQLite's write-ahead log, which still holds the pages of erased text.

        It gives up while a long read is open, since waiting for that would hold up every writer.
        """
        if self.is_shared:
            return
        with self._writer, self.read() as connection:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {_SCRUB_MILLISECONDS}")
            try:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {_WAIT_SECONDS * 1_000}")

    def close(self) -> None:
        self._engine.dispose()

    def _migrate(self, create: bool, verify: bool) -> None:
        known = sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("0*.py"))
        with self.read() as connection:
            found = None
            if inspect(connection).has_table("alembic_version"):
                found = connection.scalar(text("SELECT version_num FROM alembic_version"))
            if verify and (found is None or connection.scalar(text("PRAGMA quick_check")) != "ok"):
                raise StorageError(f"{self._name} is not a Helpdesk backup, or it is damaged.")
            if found is None and not create:
                raise NoBase(self._name)
            if found == known[-1]:
                return  # without importing Alembic, which is slow
            if found is not None and found not in known:
                raise StorageError(
                    f"The database {self._name} was written by a newer Helpdesk (format {found}; this one "
                    f"reads up to {known[-1]}). It was left untouched. Upgrade Helpdesk to open it."
                )
            if not self.is_shared:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        from alembic import command
        from alembic.config import Config

        with self.write() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")


def continue_ids(connection: Connection, table: Table, last: int) -> None:
    """New rows get ids above this one."""
    sql = "UPDATE sqlite_sequence SET seq = max(seq, :last) WHERE name = :name"
    if connection.dialect.name == "postgresql":
        sql = "SELECT setval(pg_get_serial_sequence(:name, 'id'), :last + 1, false)"
    connection.execute(text(sql), {"last": last, "name": table.name})


def _prepare_file(home: Path, create: bool) -> None:
    """A new file is its owner's alone, and never empty, so an empty one has lost its content."""
    path = home / FILE_NAME
    if not path.exists() and not create:
        raise NoBase(str(home))
    try:
        if not path.exists() or not path.stat().st_size:
            with FileLock(home / f"{FILE_NAME}-creating"):  # another process may be at it
                if not path.exists():
                    path.touch(0o600)
                    with closing(sqlite3.connect(path)) as connection:
                        connection.execute("PRAGMA journal_mode = WAL")
        if not path.stat().st_size:
            raise DamagedDatabase(
                f"The database {path} is empty. Restore a backup, or delete it to start anew.", home
            )
    except (OSError, sqlite3.Error) as error:
        raise StorageError(
            f"The database {path} cannot be made. Check that its folder may be written to."
        ) from error
    for file in home.glob(f"{FILE_NAME}*"):  # earlier versions left them readable by everyone
        with suppress(OSError):
            if file.stat().st_mode & stat.S_IROTH:
                file.chmod(0o600)


def _sqlite(path: Path) -> Engine:
    options = {"timeout": _WAIT_SECONDS, "isolation_level": None}
    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args=options, **_ENGINE)
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _postgres(url: str) -> Engine:
    if not find_spec("psycopg"):
        raise StorageError('PostgreSQL needs an extra: in the checkout, run pip install ".[postgres]".')
    try:
        address = make_url(url).set(drivername="postgresql+psycopg")
    except (ArgumentError, ValueError):
        raise StorageError(
            "HELPDESK_DATABASE_URL must be like postgresql://user:password@host:5432/name."
        ) from None
    # A prepared statement's one plan cannot suit both rare and common words.
    options = {"connect_timeout": 10, "prepare_threshold": None}
    # The ping replaces connections that a restart of the server has ended.
    return create_engine(
        address, connect_args=options, isolation_level="AUTOCOMMIT", pool_pre_ping=True, **_ENGINE
    )


def _configure_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # erased text does not linger in free pages
