"""The list of imports, which is also the queue of those started in the desk."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from typing import IO, Any, NamedTuple

from sqlalchemy import delete, exists, insert, select, union, update

from helpdesk.errors import NotFound
from helpdesk.store.database import Connection, is_id, now
from helpdesk.store.tables import before_imports, imports, revisions, uploads

SILENT_FOR = timedelta(seconds=60)  # after this long without a heartbeat, an import's process counts as dead
_PART = 4 << 20  # bytes of an upload in one row, which bounds memory


class State(StrEnum):
    UPLOADED = "uploaded"
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    UNDONE = "undone"


class ImportJob(NamedTuple):
    id: int
    name: str
    author: str
    state: str
    stage: str
    error: str
    at: datetime
    heartbeat: datetime
    done: int | None
    total: int | None
    options: dict[str, Any]

    @property
    def is_active(self) -> bool:
        return self.state == State.QUEUED or (
            self.state == State.RUNNING and now() - self.heartbeat < SILENT_FOR
        )


_ALL = select(*(imports.c[name] for name in ImportJob._fields))


def add(connection: Connection, name: str, author: str, state: State, options: dict[str, Any]) -> int:
    row = {
        "name": name,
        "author": author,
        "state": state,
        "options": options,
        "at": now(),
        "heartbeat": now(),
    }
    return connection.execute(insert(imports).values(row).returning(imports.c.id)).scalar_one()


def get(connection: Connection, import_id: int) -> ImportJob:
    if is_id(import_id) and (row := connection.execute(_ALL.where(imports.c.id == import_id)).first()):
        return ImportJob._make(row)
    raise NotFound(f"There is no import {import_id}.")


def report(connection: Connection, import_id: int) -> dict[str, Any] | None:
    return connection.scalar(select(imports.c.report).where(imports.c.id == import_id))


def newest(connection: Connection, limit: int) -> list[ImportJob]:
    return list(map(ImportJob._make, connection.execute(_ALL.order_by(imports.c.id.desc()).limit(limit))))


def undone(connection: Connection) -> set[int]:
    return set(connection.scalars(select(imports.c.id).where(imports.c.state == State.UNDONE)))


def touched_cases(connection: Connection, import_id: int) -> list[int]:
    if not is_id(import_id):
        return []
    own = (
        select(table.c.case_id).where(table.c.import_id == import_id) for table in (revisions, before_imports)
    )
    return sorted(connection.scalars(union(*own)))


def touching(connection: Connection, case_ids: Sequence[int]) -> set[int]:
    """The imports that added or changed any of these cases."""
    own = (
        select(table.c.import_id).where(table.c.case_id.in_(case_ids))
        for table in (revisions, before_imports)
    )
    return set(filter(None, connection.scalars(union(*own))))


def change(connection: Connection, import_id: int, **values: Any) -> None:
    connection.execute(update(imports).where(imports.c.id == import_id).values(heartbeat=now(), **values))
    if values.get("state") in (State.DONE, State.FAILED, State.UNDONE):
        connection.execute(delete(uploads).where(uploads.c.import_id == import_id))


def remove(connection: Connection, import_id: int) -> None:
    connection.execute(delete(imports).where(imports.c.id == import_id))


def remove_abandoned(connection: Connection) -> None:
    connection.execute(
        delete(imports).where(imports.c.state == State.UPLOADED, imports.c.at < now() - timedelta(days=1))
    )


def next_waiting(connection: Connection) -> ImportJob | None:
    """A queued import, or one whose worker has died."""
    dead = (imports.c.state == State.RUNNING) & (imports.c.heartbeat < now() - SILENT_FOR)
    query = _ALL.where(
        (imports.c.state == State.QUEUED) | dead, exists().where(uploads.c.import_id == imports.c.id)
    )
    row = connection.execute(query.order_by("id")).first()
    return ImportJob._make(row) if row else None


def put_upload(connection: Connection, import_id: int, file: IO[bytes]) -> None:
    for part, data in enumerate(iter(lambda: file.read(_PART), b"")):
        connection.execute(insert(uploads).values(import_id=import_id, part=part, data=data))


def upload(connection: Connection, import_id: int) -> Iterator[bytes]:
    own = uploads.c.import_id == import_id
    for part in connection.scalars(select(uploads.c.part).where(own).order_by("part")).all():
        yield connection.execute(select(uploads.c.data).where(own, uploads.c.part == part)).scalar_one()
