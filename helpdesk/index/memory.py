"""The index of one process. It is loaded from the store, and then follows its change log."""

import threading
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpdesk.algorithms import mixture
from helpdesk.algorithms.arrays import Floats, Integers, byte_scale, dot_products, largest, unit
from helpdesk.fields import Audience
from helpdesk.index import snapshot
from helpdesk.index.interface import NEAREST_SECTIONS, Candidates, Sections, Statistics
from helpdesk.index.vectors import GrowingVectors
from helpdesk.index.wordings import WordingIndex
from helpdesk.store import changes, features, metadata, wordings
from helpdesk.store.database import Connection, Database
from helpdesk.text.analysis import fingerprint
from helpdesk.text.models import Models

_ROW = np.dtype([("id", np.int64), ("length", np.int64), ("size", np.int64)])
_MANY = 5_000  # cases that are worth a snapshot, and changes that make one too old
_EVERY_COUNT = np.arange(256)


class MemoryIndex:
    """A changed case gets a new row and its old one is marked dead. Statistics count live rows only."""

    _rows: NDArray[Any]
    _section_owners: Integers

    def __init__(self, database: Database, home: Path, models: Models, audience: Audience) -> None:
        self._database, self._models, self._audience = database, models, audience
        self._snapshot = snapshot.path(home, audience)
        self._lock = threading.Lock()
        self._position = -1  # in the change log; until it is known, nothing is loaded

    @property
    def _model(self) -> str:
        return fingerprint(self._models)

    @property
    def _dimensions(self) -> int:
        return self._models.encoder.dimensions

    def catch_up(self) -> int:
        with self._database.read() as connection:
            if (latest := changes.latest(connection)) == self._position:
                return latest
            with self._lock:
                latest, position, self._position = changes.latest(connection), self._position, -1
                if position < 0:
                    position = self._restore(connection)
                changed = changes.since(connection, position, latest) if 0 <= position <= latest else None
                if changed is None or len(changed) > _MANY or len(self._dead) > len(self._rows) // 2 + _MANY:
                    self._load(connection, latest)
                else:
                    self._remove(changed)
                    self._add(features.indexed(connection, self._model, self._audience, changed))
                    self._wordings.update(
                        changed, wordings.indexed(connection, self._model, self._audience, changed)
                    )
                self._position = latest  # only now: after a failure above, the next call starts afresh
                return latest

    def is_behind(self) -> bool:
        return False

    def catch_up_fully(self) -> None:
        """`catch_up` leaves nothing."""

    def rebuild(self) -> None:
        with self._lock:
            snapshot.discard(self._snapshot)
            self._position = -1

    def forget_removed(self) -> None:
        snapshot.discard(self._snapshot)

    def statistics(self) -> Statistics:
        return self._statistics

    def frequencies(self, terms: Sequence[str]) -> Integers:
        with self._lock:
            known = self._postings.columns
            return np.array([self._frequency(term) if term in known else 0 for term in terms], dtype=np.int64)

    def terms_starting_with(self, letter: str) -> Sequence[str]:
        with self._lock:
            return self._postings.terms_starting_with(letter)

    def candidates(
        self, terms: Sequence[str], weights: Floats, vector: Floats | None, size: int, among: Integers | None
    ) -> Candidates:
        general = self._statistics.general(terms, self.frequencies(terms))
        with self._lock:
            allowed = self._alive if among is None else self._alive & np.isin(self._ids, among)
            postings = [self._postings.of(term) for term in terms]
            rows = self._by_words(postings, weights, general, size, allowed)
            nearest = self._wordings.nearest(None)
            if (query := self._statistics.as_query(vector)) is not None and len(self._rows):
                nearest = self._wordings.nearest(query).within(among)
                rows = np.unique(
                    np.r_[rows, self._by_vector(query, size, allowed), self._rows_of(nearest.case_ids)]
                )
            rows = rows[np.argsort(self._ids[rows])].astype(np.int32)
            counts = np.zeros((len(rows), len(terms)), dtype=np.int64)
            for column, (holders, held) in enumerate(postings):
                if len(holders):
                    at = np.minimum(holders.searchsorted(rows), len(holders) - 1)
                    counts[:, column] = held[at] * (holders[at] == rows)
            vectors = unit(self._vectors.rows[rows].astype(np.float32))
            sections = Sections(self._section_owners, self._sections.rows).of(rows)
            ids, lengths = self._ids[rows], self._rows["length"][rows]
            return Candidates(
                ids,
                vectors,
                sections,
                counts,
                lengths,
                self._wordings.confirmations(ids),
                nearest,
                self._statistics,
            )

    def _frequency(self, term: str) -> int:
        if term not in self._frequencies:
            self._frequencies[term] = int(np.count_nonzero(self._alive.take(self._postings.of(term)[0])))
        return self._frequencies[term]

    def _by_words(
        self,
        postings: list[tuple[Integers, Integers]],
        weights: Floats,
        general: Floats,
        size: int,
        allowed: NDArray[np.bool_],
    ) -> Integers:
        evidence = mixture.term_evidence(_EVERY_COUNT, general[:, None], self._statistics.mean_length)
        scores = np.zeros(len(self._rows), dtype=np.float32)
        for (rows, counts), worth in zip(
            postings, (weights[:, None] * evidence).astype(np.float32), strict=True
        ):
            np.add.at(scores, rows, worth.take(counts))
        matched = np.flatnonzero((scores > 0) & allowed)
        return matched[largest(scores[matched] + self._penalties[matched], size, self._ids[matched])]

    def _rows_of(self, ids: Sequence[int] | Integers) -> Integers:
        return np.flatnonzero(np.isin(self._ids, ids) & self._alive) if len(ids) else np.zeros(0, dtype=int)

    def _by_vector(self, query: NDArray[np.int8], size: int, allowed: NDArray[np.bool_]) -> Integers:
        """The nearest cases, and those of the nearest sections."""
        scores = np.where(allowed, dot_products(self._vectors.rows, query), -np.inf)
        owners = self._section_owners
        of_sections = np.where(allowed[owners], dot_products(self._sections.rows, query), -np.inf)
        rows = np.r_[
            largest(scores, size, self._ids),
            owners[largest(of_sections, NEAREST_SECTIONS, self._section_ids)],
        ]
        return rows[allowed[rows]]

    def _load(self, connection: Connection, position: int) -> None:
        self._clear()
        signature = self._signature(connection, position)
        self._add(features.indexed(connection, self._model, self._audience))
        self._wordings.update(None, wordings.indexed(connection, self._model, self._audience, None))
        if len(self._rows) >= _MANY:
            own = {
                "position": np.array(position),
                "seal": np.array(signature),
                "rows": self._rows,
                "vector_sum": self._vector_sum,
                "vectors": self._vectors.rows,
                "sections": self._sections.rows,
                "section_owners": self._section_owners,
            }
            snapshot.save(self._snapshot, own | self._postings.arrays())
            if signature != self._signature(connection, position):  # a case was erased meanwhile
                snapshot.discard(self._snapshot)

    def _restore(self, connection: Connection) -> int:
        """The position of the snapshot that was taken in, or -1."""
        arrays = snapshot.load(self._snapshot)
        if "seal" not in arrays or str(arrays["seal"]) != self._signature(
            connection, int(arrays["position"])
        ):
            return -1
        self._clear()
        self._rows, self._vector_sum, self._section_owners = (
            arrays["rows"],
            arrays["vector_sum"],
            arrays["section_owners"],
        )
        self._vectors, self._sections = GrowingVectors(arrays["vectors"]), GrowingVectors(arrays["sections"])
        self._alive = np.ones(len(self._rows), dtype=bool)
        self._postings.restore(arrays, len(self._rows))
        self._wordings.update(None, wordings.indexed(connection, self._model, self._audience, None))
        self._add([])
        return int(arrays["position"])

    def _signature(self, connection: Connection, position: int) -> str:
        return f"{metadata.get(connection, metadata.EPOCH)} {self._model} {changes.case_at(connection, position)}"

    def _clear(self) -> None:
        from helpdesk.index.postings import (
            Postings,  # SciPy is slow to import, and most commands need no index
        )

        self._postings = Postings()
        self._wordings = WordingIndex(self._dimensions)
        self._rows = np.zeros(0, dtype=_ROW)
        self._alive = np.zeros(0, dtype=bool)
        self._vectors = GrowingVectors(np.zeros((0, self._dimensions), dtype=np.int8))
        self._sections = GrowingVectors(np.zeros((0, self._dimensions), dtype=np.int8))
        self._section_owners = np.zeros(0, dtype=np.int64)
        self._vector_sum = np.zeros(self._dimensions, dtype=np.int64)
        self._add([])

    def _remove(self, ids: Sequence[int]) -> None:
        rows = self._rows_of(ids)
        self._alive[rows] = False
        self._vector_sum -= self._vectors.rows[rows].sum(axis=0)

    def _add(self, batches: Iterable[list[features.Entry]]) -> None:
        for entries in filter(None, batches):
            self._append(entries)
        self._postings.commit()
        self._frequencies: dict[str, int] = {}
        self._ids, self._dead = self._rows["id"].copy(), np.flatnonzero(~self._alive)
        self._section_ids = self._ids[self._section_owners]
        self._statistics = Statistics(
            cases=int(self._alive.sum()),
            postings=int(self._rows["size"] @ self._alive),
            total_length=int(self._rows["length"] @ self._alive),
            vector_sum=self._vector_sum / byte_scale(self._dimensions),
        )
        penalties = mixture.length_penalty(self._rows["length"], self._statistics.mean_length)
        self._penalties = penalties.astype(np.float32)

    def _append(self, entries: list[features.Entry]) -> None:
        ids, terms, count_bytes, vector_bytes, section_bytes = zip(*entries, strict=True)
        counts = np.frombuffer(b"".join(count_bytes), dtype=np.uint8)
        added = np.zeros(len(entries), dtype=_ROW)
        added["id"], added["size"] = ids, list(map(len, count_bytes))
        added["length"] = np.add.reduceat(counts, np.cumsum(added["size"]) - added["size"], dtype=np.int64)
        self._postings.append("".join(terms).split(), counts, added["size"])

        blank = bytes(self._dimensions)
        vectors = np.frombuffer(b"".join(vector or blank for vector in vector_bytes), dtype=np.int8)
        self._vectors.append(vectors.reshape(len(entries), -1))
        self._vector_sum += vectors.reshape(len(entries), -1).sum(axis=0, dtype=np.int32)
        sections = Sections.decoded(section_bytes, self._dimensions)
        self._sections.append(sections.vectors)
        self._section_owners = np.append(self._section_owners, len(self._rows) + sections.owners)
        self._rows = np.append(self._rows, added)
        self._alive = np.append(self._alive, np.ones(len(entries), dtype=bool))
