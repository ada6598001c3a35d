"""The index that several machines share. PostgreSQL supplies the candidates; scoring stays the same code."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from helpdesk.algorithms import mixture
from helpdesk.algorithms.arrays import Floats, Integers, byte_scale, unit
from helpdesk.fields import Audience
from helpdesk.index.interface import NEAREST_SECTIONS, NEAREST_WORDINGS, Candidates, Sections, Statistics
from helpdesk.index.wordings import as_wordings
from helpdesk.store import changes, features, wordings
from helpdesk.store.database import Connection, Database
from helpdesk.store.search import QueryTerm, SearchTables
from helpdesk.text.analysis import fingerprint
from helpdesk.text.counts import QUESTION_WEIGHT, TITLE_WEIGHT
from helpdesk.text.models import Models

_STEP = 2_000  # rows of the change log in one transaction
_WAIT_FOR = 600  # a question waits while this many are taken in, but not for a bulk change
_READ = 2_500  # cases that the full-text index may hand over for ordering
_ORDERING_TERMS = 16  # each is tested on every case that is read
_SPARE = 2  # the database orders roughly, so it hands over this many times the cases that are wanted
_ALL_OF = (2, 4)  # cases with all of this many best terms are read too, however common those are
_READ_WITH_ALL = 500


class PostgresIndex:
    def __init__(self, database: Database, models: Models, audience: Audience) -> None:
        self._database, self._models, self._audience = database, models, audience

    @property
    def _model(self) -> str:
        return fingerprint(self._models)

    @property
    def _dimensions(self) -> int:
        return self._models.encoder.dimensions

    @cached_property
    def _tables(self) -> SearchTables:
        tables = SearchTables(self._model, self._dimensions, self._audience)
        with self._database.transaction() as connection:
            if not tables.exist(connection):
                tables.lock(connection)
                if not tables.exist(connection):  # another process may have been first
                    tables.create(connection)
        return tables

    def catch_up(self) -> int:
        """Behind a bulk change, it leaves the work to `catch_up_fully`. No withdrawn case shows meanwhile either."""
        latest, behind = self._read_totals()
        if 0 < behind <= _WAIT_FOR:
            self._step()
            self._read_totals()
        return latest

    def is_behind(self) -> bool:
        return self._read_totals()[1] > 0

    def catch_up_fully(self) -> None:
        while self.is_behind():
            self._step()

    def rebuild(self) -> None:
        with self._database.transaction() as connection:
            self._tables.lock(connection)
            self._tables.empty(connection)
        self.catch_up_fully()

    def forget_removed(self) -> None:
        self.catch_up_fully()
        with self._database.transaction() as connection:
            self._tables.lock(connection)
            self._tables.reset_other_models(connection)

    def statistics(self) -> Statistics:
        return self._statistics

    def frequencies(self, terms: Sequence[str]) -> Integers:
        with self._database.read() as connection:
            found = self._tables.frequencies(connection, terms)
        return np.array([found.get(term, 0) for term in terms], dtype=np.int64)

    def terms_starting_with(self, letter: str) -> Sequence[str]:
        with self._database.read() as connection:
            return self._tables.terms_starting_with(connection, letter)

    def candidates(
        self, terms: Sequence[str], weights: Floats, vector: Floats | None, size: int, among: Integers | None
    ) -> Candidates:
        allowed = None if among is None else among.tolist()
        statistics, frequencies = self._statistics, self.frequencies(terms)
        general = statistics.general(terms, frequencies)
        query = statistics.as_query(vector)
        with self._database.read() as connection:
            ids = self._by_words(connection, terms, weights, frequencies, general, _SPARE * size, allowed)
            nearest, by_section = as_wordings([], self._dimensions), []
            if query is not None:
                ids += self._tables.by_vector(connection, "cases", query, size, allowed)
                by_section = self._tables.by_vector(connection, "sections", query, NEAREST_SECTIONS, allowed)
                nearest = as_wordings(
                    self._tables.nearest_wordings(connection, query, NEAREST_WORDINGS), self._dimensions
                ).within(among)
            rows = self._tables.entries(connection, ids + by_section + nearest.case_ids.tolist())

        found = np.array([entry.case_id for entry, _ in rows], dtype=np.int64)
        bags = (dict(zip(entry.terms.split(), entry.counts, strict=True)) for entry, _ in rows)
        counts = np.array([[bag.get(term, 0) for term in terms] for bag in bags], dtype=np.int64).reshape(
            len(rows), len(terms)
        )
        lengths = np.array([sum(entry.counts) for entry, _ in rows], dtype=float)
        blank = bytes(self._dimensions)
        vectors = np.frombuffer(b"".join(entry.vector or blank for entry, _ in rows), dtype=np.int8).reshape(
            -1, self._dimensions
        )
        every = Candidates(
            found,
            unit(vectors.astype(np.float32)),
            Sections.decoded([entry.sections for entry, _ in rows], self._dimensions),
            counts,
            lengths,
            np.array([count for _, count in rows], dtype=np.int64),
            nearest.within(found),
            statistics,
        )
        # The database ordered roughly. Of what it found, keep those that the in-memory index would.
        return every.best(weights, general, query, size)

    def _by_words(
        self,
        connection: Connection,
        terms: Sequence[str],
        weights: Floats,
        frequencies: Integers,
        general: Floats,
        limit: int,
        among: list[int] | None,
    ) -> list[int]:
        """Ordering every case that holds a common word is too slow, so only the rarer words pick cases."""
        mean_length = self._statistics.mean_length
        evidence = weights[:, None] * mixture.term_evidence(
            np.array([QUESTION_WEIGHT, TITLE_WEIGHT + QUESTION_WEIGHT]), general[:, None], mean_length
        )
        best = [at for at in np.argsort(-evidence[:, 0], kind="stable").tolist() if frequencies[at]][
            :_ORDERING_TERMS
        ]
        if not best:
            return []
        best_terms = [terms[at] for at in best]
        rare = max(1, int(np.searchsorted(np.cumsum(frequencies[best]), _READ)))
        filters = [("|", best_terms[:rare], _READ)]
        if rare < len(best):
            filters += [
                ("&", best_terms[:count], _READ_WITH_ALL)
                for count in sorted({min(len(best), most) for most in _ALL_OF})
            ]
        wanted = [QueryTerm(terms[at], *evidence[at].tolist()) for at in best]
        return self._tables.by_words(
            connection, filters, wanted, mixture.SMOOTHING * mean_length, limit, among
        )

    def _read_totals(self) -> tuple[int, int]:
        """The log's latest position, and how far behind it the tables are."""
        with self._database.read() as connection:
            latest, totals = changes.latest(connection), self._tables.totals(connection)
        vector_sum = np.frombuffer(totals.vector_sum, dtype=np.int64) / byte_scale(self._dimensions)
        self._statistics = Statistics(totals.cases, totals.postings, totals.length, vector_sum)
        return latest, latest - totals.position

    def _step(self) -> None:
        with self._database.transaction() as connection:
            self._tables.lock(connection)
            latest, position = changes.latest(connection), self._tables.totals(connection).position
            if position < latest:
                until = min(latest, position + _STEP)
                ids = changes.since(connection, position, until)
                entries = [
                    entry
                    for batch in features.indexed(connection, self._model, self._audience, ids)
                    for entry in batch
                ]
                self._tables.replace(
                    connection,
                    ids,
                    entries,
                    wordings.indexed(connection, self._model, self._audience, ids),
                    until,
                )
                if until == latest:
                    self._tables.ensure_indexes(connection)
