"""An agent's second look at what an import decided: its masks, and its choice of reply."""

from collections.abc import Sequence

from helpdesk.cases import Content
from helpdesk.errors import InvalidInput, NotFound
from helpdesk.importers import threads
from helpdesk.privacy import masking
from helpdesk.service.base import Base
from helpdesk.service.editing import Editing
from helpdesk.store import sources


class Vetting:
    def __init__(self, base: Base, editing: Editing) -> None:
        self._base, self._database, self._editing = base, base.database, editing

    def unmask(self, case_id: int, number: int, version: int, author: str = "") -> None:
        """Puts back what the mask at this position of the case's source hid."""
        folder = self._editing.folder(case_id)
        masks = list(folder.source.masks)
        if not 0 <= number < len(masks):
            raise NotFound("That mask has been restored already.")
        mask = masks.pop(number)
        content = folder.case.but(**{mask.field: masking.unmasked(getattr(folder.case, mask.field), mask)})
        source = folder.source._replace(masks=masks)
        self._editing.save(
            case_id,
            version,
            content,
            folder.notes,
            folder.case.status,
            author,
            f"unmasked ({mask.kind})",
            source,
        )

    def choose_replies(self, case_id: int, numbers: Sequence[int], version: int, author: str = "") -> None:
        """Makes the answer of other public messages of the original thread, masked as an import would."""
        folder = self._editing.folder(case_id)
        thread = [
            m._replace(chosen=at in numbers and not m.private) for at, m in enumerate(folder.source.thread)
        ]
        answer = "\n\n".join(
            threads.words_of(thread, at) for at, message in enumerate(thread) if message.chosen
        )
        if not answer:
            raise InvalidInput("Choose at least one public reply that has text.")
        opening = Content(title=folder.case.title, question=threads.words_of(thread, 0), answer=answer)
        names = [*folder.source.names, *threads.requester_names(folder.case.title, thread)]
        safe, masks = masking.masked(
            opening, names, self._base.settings.team, threads.notes_before_the_answer(thread)
        )
        kept = [mask for mask in folder.source.masks if mask.field != "answer"]
        source = folder.source._replace(
            thread=thread, masks=kept + [mask for mask in masks if mask.field == "answer"]
        )
        content = folder.case.but(answer=safe.answer)
        self._editing.save(
            case_id, version, content, folder.notes, folder.case.status, author, "given another reply", source
        )

    def awaiting_a_look(self, ids: Sequence[int]) -> set[int]:
        """Those that an import held back, and that must therefore not be published unseen."""
        with self._database.read() as connection:
            return sources.held(connection).intersection(ids)
