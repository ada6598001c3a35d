"""Reviewing cases: an import's masks and its choice of reply, and the cases that are old or unhelpful."""

from collections.abc import Sequence
from datetime import timedelta

from helpdesk.casebook.editing import Editing
from helpdesk.cases import Content, Status
from helpdesk.context import Context
from helpdesk.errors import InvalidInput, NotFound
from helpdesk.privacy import masking
from helpdesk.privacy.tickets import RELAYS_A_NOTE, mask_ticket, relays_a_note
from helpdesk.store import cases, listing, questions
from helpdesk.store.database import now
from helpdesk.text.messages import message_text
from helpdesk.visibility import is_public

_UNHELPFUL_VOTES = 3  # fewer would let one annoyed customer put a case up for review


class Review:
    def __init__(self, context: Context, editing: Editing) -> None:
        self._context, self._database, self._editing = context, context.database, editing

    def unmask(self, case_id: int, number: int, version: int, author: str = "") -> None:
        """Puts back what the mask at this position of the case's source hid."""
        details = self._editing.details(case_id)
        masks = list(details.imported.masks)
        if not 0 <= number < len(masks):
            raise NotFound("That mask has been restored already.")
        mask = masks.pop(number)
        content = details.case.with_changes(
            **{mask.field: masking.unmask(getattr(details.case, mask.field), mask)}
        )
        imported = details.imported._replace(masks=masks)
        self._editing.save(
            case_id,
            version,
            content,
            details.notes,
            details.case.status,
            author,
            f"unmasked ({mask.kind})",
            imported,
        )

    def choose_replies(self, case_id: int, numbers: Sequence[int], version: int, author: str = "") -> None:
        """Makes the answer of other public messages of the original thread, masked and held as an import would."""
        details = self._editing.details(case_id)
        thread = [
            m._replace(chosen=at in numbers and not m.private) for at, m in enumerate(details.imported.thread)
        ]
        answer = "\n\n".join(message_text(thread, at) for at, message in enumerate(thread) if message.chosen)
        if not answer:
            raise InvalidInput("Choose at least one public reply that has text.")
        opening = Content(title=details.case.title, question=message_text(thread, 0), answer=answer)
        safe, masks = mask_ticket(opening, thread, details.imported.names, self._context.settings.team)
        kept = [mask for mask in details.imported.masks if mask.field != "answer"]
        imported = details.imported._replace(
            thread=thread, masks=kept + [mask for mask in masks if mask.field == "answer"]
        )
        content = details.case.with_changes(answer=safe.answer)
        status = details.case.status
        if relays_a_note(answer, thread):
            imported = imported._replace(hold=RELAYS_A_NOTE)
            status = Status.DRAFT if is_public(details.case) else status
        self._editing.save(
            case_id, version, content, details.notes, status, author, "given another reply", imported
        )

    def due_for_review(self) -> dict[int, int]:
        """Case ids with their unhelpful votes: the often unhelpful first, then the old with none."""
        cutoff = now().date() - timedelta(days=self._context.settings.review_after_days)
        with self._database.read() as connection:
            unhelpful = questions.unhelpful(connection, _UNHELPFUL_VOTES)
            return unhelpful | {
                id_: unhelpful.get(id_, 0) for id_ in listing.unreviewed_since(connection, cutoff)
            }

    def mark_reviewed(self, case_id: int) -> None:
        with self._database.write() as connection:
            cases.mark_reviewed(connection, cases.one(connection, case_id).id)
