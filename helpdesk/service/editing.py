"""Agents' changes to cases. Each one is a revision."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from helpdesk.cases import (
    CONTENT_FIELDS,
    Case,
    Content,
    Filter,
    Revision,
    Source,
    Status,
    check_length,
)
from helpdesk.errors import Conflict, InvalidInput, NotFound
from helpdesk.service import asking, bulk, merging
from helpdesk.service.analysing import analyse_cases
from helpdesk.service.base import Base
from helpdesk.store import analyses, cases, listing, revisions, sources
from helpdesk.text.analysis import analyse
from helpdesk.text.cleaning import clean

PAGE = 50
_SIMILAR = 0.72


@dataclass(frozen=True)
class Folder:
    """A case with everything that only agents may see."""

    case: Case
    notes: str
    history: list[Revision]
    merged: list[Case]  # into this one
    source: Source


@dataclass(frozen=True)
class Page:
    cases: list[Case]
    total: int
    number: int
    pages: int


class Editing:
    def __init__(self, base: Base) -> None:
        self._base, self._database = base, base.database

    def ids(self, chosen: Filter) -> list[int]:
        with self._database.read() as connection:
            return listing.ids(connection, _cleaned(chosen))

    def page(self, chosen: Filter | Sequence[int], number: int, size: int = PAGE) -> Page:
        """Of a selection, or of given ids. A page past the last is empty."""
        number = min(max(number, 1), 2**31)
        offset = (number - 1) * size
        if isinstance(chosen, Filter):
            with self._database.read() as connection:
                ids, total = listing.window(connection, _cleaned(chosen), offset, size)
        else:
            ids, total = list(chosen[offset : offset + size]), len(chosen)
        return Page(self.get(ids), total, number, max(1, -(-total // size)))

    def get(self, ids: Sequence[int]) -> list[Case]:
        with self._database.read() as connection:
            found = cases.get(connection, ids)
        return [found[case_id] for case_id in ids if case_id in found]

    def categories(self) -> list[str]:
        with self._database.read() as connection:
            return listing.categories(connection)

    def folder(self, case_id: int) -> Folder:
        with self._database.read() as connection:
            return Folder(
                cases.one(connection, case_id),
                cases.notes(connection, [case_id])[case_id],
                revisions.of(connection, [case_id])[case_id],
                list(cases.get(connection, cases.merged_into(connection, case_id)).values()),
                sources.of(connection, [case_id]).get(case_id, Source()),
            )

    def similar(self, content: Content, case_id: int | None = None) -> list[Case]:
        """Published cases that may make this one a duplicate."""
        hits = asking.similar(self._base, f"{content.title}\n{content.question}"[:1_000], _SIMILAR)
        return [hit.case for hit in hits if hit.case.id != case_id][:3]

    def create(
        self, content: Content, notes: str = "", status: Status = Status.DRAFT, author: str = ""
    ) -> Case:
        content, notes = _checked(content, notes, status)
        (analysis,) = analyse([content], self._base.models)
        with self._database.write() as connection:
            (case_id,) = cases.add(connection, [cases.NewCase(content, "", status, notes)], author, "created")
            case = cases.one(connection, case_id)
            analyses.save(connection, [(case, analysis)], self._base.model)
        return case

    def save(
        self,
        case_id: int,
        version: int,
        content: Content,
        notes: str,
        status: Status,
        author: str = "",
        action: str = "edited",
        source: Source | None = None,
    ) -> Case:
        """`version` is the one that the agent started from. If it is no longer current, nothing is saved."""
        content, notes = _checked(content, notes, status)
        (analysis,) = analyse([content], self._base.models)
        with self._database.write() as connection:
            case = cases.one(connection, case_id)
            if case.version != version:
                last = revisions.of(connection, [case_id])[case_id][-1]
                raise Conflict(
                    f"This case was {last.action} by {last.author or 'a program'} while you worked on it."
                )
            if case.status not in cases.LIVE:
                raise Conflict(f"This case is {case.status}. Bring it back before you edit it.")
            before = {
                **case.values(),
                "notes": cases.notes(connection, [case_id])[case_id],
                "status": case.status,
            }
            after = {**content.values(), "notes": notes, "status": status}
            if edit := {name: value for name, value in after.items() if value != before[name]}:
                cases.change(connection, {case_id: edit}, author, action)
                case = cases.one(connection, case_id)
                analyses.save(connection, [(case, analysis)], self._base.model)
            if source is not None:
                sources.put(connection, {case_id: source})
            if edit.keys() & {"answer", "question"}:
                cases.mark_reviewed(connection, case_id)
        return case

    def restore(self, case_id: int, to_version: int, version: int, author: str = "") -> Case:
        """Brings back an earlier text as a new revision. The status stays."""
        folder = self.folder(case_id)
        if not 1 <= to_version <= folder.case.version:
            raise NotFound(f"The case has no revision {to_version}.")
        state = revisions.state(folder.history[:to_version])
        content = Content(**{name: state[name] for name in CONTENT_FIELDS})
        return self.save(
            case_id,
            version,
            content,
            state["notes"],
            folder.case.status,
            author,
            f"restored to revision {to_version}",
        )

    def apply(self, action: str, ids: Sequence[int], value: str = "", author: str = "") -> int:
        """Changes many cases in one transaction, and returns how many it changed.

        The actions are publish, unpublish, archive, delete and undelete; and, with a value, tag, untag and categorise.
        """
        with self._database.write() as connection:
            edits, done = bulk.edits_for(connection, action, ids, clean(value))
            cases.change(connection, edits, author, done)
        self._base.settle()
        return len(edits)

    def erase(self, case_id: int) -> None:
        """Removes a case for good, with its revisions, its wordings and the cases merged into it."""
        with self._database.write() as connection:
            survivor = cases.surviving(connection, case_id).id
            cases.erase(connection, merging.family(connection, case_id))
            if survivor != case_id:
                merging.gather(connection, survivor)
        self._base.discard_index_files()
        analyse_cases(self._base, [survivor])
        self._database.scrub()


def _cleaned(chosen: Filter) -> Filter:
    return replace(
        chosen, category=clean(chosen.category), tag=clean(chosen.tag), source_id=clean(chosen.source_id)
    )


def _checked(content: Content, notes: str, status: Status) -> tuple[Content, str]:
    if status not in cases.LIVE:
        raise InvalidInput("The status must be draft, published or archived.", "status")
    texts: dict[str, Any] = {
        name: clean(value) for name, value in content.values().items() if isinstance(value, str)
    }
    tidy = Content(**texts, tags=tuple(map(clean, content.tags)), created=content.created)
    return tidy.checked(), check_length("notes", clean(notes))
