"""Reading and writing cases. A case, its revision, its terms and its log row change together."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Any

from sqlalchemy import Text, bindparam, cast, delete, func, insert, select, true, update

from helpdesk.cases import LIVE, SEARCHED_FIELDS, STANDING_FIELDS, Case, Content, Revision, Status
from helpdesk.errors import NotFound
from helpdesk.fields import Audience
from helpdesk.imported import DESK, UPDATED
from helpdesk.pictures import keys_in
from helpdesk.store import changes, features, images, metadata, replacements, shown
from helpdesk.store.database import Connection, continue_ids, in_batches, is_id, now
from helpdesk.store.tables import cases, origins, revisions
from helpdesk.store.tables import changes as change_log
from helpdesk.visibility import is_shown, today

_OWN_PREFIX = "H"
_LINKS = {"merged_into", "replaced_by"}
_DECIDE_WHAT_IS_SHOWN = {"status", *STANDING_FIELDS, *_LINKS}
_NAMES = [field.name for field in fields(Case)]
COLUMNS = [cases.c.also if name == "merged_text" else cases.c[name] for name in _NAMES]


@dataclass(frozen=True)
class NewCase:
    content: Content
    source_id: str  # when empty, the case's own id serves
    status: Status
    notes: str = ""
    history: Sequence[Revision] = ()  # from another base
    id: int | None = None  # likewise; it must be free
    owner: str = ""


def to_case(row: Sequence[Any]) -> Case:
    values = dict(zip(_NAMES, row, strict=False))
    values["tags"], values["status"] = tuple(values["tags"]), Status(values["status"])
    values["audience"] = Audience(values["audience"])
    return Case(**values)


def get(connection: Connection, ids: Sequence[int]) -> dict[int, Case]:
    ids = list(filter(is_id, ids))
    found = (connection.execute(select(*COLUMNS).where(cases.c.id.in_(batch))) for batch in in_batches(ids))
    return {row.id: to_case(row) for rows in found for row in rows}


def each(connection: Connection, statuses: Sequence[Status] = LIVE) -> Iterator[Case]:
    return map(
        to_case, connection.execute(select(*COLUMNS).where(cases.c.status.in_(statuses)).order_by("id"))
    )


def findable(connection: Connection, audience: Audience, ids: Sequence[int] | None = None) -> Iterator[Case]:
    """The cases whose words may lead this audience to an answer: all, or those among `ids`."""
    query = shown.findable(audience).with_only_columns(*COLUMNS).order_by(cases.c.id)
    query = query.where(shown.by_id(cases.c.audience.in_([Audience.EVERYONE, audience])))
    queries = [query] if ids is None else (query.where(cases.c.id.in_(batch)) for batch in in_batches(ids))
    return (to_case(row) for one in queries for row in connection.execute(one))


def in_place_of(connection: Connection, ids: Sequence[int]) -> dict[int, Case]:
    """For each id the case itself or, where it is replaced, the one that is shown in its place."""
    ends = {case_id: end or case_id for case_id, end in column(connection, "shown_as", ids).items()}
    found = get(connection, list(ends.values()))
    return {case_id: found[end] for case_id, end in ends.items() if end in found}


def one_shown(connection: Connection, case_id: int, audience: Audience) -> Case:
    """The case or, where it was merged or replaced, the one that took its place."""
    case = follow_merges(connection, case_id)
    if case.replaced_by and is_shown(replace(case, replaced_by=None, valid_until=None), audience):
        case = in_place_of(connection, [case.id]).get(case.id, case)
    if is_shown(case, audience):
        return case
    raise NotFound(f"There is no case {case_id}.")


def count_shown(connection: Connection, audience: Audience) -> int:
    return connection.scalar(select(func.count()).where(shown.to(audience))) or 0


def approved_ids(connection: Connection) -> list[int]:
    return list(connection.scalars(select(cases.c.id).where(cases.c.approved == true())))


def newly_expired(connection: Connection) -> list[int]:
    """Those whose last day has passed since `log_expired` last ran."""
    since = date.fromisoformat(metadata.get(connection, metadata.EXPIRY_LOGGED) or date.min.isoformat())
    query = select(cases.c.id).where(cases.c.valid_until >= since, cases.c.valid_until < today())
    return list(connection.scalars(query))


def log_expired(connection: Connection) -> None:
    """Expiring is no edit, but the indexes have to hear of it."""
    ids = newly_expired(connection)
    changes.record(connection, ids + replacements.leading_to(connection, ids))
    metadata.put(connection, metadata.EXPIRY_LOGGED, today().isoformat())


def one(connection: Connection, case_id: int) -> Case:
    if found := get(connection, [case_id]):
        return found[case_id]
    raise NotFound(f"There is no case {case_id}.")


def follow_merges(connection: Connection, case_id: int) -> Case:
    case = one(connection, case_id)
    while case.merged_into:
        case = one(connection, case.merged_into)
    return case


def ids(connection: Connection, statuses: Sequence[Status]) -> list[int]:
    return sorted(connection.scalars(select(cases.c.id).where(cases.c.status.in_(statuses))))


def counts(connection: Connection) -> dict[Status, int]:
    rows = connection.execute(select(cases.c.status, func.count()).group_by(cases.c.status))
    return dict.fromkeys(Status, 0) | {Status(status): count for status, count in rows}


def add(
    connection: Connection, new: Sequence[NewCase], author: str, action: str, import_id: int | None = None
) -> list[int]:
    if not new:
        return []
    time = now()
    rows = [
        {**case.content.values(), "notes": case.notes, "owner": case.owner, "status": case.status}
        for case in new
    ]
    ids = _insert(
        connection,
        [
            {**row, "source_id": case.source_id, "version": len(case.history) + 1, "updated": time}
            for row, case in zip(rows, new, strict=True)
        ],
        [case.id for case in new],
    )
    for case_id, case in zip(ids, new, strict=True):
        if case.history:
            connection.execute(
                insert(revisions), [vars(revision) | {"case_id": case_id} for revision in case.history]
            )
    numbers = _number(connection, dict(zip(ids, (case.source_id for case in new), strict=True)))
    features.add(
        connection,
        [features.row(id_, numbers[id_], case.content) for id_, case in zip(ids, new, strict=True)],
    )
    _note_images(connection, {id_: case.content for id_, case in zip(ids, new, strict=True)})
    _log(
        connection,
        dict(zip(ids, rows, strict=True)),
        {id_: len(case.history) + 1 for id_, case in zip(ids, new, strict=True)},
        author,
        action,
        import_id,
    )
    return ids


def _insert(connection: Connection, rows: list[dict[str, Any]], wanted: list[int | None]) -> list[int]:
    if numbered := [row | {"id": id_} for row, id_ in zip(rows, wanted, strict=True) if id_]:
        connection.execute(insert(cases), numbered)
        reserve_ids(connection, max(row["id"] for row in numbered))
    others = [row for row, id_ in zip(rows, wanted, strict=True) if not id_]
    # A writer has the base to itself, so the ids that come back ascend in the order of the rows.
    given = iter(sorted(connection.scalars(insert(cases).returning(cases.c.id), others)) if others else ())
    return [id_ or next(given) for id_ in wanted]


def _number(connection: Connection, given: dict[int, str]) -> dict[int, str]:
    """A case that came without a number gets its id, with a letter before it if a source uses that number."""
    made = {case_id: str(case_id) for case_id, number in given.items() if not number}
    taken = (
        set(connection.scalars(select(cases.c.source_id).where(cases.c.source_id.in_(made.values()))))
        if made
        else set()
    )
    made = {case_id: _OWN_PREFIX * (number in taken) + number for case_id, number in made.items()}
    ousted = connection.scalars(
        select(cases.c.id)
        .join(origins)
        .where(cases.c.source_id.in_([number for number in given.values() if number.isdecimal()]))
        .where(
            cases.c.source_id == cast(cases.c.id, Text),
            (origins.c.source == DESK) | (origins.c.key != cases.c.source_id),
        )
    ).all()
    renumbered = made | {case_id: f"{_OWN_PREFIX}{case_id}" for case_id in ousted}
    if renumbered:
        rows = [{"key": case_id, "source_id": number} for case_id, number in renumbered.items()]
        connection.execute(update(cases).where(cases.c.id == bindparam("key")), rows)
    features.renew(connection, list(get(connection, ousted).values()))
    changes.record(connection, ousted)
    return given | made


def last_id(connection: Connection) -> int:
    """The highest that any case has had, erased ones too."""
    return connection.scalar(select(func.max(change_log.c.case_id))) or 0


def reserve_ids(connection: Connection, last: int) -> None:
    """No new case gets this id or a lower one."""
    if last > last_id(connection):
        changes.record(connection, [last])
        continue_ids(connection, cases, last)


def change(
    connection: Connection,
    edits: Mapping[int, dict[str, Any]],
    author: str,
    action: str,
    import_id: int | None = None,
) -> None:
    """Sets the given fields of each case."""
    versions: dict[int, int] = {}
    for batch in in_batches(list(edits)):
        query = select(cases.c.id, cases.c.version + 1).where(cases.c.id.in_(batch))
        versions.update(connection.execute(query).all())
    time = now()
    alike = defaultdict(list)
    for case_id, version in versions.items():
        alike[tuple(edits[case_id])].append(
            {**edits[case_id], "key": case_id, "version": version, "updated": time}
        )
    for rows in alike.values():
        connection.execute(update(cases).where(cases.c.id == bindparam("key")), rows)
    reworded = get(connection, [case_id for case_id in versions if edits[case_id].keys() & SEARCHED_FIELDS])
    features.renew(connection, list(reworded.values()))
    _note_images(connection, reworded)
    _log(connection, edits, versions, author, action, import_id)
    if any(edit.keys() & _LINKS for edit in edits.values()):
        replacements.relink(connection)
    if decided := [case_id for case_id in versions if edits[case_id].keys() & _DECIDE_WHAT_IS_SHOWN]:
        changes.record(connection, replacements.leading_to(connection, decided))
        settle_covered(connection, decided, author)


def settle_covered(connection: Connection, answer_ids: Sequence[int], author: str) -> None:
    """Lets these answers replace the cases that they cover, or give them back, as their approval stands."""
    for answer_id, covered in replacements.due(connection, answer_ids).items():
        set_replacement(connection, covered, answer_id, author)


def set_replacement(
    connection: Connection, ids: Sequence[int], by: int | None, author: str, import_id: int | None = None
) -> None:
    action = f"replaced by case {one(connection, by).source_id}" if by else "shown again"
    change(connection, {case_id: {"replaced_by": by} for case_id in ids}, author, action, import_id)


def rewrite_answers(
    connection: Connection,
    ids: Sequence[int],
    rewritten: Callable[[str], str],
    author: str,
    import_id: int | None,
) -> None:
    """As an import's change. Answers that stay the same get no revision."""
    answers = column(connection, "answer", ids)
    edits = {id_: {"answer": new} for id_, old in answers.items() if (new := rewritten(old)) != old}
    change(connection, edits, author, UPDATED, import_id)


def _note_images(connection: Connection, contents: Mapping[int, Content]) -> None:
    images.set_in_text(connection, {id_: keys_in(own.question, own.answer) for id_, own in contents.items()})


def _log(
    connection: Connection,
    edits: Mapping[int, dict[str, Any]],
    versions: dict[int, int],
    author: str,
    action: str,
    import_id: int | None,
) -> None:
    stamp = {"at": now(), "author": author, "action": action, "import_id": import_id}
    rows = [
        {"case_id": id_, "version": version, "fields": edits[id_], **stamp}
        for id_, version in versions.items()
    ]
    if rows:
        connection.execute(insert(revisions), rows)
    changes.record(connection, versions)


def notes(connection: Connection, ids: Sequence[int]) -> dict[int, str]:
    """The internal notes, which no `Case` carries."""
    return column(connection, "notes", ids)


def column(connection: Connection, name: str, ids: Sequence[int]) -> dict[int, Any]:
    found: dict[int, Any] = {}
    for batch in in_batches([case_id for case_id in ids if is_id(case_id)]):
        found.update(connection.execute(select(cases.c.id, cases.c[name]).where(cases.c.id.in_(batch))).all())
    return found


def merged_into(connection: Connection, case_id: int) -> list[int]:
    return list(connection.scalars(select(cases.c.id).where(cases.c.merged_into == case_id).order_by("id")))


def set_merged_text(connection: Connection, case_id: int, merged_text: str) -> None:
    """No revision keeps this text, so erasing a merged case leaves no trace in the other's history."""
    if connection.execute(
        update(cases).where(cases.c.id == case_id, cases.c.also != merged_text).values(also=merged_text)
    ).rowcount:
        features.renew(connection, [one(connection, case_id)])
    changes.record(connection, [case_id])


def mark_reviewed(connection: Connection, ids: Sequence[int]) -> None:
    for batch in in_batches(ids):
        connection.execute(update(cases).where(cases.c.id.in_(batch)).values(reviewed=now()))


def erase(connection: Connection, ids: Sequence[int]) -> None:
    """The foreign keys take revisions, analyses and wordings along."""
    pictures = [key for keys in images.of(connection, ids).values() for key in keys]
    for batch in in_batches(ids):
        connection.execute(delete(cases).where(cases.c.id.in_(batch)))
    images.remove_unused(connection, pictures)
    changes.record(connection, [*ids, *replacements.leading_to(connection, ids)])
