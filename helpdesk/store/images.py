"""Pictures, and the cases that have them."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from sqlalchemy import delete, insert, select, update

from helpdesk.store import shown
from helpdesk.store.database import Connection, in_batches, now
from helpdesk.store.tables import case_images, cases, images


def add(connection: Connection, given: Mapping[str, bytes]) -> None:
    for key, data in given.items():
        if not connection.execute(update(images).where(images.c.key == key).values(at=now())).rowcount:
            connection.execute(insert(images).values(key=key, at=now(), data=data))


def get(connection: Connection, key: str) -> bytes | None:
    return connection.scalar(select(images.c.data).where(images.c.key == key))


def is_public(connection: Connection, key: str) -> bool:
    """Whether the text of a case that customers may see shows it."""
    query = select(cases.c.id).join(case_images).where(case_images.c.key == key, case_images.c.in_text)
    return connection.scalar(query.where(shown.by_id(shown.TO_CUSTOMERS)).limit(1)) is not None


def of(connection: Connection, ids: Sequence[int]) -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    query = select(case_images.c.case_id, case_images.c.key).order_by("key")
    for batch in in_batches(ids):
        for case_id, key in connection.execute(query.where(case_images.c.case_id.in_(batch))):
            found.setdefault(case_id, []).append(key)
    return found


def attach(connection: Connection, case_id: int, keys: Collection[str]) -> None:
    """For agents only, until the case's text shows them."""
    if new := set(keys).difference(of(connection, [case_id]).get(case_id, ())):
        connection.execute(insert(case_images), [{"case_id": case_id, "key": key} for key in new])


def set_in_text(connection: Connection, keys: Mapping[int, Collection[str]]) -> None:
    """By case, the pictures that its text now shows."""
    for case_id in of(connection, list(keys)).keys() | {case_id for case_id, own in keys.items() if own}:
        attach(connection, case_id, keys[case_id])
        own = update(case_images).where(case_images.c.case_id == case_id)
        connection.execute(own.values(in_text=case_images.c.key.in_(keys[case_id])))


def remove_unused(connection: Connection, keys: Sequence[str] = (), before: datetime = datetime.min) -> None:
    """Of the pictures that no case has: these, and those that are older than that."""
    unused = delete(images).where(images.c.key.not_in(select(case_images.c.key)))
    for which in (images.c.at < before, *(images.c.key.in_(batch) for batch in in_batches(keys))):
        connection.execute(unused.where(which))
