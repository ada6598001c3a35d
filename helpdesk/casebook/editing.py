"""Agents' changes to cases. Each one is a revision."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from helpdesk.answers import MAX_QUESTION
from helpdesk.casebook import merging
from helpdesk.casebook.bulk import BulkActions
from helpdesk.cases import (
    CONTENT_FIELDS,
    LIVE,
    STANDING_FIELDS,
    Case,
    Content,
    Filter,
    Revision,
    Status,
    check_length,
)
from helpdesk.context import Context
from helpdesk.errors import Conflict, InvalidInput, NotFound
from helpdesk.fields import Kind
from helpdesk.imported import DESK, ImportDetails, Origin, digests
from helpdesk.indexing import analyse_cases
from helpdesk.privacy.masking import mask_text
from helpdesk.search import related
from helpdesk.store import (
    analyses,
    cases,
    import_details,
    listing,
    origins,
    questions,
    replacements,
    revisions,
    stash,
    wordings,
)
from helpdesk.store.database import Connection
from helpdesk.text import counts
from helpdesk.text.analysis import Analysis, analyse
from helpdesk.text.cleaning import clean

PAGE = 50


@dataclass(frozen=True)
class CaseDetails:
    """A case with everything that only agents may see."""

    case: Case
    notes: str
    history: list[Revision]
    merged: list[Case]  # into this one
    imported: ImportDetails
    source: str
    owner: str

    @property
    def changed_meanwhile(self) -> str:
        return _changed_meanwhile(self.history)

    def as_of(self, version: int) -> dict[str, Any]:
        """Every field at that version. A deleted or merged case has the status that it would return to."""
        history = self.history[: max(version, 0)]
        return revisions.state(history) | {"status": revisions.last_live_status(history)}

    @property
    def proposed(self) -> Content:
        """The content with any text that waits for review."""
        return self.case.with_changes(**(self.imported.proposal.fields if self.imported.proposal else {}))

    @property
    def accepted(self) -> ImportDetails:
        """The details that go with that content."""
        proposal = self.imported.proposal
        return self.imported.renewed(proposal.details, proposal.fields) if proposal else self.imported


@dataclass(frozen=True)
class Page:
    cases: list[Case]
    total: int
    number: int
    pages: int


class Editing:
    def __init__(self, context: Context, before_erasing: Callable[[], None]) -> None:
        self._before_erasing = before_erasing
        self._context, self._database = context, context.database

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

    def by_number(self, number: str) -> Case:
        found = self.get(self.ids(Filter(source_id=number.strip().lstrip("#") or "#"))[:2])
        if len(found) != 1:
            raise InvalidInput(
                f"Several sources have a case {number}. Tick both cases in the list, and choose Compare."
                if found
                else f"There is no case {number}."
            )
        return found[0]

    def get(self, ids: Sequence[int]) -> list[Case]:
        with self._database.read() as connection:
            found = cases.get(connection, ids)
        return [found[case_id] for case_id in ids if case_id in found]

    def categories(self) -> list[str]:
        with self._database.read() as connection:
            return listing.categories(connection)

    def details(self, case_id: int) -> CaseDetails:
        with self._database.read() as connection:
            return CaseDetails(
                cases.one(connection, case_id),
                cases.notes(connection, [case_id])[case_id],
                revisions.of(connection, [case_id])[case_id],
                list(cases.get(connection, cases.merged_into(connection, case_id)).values()),
                import_details.of(connection, [case_id])[case_id],
                origins.of_cases(connection, [case_id])[case_id].source,
                cases.column(connection, "owner", [case_id])[case_id],
            )

    def similar(self, content: Content, case_id: int | None = None) -> list[Case]:
        """Published cases that may make this one a duplicate."""
        return related.possible_duplicates(self._context, content, case_id)

    def create(
        self,
        content: Content,
        notes: str = "",
        status: Status = Status.DRAFT,
        author: str = "",
        owner: str = "",
    ) -> Case:
        content, notes = _checked(content, notes, status)
        analysis = self._analysed(content)
        with self._database.write() as connection:
            (case_id,) = cases.add(
                connection,
                [cases.NewCase(content, "", status, notes, owner=check_length("owner", clean(owner)))],
                author,
                "created",
            )
            case = cases.one(connection, case_id)
            origins.add(connection, [Origin(DESK, case.source_id, digests(content.values()), case_id)])
            analyses.save(connection, [(case, analysis)], self._context.model)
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
        imported: ImportDetails | None = None,
        owner: str | None = None,
    ) -> Case:
        """`version` is the one that the agent started from. If it is no longer current, nothing is saved."""
        content, notes = _checked(content, notes, status)
        analysis = self._analysed(content)
        with self._database.write() as connection:
            case = cases.one(connection, case_id)
            if case.version != version:
                raise Conflict(_changed_meanwhile(revisions.of(connection, [case_id])[case_id]))
            if case.status not in LIVE:
                raise Conflict(f"This case is {case.status}. Bring it back before you edit it.")
            before = {
                **case.values(),
                "notes": cases.notes(connection, [case_id])[case_id],
                "owner": cases.column(connection, "owner", [case_id])[case_id],
                "status": case.status,
            }
            after = {**content.values(), "notes": notes, "status": status}
            after |= {} if owner is None else {"owner": check_length("owner", clean(owner))}
            edit = {name: value for name, value in after.items() if value != before[name]}
            if edit or imported is not None:
                cases.change(connection, {case_id: edit}, author, action)
                case = cases.one(connection, case_id)
                analyses.save(connection, [(case, analysis)], self._context.model)
            if imported is not None:
                import_details.put(connection, {case_id: imported})
            if edit.keys() & {"answer", "question"} or edit.get("approved"):
                cases.mark_reviewed(connection, [case_id])
        if edit.keys() & {"status", *STANDING_FIELDS}:  # it may stand for thousands
            self._context.index.catch_up_fully()
        return case

    def restore(self, case_id: int, to_version: int, version: int, author: str = "") -> Case:
        """Brings back an earlier text as a new revision. The status, approval, audience and expiry stay."""
        details = self.details(case_id)
        if not 1 <= to_version <= details.case.version:
            raise NotFound(f"The case has no revision {to_version}.")
        state = revisions.state(details.history[:to_version])
        content = details.case.with_changes(
            **{name: state[name] for name in CONTENT_FIELDS if name not in STANDING_FIELDS}
        )
        return self.save(
            case_id,
            version,
            content,
            state["notes"],
            details.case.status,
            author,
            f"restored to revision {to_version}",
        )

    def apply(self, action: str, ids: Sequence[int], value: str = "", author: str = "") -> int:
        """See `BulkActions.apply`. Returns how many cases it changed."""
        return len(BulkActions(self._context).apply(action, ids, value, author).versions)

    def erase(self, case_id: int) -> None:
        """Removes a case for good, with its revisions, its wordings, the cases merged into it and the questions for it."""
        self._before_erasing()
        with self._database.write() as connection:
            survivor = cases.follow_merges(connection, case_id).id
            family = cases.get(connection, merging.family(connection, case_id))
            # An exported table has them as they are now, under their numbers.
            origins.add(
                connection, [Origin(DESK, case.source_id, digests(case.values())) for case in family.values()]
            )
            questions.forget(connection, list(family), _wordings_of(connection, list(family)))
            stash.clear(connection)
            covered = set(replacements.covered(connection).get(case_id, ()))
            given_back = [id_ for id_ in replacements.replaced_by(connection, case_id) if id_ in covered]
            cases.set_replacement(connection, given_back, None, "")
            cases.erase(connection, list(family))
            if survivor != case_id:
                merging.redirect_wordings(connection, survivor)
        analyse_cases(self._context, [survivor])
        self._context.discard_index_files()
        self._database.scrub()

    def _analysed(self, content: Content) -> Analysis:
        counts.prepare(content.question, content.answer)
        return analyse([content], self._context.models)[0]


def _wordings_of(connection: Connection, ids: list[int]) -> set[str]:
    """As the question log would have them: the confirmed questions, and the titles and questions that the cases have had."""
    texts = [wording.text for wording in wordings.given_to(connection, ids)]
    for history in revisions.of(connection, ids).values():
        texts += (revision.fields.get(name, "") for revision in history for name in ("title", "question"))
    return {form for text in filter(None, texts) for form in (text, mask_text(text[:MAX_QUESTION]))}


def _changed_meanwhile(history: list[Revision]) -> str:
    return (
        f"This case was {history[-1].action} by {history[-1].author or 'a program'} while you worked on it."
    )


def _cleaned(chosen: Filter) -> Filter:
    return replace(
        chosen, category=clean(chosen.category), tag=clean(chosen.tag), source_id=clean(chosen.source_id)
    )


def _checked(content: Content, notes: str, status: Status) -> tuple[Content, str]:
    if status not in LIVE:
        raise InvalidInput("The status must be draft, published or archived.", "status")
    texts = {
        name: clean(getattr(content, name), keep_indent=field.kind is Kind.MARKDOWN)
        for name, field in CONTENT_FIELDS.items()
        if field.is_text
    }
    tidy = content.with_changes(**texts, tags=tuple(map(clean, content.tags)))
    return tidy.checked(), check_length("notes", clean(notes, keep_indent=True))
