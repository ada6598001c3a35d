"""Which source and record each case came from."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import bindparam, delete, insert, select, update

from helpdesk.imported import Origin
from helpdesk.store.database import Connection, in_batches
from helpdesk.store.tables import cases, origins

_ALL = select(*(origins.c[name] for name in Origin._fields))


def by_key(connection: Connection, keys: Sequence[str]) -> dict[str, list[Origin]]:
    """Of every source. A case without an id is also found by its number, which an exported table gives as its id."""
    found = defaultdict(list)
    numbered = _ALL.add_columns(cases.c.source_id).join(cases).where(cases.c.source_id != origins.c.key)
    for batch in in_batches(keys):
        for row in connection.execute(_ALL.where(origins.c.key.in_(batch)).order_by("id")):
            found[row.key].append(Origin._make(row))
        for *row_values, number in connection.execute(numbered.where(cases.c.source_id.in_(batch))):
            found[number].append(Origin._make(row_values))
    return found


def of_cases(connection: Connection, ids: Sequence[int]) -> dict[int, Origin]:
    found = (connection.execute(_ALL.where(origins.c.case_id.in_(batch))) for batch in in_batches(ids))
    return {row.case_id: Origin._make(row) for rows in found for row in rows}


def cases_of(connection: Connection, source: str) -> dict[str, int]:
    """By key."""
    query = select(origins.c.key, origins.c.case_id).where(
        origins.c.source == source, origins.c.case_id.is_not(None)
    )
    return dict(connection.execute(query).all())


def each(connection: Connection) -> Iterator[Origin]:
    return map(Origin._make, connection.execute(_ALL.order_by("id")))


def has_source(connection: Connection, name: str) -> bool:
    return connection.scalar(select(origins.c.id).where(origins.c.source == name).limit(1)) is not None


def spelling(connection: Connection, name: str) -> str:
    """As the base has it, since letter case makes no other source."""
    every = connection.scalars(select(origins.c.source).distinct()).all()
    return name if name in every else next((one for one in every if one.casefold() == name.casefold()), name)


def add(connection: Connection, new: Sequence[Origin]) -> None:
    rows = [{name: value for name, value in origin._asdict().items() if name != "id"} for origin in new]
    if rows:
        connection.execute(insert(origins), rows)


def renew(connection: Connection, digests: Mapping[int, dict[str, str]]) -> None:
    """By case id."""
    if digests:
        rows = [{"case": case_id, "digests": value} for case_id, value in digests.items()]
        connection.execute(update(origins).where(origins.c.case_id == bindparam("case")), rows)


def forget(connection: Connection, ids: Sequence[int]) -> None:
    for batch in in_batches(ids):
        connection.execute(delete(origins).where(origins.c.case_id.in_(batch)))
