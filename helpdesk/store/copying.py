"""Copies a whole base into another database. Backup, restore and the move to PostgreSQL are all this."""

from sqlalchemy import delete, func, insert, select, update

from helpdesk.store import cases, changes
from helpdesk.store import tables as t
from helpdesk.store.database import Connection, continue_ids

_OWN_TO_A_DATABASE = (t.changes, t.counters, t.stash)
_COPIED = [table for table in t.metadata.sorted_tables if table not in _OWN_TO_A_DATABASE]
_BATCH = 2_000  # rows at a time, which bounds memory


def is_in_use(connection: Connection) -> bool:
    return any(
        connection.execute(select(table).limit(1)).first()
        for table in (t.cases, t.users, t.synonyms, t.tokens, t.questions)
    )


def replace_all(source: Connection, target: Connection) -> None:
    """The target's log names every case of before and after, so running processes follow."""
    touched = set(target.scalars(select(t.cases.c.id)))
    for table in reversed(_COPIED):
        target.execute(delete(table))
    for table in _COPIED:
        rows = source.execute(
            select(table), execution_options={"yield_per": 1 if table in (t.uploads, t.images) else _BATCH}
        )
        for batch in rows.mappings().partitions():
            target.execute(insert(table), list(map(dict, batch)))
    target.execute(update(t.questions).values(checked=0))
    changes.record(target, sorted(touched.union(target.scalars(select(t.cases.c.id)), [0])))
    # The id of an erased case stays used.
    last_case = max(cases.last_id(source), cases.last_id(target))
    for table in (table for table in _COPIED if "id" in table.c):
        continue_ids(
            target, table, last_case if table is t.cases else target.scalar(select(func.max(table.c.id))) or 0
        )
