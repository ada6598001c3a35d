"""What every use case works on: the settings, database, models and indexes of one case base."""

from __future__ import annotations

import secrets
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from helpdesk.algorithms.arrays import Integers
from helpdesk.cases import Scope
from helpdesk.errors import StorageError
from helpdesk.fields import Audience
from helpdesk.index.interface import Index
from helpdesk.index.joined import JoinedIndex
from helpdesk.index.keyword_process import KeywordProcess
from helpdesk.index.memory import MemoryIndex
from helpdesk.index.postgres import PostgresIndex
from helpdesk.settings import Settings
from helpdesk.store import metadata
from helpdesk.store.database import Database
from helpdesk.text.analysis import fingerprint
from helpdesk.text.models import Models
from helpdesk.text.synonyms import Synonyms

if TYPE_CHECKING:
    from helpdesk.index.keyword import KeywordIndex


class Curation(NamedTuple):
    """Agents' decisions that every ranking needs."""

    shown_as: dict[int, int]  # for each replaced case, the one that is shown in its place
    approved: frozenset[int]
    pins: dict[int, str]  # the pinned questions, by the ids of their wordings


class Context:
    def __init__(self, settings: Settings, create: bool = True) -> None:
        self.settings, self.home = settings, settings.home
        try:
            if create or settings.database_url:
                self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(f"The home folder {self.home} cannot be created: {error.strerror}.") from error
        self.database = Database(self.home, settings.database_url, create)
        metadata.random_once(self.database, metadata.EPOCH)
        self.models = Models(settings)
        parts: dict[Audience, Index] = {
            audience: PostgresIndex(self.database, self.models, audience)
            if self.database.is_shared
            else MemoryIndex(self.database, self.home, self.models, audience)
            for audience in Audience
        }
        self.index: Index = JoinedIndex(*parts.values())  # of all published cases
        self.index_for = {Audience.EVERYONE: parts[Audience.EVERYONE], Audience.AGENTS: self.index}
        self.keyword_process = KeywordProcess(settings)
        # `indexing` keeps these up to date.
        self.scopes: dict[tuple[int, Scope], Integers] = {}
        self.synonyms = Synonyms([])
        self.curation = Curation({}, frozenset(), {})
        self.position = -1  # in the change log
        self.day = date.min  # on which it last looked for expired cases

    @property
    def model(self) -> str:
        """What stored analyses are tagged with. Reading it loads the encoder."""
        return fingerprint(self.models)

    @cached_property
    def keyword_indexes(self) -> dict[Audience, KeywordIndex]:
        from helpdesk.index.keyword import KeywordIndex

        return {audience: KeywordIndex(self.database, self.home, audience) for audience in Audience}

    def discard_index_files(self) -> None:
        """They keep the words of removed cases. Other machines drop theirs when they next use them."""
        with self.database.write() as connection:
            metadata.put(connection, metadata.EPOCH, secrets.token_hex(32))
        self.index.forget_removed()
        for index in self.keyword_indexes.values():
            index.discard()

    def close(self) -> None:
        self.keyword_process.close()
        for index in vars(self).get("keyword_indexes", {}).values():
            index.close()
        self.database.close()
