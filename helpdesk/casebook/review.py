"""Reviewing what an import brought: its drafts, new text, masks and choice of reply."""

from collections.abc import Sequence

from helpdesk.casebook.editing import CaseDetails, Editing
from helpdesk.cases import Content, Status
from helpdesk.context import Context
from helpdesk.errors import InvalidInput, NotFound
from helpdesk.imported import ACCEPTED, ImportDetails, Proposal
from helpdesk.privacy import masking
from helpdesk.privacy.tickets import LOOKS_PERSONAL, RELAYS_A_NOTE, mask_ticket, relays_a_note
from helpdesk.store import import_details
from helpdesk.text.messages import message_text


class Review:
    def __init__(self, context: Context, editing: Editing) -> None:
        self._context, self._database, self._editing = context, context.database, editing

    def queue(self, import_id: int | None = None) -> list[int]:
        """The drafts, and the published cases with waiting text. Those likeliest to be personal come first."""
        with self._database.read() as connection:
            return import_details.to_review(connection, import_id)

    def count_waiting_texts(self) -> int:
        with self._database.read() as connection:
            return import_details.count_proposals(connection)

    def publish(self, case_id: int, version: int, author: str = "") -> None:
        """Publishes the version that the agent read, with any text that was waiting."""
        details = self._editing.details(case_id)
        action = ACCEPTED if details.imported.proposal and details.case.is_published else "published"
        self._editing.save(
            case_id,
            version,
            details.proposed,
            details.notes,
            Status.PUBLISHED,
            author,
            action,
            details.accepted,
        )

    def keep_old_text(self, case_id: int, version: int, author: str = "") -> None:
        """The waiting text is not offered again, unless its source changes it once more."""
        details = self._editing.details(case_id)
        self._save(
            details, version, details.case, details.imported._replace(proposal=None), author, "kept as it was"
        )

    def mask(self, case_id: int, number: int, version: int, author: str = "", proposed: bool = False) -> None:
        """Masks the doubtful words at this position of the details. With `proposed`, in the text that waits."""
        details = self._editing.details(case_id)
        content, imported = (
            (details.proposed, details.accepted) if proposed else (details.case, details.imported)
        )
        if not 0 <= number < len(imported.doubts):
            raise NotFound("The case has no such words.")
        doubt = imported.doubts[number]  # it stays listed, so that the case keeps its place in the queue
        content, masks = masking.mask_words(content, doubt.text, doubt.kind)
        imported = imported._replace(masks=(*imported.masks, *masks))
        self._save(details, version, content, imported, author, f"masked ({doubt.kind})", proposed)

    def unmask(
        self, case_id: int, number: int, version: int, author: str = "", proposed: bool = False
    ) -> None:
        """Puts back what the mask at this position of the details hid."""
        details = self._editing.details(case_id)
        content, imported = (
            (details.proposed, details.accepted) if proposed else (details.case, details.imported)
        )
        masks = list(imported.masks)
        if not 0 <= number < len(masks):
            raise NotFound("That mask has been restored already.")
        mask = masks.pop(number)
        content = content.with_changes(**{mask.field: masking.unmask(getattr(content, mask.field), mask)})
        self._save(
            details,
            version,
            content,
            imported._replace(masks=tuple(masks)),
            author,
            f"unmasked ({mask.kind})",
            proposed,
        )

    def choose_replies(self, case_id: int, numbers: Sequence[int], version: int, author: str = "") -> None:
        """Makes the answer of other public messages of the original thread, masked and held as an import would."""
        details = self._editing.details(case_id)
        old = details.imported
        thread = tuple(m._replace(chosen=at in numbers and not m.private) for at, m in enumerate(old.thread))
        answer = "\n\n".join(message_text(thread, at) for at, message in enumerate(thread) if message.chosen)
        if not answer:
            raise InvalidInput("Choose at least one public reply that has text.")
        opening = Content(title=details.case.title, question=message_text(thread, 0), answer=answer)
        safe, masks, doubts = mask_ticket(opening, thread, old.names, self._context.settings.team)
        imported = old.renewed(old._replace(thread=thread, masks=masks, doubts=doubts), ["answer"])
        status, is_relayed = details.case.status, relays_a_note(answer, thread)
        if is_relayed or any(doubt.field == "answer" for doubt in doubts):
            imported = imported._replace(hold=RELAYS_A_NOTE if is_relayed else LOOKS_PERSONAL)
            status = Status.DRAFT if details.case.is_published else status
        content = details.case.with_changes(answer=safe.answer)
        self._editing.save(
            case_id, version, content, details.notes, status, author, "given another reply", imported
        )

    def _save(
        self,
        details: CaseDetails,
        version: int,
        content: Content,
        imported: ImportDetails,
        author: str,
        action: str,
        proposed: bool = False,
    ) -> None:
        case = details.case
        if proposed:
            fields = {name: value for name, value in content.values().items() if value != getattr(case, name)}
            content, imported = case, details.imported._replace(proposal=Proposal(fields, imported))
        self._editing.save(case.id, version, content, details.notes, case.status, author, action, imported)
