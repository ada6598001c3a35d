"""What the cases of Helpdesk's own export bring along: their questions, and their links to each other."""

import re
from collections import defaultdict
from functools import partial

from helpdesk.imported import ExportExtras
from helpdesk.store import cases, replacements, wordings
from helpdesk.store.database import Connection
from helpdesk.store.wordings import Kind

_TO_A_CASE = re.compile(r"\]\(/cases/(\d{1,18})")


class MovedCases:
    """A link names a number of the old base, whose case may come later in the file. So links are made last."""

    def __init__(self) -> None:
        self._ids: dict[int | None, int] = {}  # by old number
        self._added: list[int] = []
        self._replaced: dict[int, list[int]] = defaultdict(list)  # by the old number of their replacement
        self._covered: dict[int, list[int]] = defaultdict(list)  # likewise

    def add(self, connection: Connection, case_id: int, extras: ExportExtras) -> None:
        self.note(case_id, extras, is_new=True)
        for kind, questions in ((Kind.CONFIRMED, extras.confirmations), (Kind.PINNED, extras.pins)):
            for text, author, at in questions:  # their vectors follow with the analysis
                wordings.add(connection, case_id, kind, text, author, "", b"", at)

    def note(self, case_id: int, extras: ExportExtras, is_new: bool) -> None:
        """A case that the base had already keeps its own links."""
        self._ids[extras.number] = case_id
        self._added += [case_id] * is_new
        for links, number in ((self._replaced, extras.replaced_by), (self._covered, extras.covered_by)):
            if number and is_new:
                links[number].append(case_id)

    def link(self, connection: Connection, author: str, import_id: int | None) -> None:
        for number in self._covered.keys() & self._ids.keys():
            replacements.cover(connection, self._ids[number], self._covered[number])
        for number in self._replaced.keys() & self._ids.keys():
            cases.set_replacement(connection, self._replaced[number], self._ids[number], author, import_id)
        if any(old != new for old, new in self._ids.items()):
            self._renumber_links(connection, author, import_id)

    def _renumber_links(self, connection: Connection, author: str, import_id: int | None) -> None:
        """A link to a case that did not come along keeps its words alone."""

        def moved(link: re.Match[str]) -> str:
            new = self._ids.get(int(link[1]))
            return f"](/cases/{new}" if new else "](article:"

        cases.rewrite_answers(connection, self._added, partial(_TO_A_CASE.sub, moved), author, import_id)
