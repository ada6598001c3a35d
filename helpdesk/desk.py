"""`Helpdesk`, the entry point to one case base. It only delegates."""

import dataclasses
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Self

from helpdesk import indexing, scratch
from helpdesk.accounts.integrations import Integrations
from helpdesk.accounts.users import Accounts
from helpdesk.answers import Answer, Explanation, Hit
from helpdesk.casebook.bulk import BulkActions
from helpdesk.casebook.common_fixes import CommonFixes
from helpdesk.casebook.duplicates import Duplicates
from helpdesk.casebook.editing import Editing
from helpdesk.casebook.images import Images
from helpdesk.casebook.outdated import Outdated
from helpdesk.casebook.replacing import Replacing
from helpdesk.casebook.replies import Replies
from helpdesk.casebook.review import Review
from helpdesk.casebook.synonyms import SynonymSets
from helpdesk.cases import LIVE, Case, Scope, Status
from helpdesk.context import Context
from helpdesk.feedback.confirmations import Confirmations
from helpdesk.feedback.handoff import Outbox
from helpdesk.feedback.insights import Insights
from helpdesk.feedback.pins import Pins
from helpdesk.feedback.question_log import QuestionLog
from helpdesk.fields import Audience
from helpdesk.progress import Progress, no_progress
from helpdesk.search import comparison, explanation, pipeline, related, replay
from helpdesk.search.browsing import Browsing
from helpdesk.search.methods import COMPARED_WITH_BASELINE, DEFAULT, Method, named
from helpdesk.settings import Settings
from helpdesk.site import Site
from helpdesk.store import cases as stored
from helpdesk.store.counters import Counters
from helpdesk.store.stash import Stash
from helpdesk.text.cleaning import clean
from helpdesk.transfer import backlog, backup, export
from helpdesk.transfer.importing import ImportOptions
from helpdesk.transfer.jobs import ImportJobs
from helpdesk.transfer.readers.records import Row
from helpdesk.transfer.report import ImportReport

TIDY_SECONDS = 60
AnyPath = str | os.PathLike[str]


class Helpdesk:
    """The case base in the folder `home`, which is migrated on opening, and made unless `create` is false.

    One object may serve many threads, and many processes may open one home.
    """

    def __init__(
        self, home: AnyPath | None = None, settings: Settings | None = None, create: bool = True
    ) -> None:
        settings = settings or Settings.from_environment()
        self.settings = settings if home is None else dataclasses.replace(settings, home=Path(home))
        self.home = self.settings.home
        self._context = Context(self.settings, create)
        self.accounts = Accounts(self._context)
        self.integrations = Integrations(self._context)
        self.counters = Counters(self._context.database)
        self.stash = Stash(self._context.database)
        self.imports = ImportJobs(self._context)
        self.site = Site(self._context)
        self.outbox = Outbox(self._context, self.site)
        self.browsing = Browsing(self._context)
        self.images = Images(self._context)
        self.feedback = QuestionLog(self._context, self.outbox)
        self.editing = Editing(self._context, before_erasing=self.feedback.flush)
        self.bulk = BulkActions(self._context)
        self.review = Review(self._context, self.editing)
        self.replacing = Replacing(self._context)
        self.common_fixes = CommonFixes(self._context, self.editing, self.replacing)
        self.outdated = Outdated(self._context)
        self.replies = Replies(self._context, self.site)
        self.duplicates = Duplicates(self._context)
        self.synonyms = SynonymSets(self._context)
        self.confirmations = Confirmations(self._context)
        self.pins = Pins(self._context)
        self.insights = Insights(self._context, self.feedback)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.imports.close()
        self.feedback.close()
        self._context.close()

    def import_file(
        self,
        path: AnyPath,
        publish: bool = False,
        *,
        dry_run: bool = False,
        mapping: Mapping[str, str] | None = None,
        day_first: bool | None = None,
        site: str = "",
        accept: Iterable[str] = (),
        reviewed: bool = False,
        source: str = "",
        sheet: str = "",
        header_row: int | None = None,
        audience: str = Audience.EVERYONE,
        progress: Progress = no_progress,
    ) -> ImportReport:
        """Adds or updates the cases of a file or folder, and returns when every method can find them."""
        options = ImportOptions(
            publish,
            dict(mapping or {}),
            day_first,
            site,
            list(accept),
            reviewed,
            source,
            sheet,
            header_row,
            Audience.named(audience),
        )
        return self.imports.run(Path(path), options, progress, dry_run)

    def export(self, path: AnyPath) -> int:
        """Writes the cases as .jsonl, .csv or .xlsx, and returns their number."""
        return export.export(self._context, Path(path))

    def cases(self, status: str | None = None) -> list[Case]:
        """The drafts and the published and archived cases, or those of one status."""
        with self._context.database.read() as connection:
            return list(stored.each(connection, [Status(status)] if status else LIVE))

    def counts(self) -> dict[Status, int]:
        with self._context.database.read() as connection:
            return stored.counts(connection)

    def count_shown(self, audience: str = Audience.EVERYONE) -> int:
        with self._context.database.read() as connection:
            return stored.count_shown(connection, Audience.named(audience))

    def shown_case(self, case_id: int, audience: str = Audience.EVERYONE) -> Case:
        """The case, or the one that took its place, if this audience may see it."""
        with self._context.database.read() as connection:
            return stored.one_shown(connection, case_id, Audience.named(audience))

    def related(self, case: Case) -> list[Case]:
        return related.related(self._context, case)

    def rank(
        self,
        text: str,
        method: str | Method = DEFAULT.name,
        limit: int = 10,
        *,
        category: str = "",
        tag: str = "",
        audience: str = Audience.EVERYONE,
    ) -> list[Hit]:
        """The best published cases, with no cut-off for relevance."""
        return pipeline.rank(self._context, text, named(method), limit, _scope(category, tag, audience))

    def ask(
        self,
        text: str,
        method: str | Method = DEFAULT.name,
        *,
        category: str = "",
        tag: str = "",
        audience: str = Audience.EVERYONE,
    ) -> Answer:
        """Things to try, likeliest first. `groups` is empty when nothing matches.

        With `audience="agents"`, it also finds the cases that are for agents only.
        """
        return pipeline.ask(self._context, text, named(method), _scope(category, tag, audience)).answer

    def confirm(self, text: str, case_id: int, author: str = "") -> int:
        """Teaches the ranker that this case solved this question. `confirmations.undo` takes the returned id."""
        return self.confirmations.confirm(text, case_id, author)

    def explain(
        self,
        text: str,
        method: str | Method = DEFAULT.name,
        *,
        category: str = "",
        tag: str = "",
        audience: str = Audience.EVERYONE,
    ) -> tuple[Answer, Explanation]:
        trace = pipeline.ask(
            self._context, text, named(method, COMPARED_WITH_BASELINE), _scope(category, tag, audience)
        )
        return trace.answer, explanation.explain(trace)

    def compare(self, text: str, method: str | Method = DEFAULT.name) -> comparison.Comparison:
        return comparison.compare(self._context, text, named(method, COMPARED_WITH_BASELINE))

    def ask_all(
        self,
        tickets: list[Row],
        method: str | Method = DEFAULT.name,
        *,
        category: str = "",
        tag: str = "",
        audience: str = Audience.EVERYONE,
    ) -> Iterator[backlog.Answered]:
        return backlog.answered(self._context, tickets, named(method), _scope(category, tag, audience))

    def replay(self, case: Case, method: str | Method = DEFAULT.name) -> dict[Case, bool]:
        """Asks a case's question of the older cases. For each of the first cards: does it resemble the case's own reply?"""
        return replay.resembling(self._context, case, named(method))

    def warm_up(self) -> None:
        """Loads the models and the index, or raises."""
        self.rank("Is everything loaded?", audience=Audience.AGENTS)
        self._context.models.prepare_for_other_languages()

    def reindex(self, progress: Progress = no_progress) -> None:
        indexing.reindex(self._context, progress)

    def tidy(self) -> None:
        """Removes what has expired, and what stopped processes left behind. `serve` and `worker` do it regularly."""
        self.feedback.expire()
        self.stash.expire()
        self.images.remove_abandoned()
        self.imports.remove_abandoned()
        scratch.remove_abandoned()
        self._context.database.scrub()

    def back_up(self, path: AnyPath) -> None:
        self.feedback.expire()
        backup.back_up(self._context, Path(path))

    def move_here_from_sqlite(self) -> None:
        backup.move_from_sqlite(self._context)

    def restore(self, path: AnyPath, replace: bool = False) -> Path | None:
        """A base in use is only replaced when asked. It is then saved first, and its new path returned."""
        return backup.restore(self._context, Path(path), replace)


def _scope(category: str, tag: str, audience: str) -> Scope:
    return Scope(clean(category), clean(tag), audience=Audience.named(audience))
