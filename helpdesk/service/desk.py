"""`Helpdesk`, the door to one case base. It only delegates."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Self

from helpdesk.answers import Answer, Explanation, Hit
from helpdesk.cases import Case, Status
from helpdesk.importers.records import Row
from helpdesk.ranking.request import checked_question
from helpdesk.reports import ImportReport
from helpdesk.service import (
    analysing,
    asking,
    backlog,
    backups,
    explaining,
    exporting,
    keyword_search,
    reading,
)
from helpdesk.service.accounts import Accounts
from helpdesk.service.analysing import Progress, unobserved
from helpdesk.service.base import Base
from helpdesk.service.editing import Editing
from helpdesk.service.feedback import Feedback
from helpdesk.service.importing import Options
from helpdesk.service.imports import Imports
from helpdesk.service.insights import Insights
from helpdesk.service.integrations import Integrations
from helpdesk.service.learning import Learning
from helpdesk.service.tidying import Tidying
from helpdesk.service.vetting import Vetting
from helpdesk.settings import Settings
from helpdesk.store import cases as stored
from helpdesk.store.counters import Counters

AnyPath = str | os.PathLike[str]


class Helpdesk:
    """The case base in the folder `home`, which is created and migrated on opening.

    One object may serve many threads, and many processes may open one home.
    """

    def __init__(self, home: AnyPath | None = None, settings: Settings | None = None) -> None:
        self.settings = settings or Settings.from_environment()
        self.home = Path(home).expanduser() if home is not None else self.settings.home
        self._base = Base(self.home, self.settings)
        self.accounts = Accounts(self._base)
        self.integrations = Integrations(self._base)
        self.counters = Counters(self._base.database)
        self.imports = Imports(self._base)
        self.editing = Editing(self._base)
        self.vetting = Vetting(self._base, self.editing)
        self.tidying = Tidying(self._base)
        self.learning = Learning(self._base)
        self.feedback = Feedback(self._base)
        self.insights = Insights(self._base, self.feedback)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.imports.close()
        self.feedback.close()
        self._base.close()

    def import_file(
        self,
        path: AnyPath,
        publish: bool = False,
        *,
        dry_run: bool = False,
        mapping: Mapping[str, str] | None = None,
        day_first: bool | None = None,
        site: str = "",
        progress: Progress = unobserved,
    ) -> ImportReport:
        """Adds or updates the cases of a file or folder, and returns when every method can find them."""
        options = Options(publish, dict(mapping or {}), day_first, site)
        return self.imports.run(Path(path), options, progress, dry_run)

    def export(self, path: AnyPath) -> int:
        """Writes the cases as .jsonl, .csv or .xlsx, and returns their number."""
        return exporting.export(self._base, Path(path))

    def cases(self, status: str | None = None) -> list[Case]:
        """The drafts and the published and archived cases, or those of one status."""
        with self._base.database.read() as connection:
            return list(stored.each(connection, [Status(status)] if status else stored.LIVE))

    def counts(self) -> dict[Status, int]:
        with self._base.database.read() as connection:
            return stored.counts(connection)

    def published_case(self, case_id: int) -> Case:
        return reading.published_case(self._base, case_id)

    def related(self, case: Case) -> list[Case]:
        return reading.related(self._base, case)

    def rank(self, text: str, method: str = "semantic", limit: int = 10) -> list[Hit]:
        """The best published cases, with no cut-off for relevance."""
        return asking.rank(self._base, text, method, limit)

    def ask(self, text: str, method: str = "semantic") -> Answer:
        """The relevant cases, grouped and summarized. `groups` is empty when nothing matches."""
        return asking.ask(self._base, text, method)

    def confirm(self, text: str, case_id: int, author: str = "") -> int:
        """Teaches the ranker that this case solved this question. `learning.undo` takes the returned id."""
        return self.learning.confirm(text, case_id, author)

    def explain(self, text: str, method: str = "semantic") -> tuple[Answer, Explanation]:
        return explaining.explain(self._base, text, method)

    def compare(self, text: str, method: str = "semantic") -> explaining.Comparison:
        return explaining.compare(self._base, text, method)

    def ask_keywords_in_time(self, text: str) -> Answer:
        """The method `keyword` for a server: in another process, and with a time limit."""
        question = checked_question(text)
        return keyword_search.as_answer(question, keyword_search.rank_in_time(self._base, question)[0])

    def ask_all(self, tickets: list[Row], method: str = "semantic") -> Iterator[backlog.Answered]:
        return backlog.answered(self._base, tickets, method)

    def warm_up(self) -> None:
        """Loads the models and the index, or raises."""
        self.rank("Is everything loaded?")

    def reindex(self, progress: Progress = unobserved) -> None:
        analysing.reindex(self._base, progress)

    def back_up(self, path: AnyPath) -> None:
        backups.back_up(self._base, Path(path))

    def move_here_from_sqlite(self) -> None:
        backups.move_from_sqlite(self._base)

    def restore(self, path: AnyPath, replace: bool = False) -> Path | None:
        """A base in use is only replaced when asked. It is then saved first, and its new path returned."""
        return backups.restore(self._base, Path(path), replace)
