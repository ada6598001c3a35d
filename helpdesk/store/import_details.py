"""The original threads and the masks of imported cases."""

from collections.abc import Mapping, Sequence

from sqlalchemy import delete, insert, select

from helpdesk.cases import ImportDetails, Mask, Message, Status
from helpdesk.store.database import Connection, in_batches
from helpdesk.store.tables import cases, import_details


def of(connection: Connection, ids: Sequence[int]) -> dict[int, ImportDetails]:
    found = {}
    for batch in in_batches(ids):
        for case_id, hold, (thread, masks, names) in connection.execute(
            select(import_details).where(import_details.c.case_id.in_(batch))
        ):
            found[case_id] = ImportDetails(
                [Message(*m) for m in thread], [Mask(*m) for m in masks], hold, names
            )
    return found


def put(connection: Connection, given: Mapping[int, ImportDetails]) -> None:
    for batch in in_batches(list(given)):
        connection.execute(delete(import_details).where(import_details.c.case_id.in_(batch)))
    rows = [
        {"case_id": id_, "hold": s.hold, "details": [s.thread, s.masks, s.names]}
        for id_, s in given.items()
        if any(s)
    ]
    if rows:
        connection.execute(insert(import_details), rows)


def held(connection: Connection) -> set[int]:
    query = (
        select(import_details.c.case_id)
        .join(cases)
        .where(import_details.c.hold != "", cases.c.status == Status.DRAFT)
    )
    return set(connection.scalars(query))
