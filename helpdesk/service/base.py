"""What every use case works on: the database, the models and the indexes of one home folder."""

from __future__ import annotations

import secrets
import threading
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from helpdesk.errors import StorageError
from helpdesk.index import snapshot
from helpdesk.index.keyword_process import KeywordProcess
from helpdesk.ranking.synonyms import Synonyms
from helpdesk.settings import Settings
from helpdesk.store import facts, synonyms
from helpdesk.store.database import Database
from helpdesk.text.analysis import fingerprint
from helpdesk.text.models import Models

if TYPE_CHECKING:
    from helpdesk.index.keyword import KeywordIndex
    from helpdesk.index.pool import Index
    from helpdesk.index.postgres import PostgresIndex


class Base:
    def __init__(self, home: Path, settings: Settings) -> None:
        self.home, self.settings = home, settings
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(f"The home folder {home} cannot be created: {error.strerror}.") from error
        self.database = Database(home, settings.database_url)
        facts.random_once(self.database, facts.EPOCH)
        self.models = Models(settings)
        self.keyword_process = KeywordProcess(home, settings)
        self._opening = threading.Lock()
        self._index: Index | None = None
        self.synonyms, self.position = Synonyms([]), -1  # in the change log

    @cached_property
    def model(self) -> str:
        return fingerprint(self.models)

    def index(self) -> Index:
        """The index. It and `synonyms` are then up to date with every committed change."""
        with self._opening:
            self._index = self._index or self.shared_index
            if self._index is None:
                from helpdesk.index.memory import MemoryIndex

                self._index = MemoryIndex(
                    self.database, self.home, self.model, self.models.encoder.dimensions
                )
        position = self._index.catch_up()
        if position != self.position:  # a change of synonyms is logged like any other
            with self.database.read() as connection:
                self.synonyms = Synonyms(list(synonyms.every(connection).values()))
            self.position = position
        return self._index

    @cached_property
    def shared_index(self) -> PostgresIndex | None:
        if not self.database.is_shared:
            return None
        from helpdesk.index.postgres import PostgresIndex

        return PostgresIndex(self.database, self.model, self.models.encoder.dimensions)

    def settle(self) -> None:
        """After a bulk change, brings a shared index up to date, so that no customer's question has to."""
        if self.shared_index:
            self.shared_index.settle()

    @cached_property
    def keywords(self) -> KeywordIndex:
        from helpdesk.index.keyword import KeywordIndex

        return KeywordIndex(self.database, self.home)

    def discard_index_files(self) -> None:
        """They keep the words of removed cases. Other machines drop theirs when they next use them."""
        with self.database.write() as connection:
            facts.put(connection, facts.EPOCH, secrets.token_hex(32))
        snapshot.discard(self.home)
        self.keywords.discard()

    def close(self) -> None:
        self.keyword_process.close()
        if "keywords" in vars(self):
            self.keywords.close()
        self.database.close()
