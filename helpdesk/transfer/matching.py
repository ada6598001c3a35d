"""Decides what an imported record means for the base: a new case, an update, or nothing."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from helpdesk.cases import LIVE, SEARCHED_FIELDS, Case, ImportDetails, Status
from helpdesk.store import cases, origins
from helpdesk.store.database import Connection
from helpdesk.store.origins import Origin
from helpdesk.text.words import terms
from helpdesk.transfer.readers.records import Record

_SAME_FIX = 0.5  # of two answers' words; higher makes a new case of a reworded answer
_OVERLAP_NEEDED = (0.9, 0.8, 0.5, 0.0)  # of the problem's words, by how many of the three texts are unchanged


@dataclass(frozen=True)
class IncomingCase:
    record: Record
    values: dict[str, Any]
    digests: dict[str, str]
    key: str

    @classmethod
    def of(cls, record: Record, status: Status, by_api: bool) -> "IncomingCase":
        values = {**record.content.values(), "notes": record.notes, "status": status}
        digests = {
            name: digest(value)
            for name, value in (*values.items(), ("hold", record.hold), ("by API", by_api))
        }
        return cls(record, values, digests, record.source_id or digests["title"] + digests["question"])

    @property
    def details(self) -> ImportDetails:
        record = self.record
        return (
            record.extras.imported
            if record.extras
            else ImportDetails(
                record.thread, record.masks, record.hold, record.names if record.thread else ()
            )
        )


@dataclass
class Plan:
    added: list[IncomingCase] = field(default_factory=list)
    updated: dict[int, dict[str, Any]] = field(default_factory=dict)  # case id -> changed fields
    unchanged: list[int] = field(default_factory=list)
    skipped: list[tuple[Record, str]] = field(default_factory=list)
    details: dict[int, ImportDetails] = field(default_factory=dict)  # of the updated cases
    digests: dict[int, dict[str, str]] = field(default_factory=dict)  # by origin
    reused_ids: int = 0


def plan(connection: Connection, batch: Sequence[IncomingCase], claimed: set[int]) -> Plan:
    """`claimed` holds the cases that earlier rows of this file stand for, and gains this batch's."""
    known = origins.by_key(connection, [one.key for one in batch])
    ids = [origin.case_id for found in known.values() for origin in found if origin.case_id]
    stored, notes = cases.get(connection, ids), cases.notes(connection, ids)
    result = Plan()
    for one in batch:
        free = [origin for origin in known[one.key] if origin.case_id not in claimed]
        free.sort(key=lambda origin: -_unchanged_texts(one, origin))
        origin = next((o for o in free if _is_same_problem(one, o, stored.get(o.case_id or 0))), None)
        if origin is None:
            result.added.append(one)
            result.reused_ids += bool(known[one.key] and one.record.source_id)
            continue
        case = stored.get(origin.case_id or 0)
        if case is None or case.status not in LIVE:
            result.skipped.append((one.record, f"An agent has {case.status if case else 'erased'} its case."))
            continue
        claimed.add(case.id)
        if edit := _edit(one, origin, {**case.values(), "notes": notes[case.id], "status": case.status}):
            result.updated[case.id] = edit
            if edit.keys() & SEARCHED_FIELDS:
                result.details[case.id] = one.details
            result.digests[origin.id] = origin.digests | {name: one.digests[name] for name in (*edit, "hold")}
        else:
            result.unchanged.append(case.id)
    return result


def _edit(one: IncomingCase, origin: Origin, current: dict[str, Any]) -> dict[str, Any]:
    """The fields that changed in the file and that no agent has touched."""
    edit = {
        name: value
        for name, value in one.values.items()
        if (value or name == "question")
        and value != current[name]
        and digest(current[name]) == origin.digests.get(name, "")
    }
    if edit.get("status") is Status.DRAFT:
        del edit["status"]  # importing without publishing withdraws nothing
    # It turned private at its source, or it has new text that no agent has looked at.
    newly_held = origin.digests.get("hold", digest("")) == digest("")
    if (
        one.record.hold
        and current["status"] is Status.PUBLISHED
        and (newly_held or edit.keys() & SEARCHED_FIELDS)
    ):
        edit["status"] = Status.DRAFT
    return edit


def _unchanged_texts(one: IncomingCase, origin: Origin) -> int:
    return sum(one.digests[name] == origin.digests[name] for name in SEARCHED_FIELDS if one.values[name])


def _is_same_problem(one: IncomingCase, origin: Origin, case: Case | None) -> bool:
    """Two spreadsheets both start at id 1, so an equal id alone proves nothing."""
    if one.digests["by API"] and origin.digests["by API"]:
        return True  # a ticket system's own numbers do
    if all(one.digests[name] == origin.digests[name] for name in ("title", "question")):
        if one.record.source_id or case is None or one.digests["answer"] == origin.digests["answer"]:
            return True
        # Without an id, one problem may well have two cases with different fixes.
        return (
            digest(case.answer) != origin.digests["answer"]
            or _overlap(one.values["answer"], case.answer) >= _SAME_FIX
        )
    unchanged = _unchanged_texts(one, origin)
    if case is None or any(
        digest(getattr(case, name)) != origin.digests[name] for name in ("title", "question")
    ):
        return unchanged >= 2  # the imported wording is gone, so there are no words to compare
    new, old = (f"{content.title} {content.question}" for content in (one.record.content, case))
    return _overlap(new, old, growing=unchanged > 0) >= _OVERLAP_NEEDED[unchanged]


def _overlap(one: str, other: str, growing: bool = False) -> float:
    """With `growing`, words that were only added or only taken away make no difference."""
    a, b = set(terms(one)), set(terms(other))
    return 1 if growing and a and b and (a <= b or b <= a) else 2 * len(a & b) / max(len(a) + len(b), 1)


def withdrawn(connection: Connection, rows: Sequence[tuple[str, str]]) -> list[int]:
    """The published cases that came from these ids and titles."""
    known = origins.by_key(connection, [source_id for source_id, _ in rows])
    ids = [
        o.case_id or 0
        for source_id, title in rows
        for o in known[source_id]
        if o.digests["title"] == digest(title)
    ]
    return [case.id for case in cases.get(connection, ids).values() if case.status is Status.PUBLISHED]


def digest(value: object) -> str:
    return hashlib.blake2b(str(value).encode(), digest_size=6).hexdigest() if value else ""
