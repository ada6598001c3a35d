"""PostgreSQL's search tables: full text and HNSW over the cases of one audience.

They are derived and disposable, so they are made here and not by a migration. Each model has its own
set, named after its fingerprint, which keeps the vectors of two models apart.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import CursorResult, text

from helpdesk.fields import Audience
from helpdesk.store.database import Connection
from helpdesk.store.features import Entry
from helpdesk.store.wordings import Indexed
from helpdesk.text.counts import TITLE_WEIGHT

_LOCK = 0x48445F49  # any number other than the writers'
_TABLES = """
CREATE EXTENSION IF NOT EXISTS vector;
CREATE TABLE {t}_cases (case_id integer PRIMARY KEY, length integer, lexemes tsvector, embedding halfvec({d}));
ALTER TABLE {t}_cases ALTER lexemes SET STORAGE MAIN;
CREATE TABLE {t}_entries (case_id integer PRIMARY KEY, terms text, counts bytea, vector bytea, sections bytea);
CREATE TABLE {t}_sections (case_id integer, embedding halfvec({d}));
CREATE INDEX ON {t}_sections (case_id);
CREATE TABLE {t}_wordings (case_id integer, confirmed boolean, vector bytea, id integer, embedding halfvec({d}));
CREATE INDEX ON {t}_wordings (case_id);
CREATE TABLE {t}_terms (term text COLLATE "C" PRIMARY KEY, cases integer);
CREATE TABLE {t}_totals (position integer, cases bigint, postings bigint, length bigint, vector_sum bytea);
INSERT INTO {t}_totals VALUES (0, 0, 0, 0, decode(repeat('00', 8 * {d}), 'hex'))
"""
_INDEXES = """
SET LOCAL maintenance_work_mem = '512MB';
SET LOCAL max_parallel_maintenance_workers = 0;
CREATE INDEX {t}_by_words ON {t}_cases USING gin (lexemes) WITH (fastupdate = off);
CREATE INDEX ON {t}_cases USING hnsw (embedding halfvec_ip_ops);
CREATE INDEX ON {t}_sections USING hnsw (embedding halfvec_ip_ops);
CREATE INDEX ON {t}_wordings USING hnsw (embedding halfvec_ip_ops);
ANALYZE {t}_cases, {t}_entries, {t}_terms
"""
# HNSW's, for each result wanted, and pgvector's limit; wider misses less, slowly.
_SEARCH_WIDTH, _WIDEST = 3, 1_000
# A tsvector holds a megabyte, so a huge log loses its rarest terms.
_LEXEME_BYTES, _LEXEME_OVERHEAD = 1_000_000, 10


class Totals(NamedTuple):
    position: int  # in the change log
    cases: int
    postings: int
    length: int
    vector_sum: bytes


class QueryTerm(NamedTuple):
    """A term of the question, with the evidence that it gives in a case's body and in its title."""

    term: str
    in_body: float
    in_title: float


class SearchTables:
    def __init__(self, model: str, dimensions: int, audience: Audience) -> None:
        self._prefix = "search_" if audience is Audience.EVERYONE else f"{audience}_search_"
        self._name, self._dimensions = self._prefix + re.sub(r"\W", "_", model), dimensions

    def lock(self, connection: Connection) -> None:
        """Until the transaction ends, no other process updates these tables. Writers of cases go on."""
        self._run(connection, f"SELECT pg_advisory_xact_lock({_LOCK})")

    def exist(self, connection: Connection, part: str = "totals") -> bool:
        sql = "SELECT 1 FROM pg_class WHERE relname = :name AND pg_table_is_visible(oid)"
        return self._run(connection, sql, name=f"{self._name}_{part}").scalar() is not None

    def create(self, connection: Connection) -> None:
        self._run_all(connection, _TABLES)

    def ensure_indexes(self, connection: Connection) -> None:
        """Called after the first fill, since building them at once is several times faster than row by row."""
        if not self.exist(connection, "by_words"):
            self._run_all(connection, _INDEXES)

    def empty(self, connection: Connection) -> None:
        """Drops the tables of every model, and makes this one's anew."""
        for name in self._names(connection):
            self._run(connection, f"DROP TABLE {name}")
        self.create(connection)

    def reset_other_models(self, connection: Connection) -> None:
        """Nothing keeps their tables up to date. A process that still uses one fills it again."""
        for name in self._names(connection):
            if name.startswith(f"{self._name}_"):
                continue
            zeroed = "position = 0, cases = 0, postings = 0, length = 0"
            zeroed += ", vector_sum = decode(repeat('00', length(vector_sum)), 'hex')"
            self._run(
                connection, f"UPDATE {name} SET {zeroed}" if name.endswith("_totals") else f"TRUNCATE {name}"
            )

    def _names(self, connection: Connection) -> list[str]:
        every = self._run(connection, "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        return [
            name for name in every.scalars() if re.fullmatch(self._prefix + r"\d+_[0-9a-f]{16}_[a-z]+", name)
        ]

    def totals(self, connection: Connection) -> Totals:
        return Totals._make(self._run(connection, "SELECT * FROM {t}_totals").one())

    def replace(
        self,
        connection: Connection,
        ids: Sequence[int],
        entries: Sequence[Entry],
        wordings: Sequence[Indexed],
        position: int,
    ) -> None:
        """Puts the entries in place of whatever the cases with these ids had."""
        old = list(
            map(
                Entry._make,
                self._run(
                    connection, "DELETE FROM {t}_entries WHERE case_id = ANY(:ids) RETURNING *", ids=ids
                ),
            )
        )
        for part in ("cases", "sections", "wordings"):
            self._run(connection, f"DELETE FROM {{t}}_{part} WHERE case_id = ANY(:ids)", ids=ids)
        self._copy(connection, "entries", entries)
        self._copy(
            connection,
            "cases",
            [(e.case_id, sum(e.counts), _lexemes(e), e.vector and _embedding(e.vector)) for e in entries],
        )
        sections = [
            (entry.case_id, _embedding(entry.sections[at : at + self._dimensions]))
            for entry in entries
            if entry.sections
            for at in range(0, len(entry.sections), self._dimensions)
        ]
        self._copy(connection, "sections", sections)
        self._copy(connection, "wordings", [(*wording, _embedding(wording[2])) for wording in wordings])
        self._count(connection, old, entries, position)

    def frequencies(self, connection: Connection, terms: Sequence[str]) -> dict[str, int]:
        return dict(
            self._run(
                connection, "SELECT term, cases FROM {t}_terms WHERE term = ANY(:terms)", terms=list(terms)
            ).all()
        )

    def terms_starting_with(self, connection: Connection, letter: str) -> list[str]:
        sql = "SELECT term FROM {t}_terms WHERE term >= :first AND term < :next"
        return list(self._run(connection, sql, first=letter, next=chr(ord(letter) + 1)).scalars())

    def by_vector(
        self, connection: Connection, part: str, query: NDArray[np.int8], limit: int, among: list[int] | None
    ) -> list[int]:
        """`part` is "cases" or "sections"."""
        # From pgvector 0.8 on, a search can go on past the entries of deleted cases.
        self._run(
            connection,
            "SELECT set_config('hnsw.ef_search', :width, false), CASE WHEN extversion !~ '^0[.][0-7][.]' "
            "THEN set_config('hnsw.iterative_scan', 'relaxed_order', false) END FROM pg_extension WHERE extname = 'vector'",
            width=str(min(_WIDEST, _SEARCH_WIDTH * limit)),
        )
        order = "ORDER BY (embedding <#> CAST(:query AS halfvec))"
        if among is not None:  # HNSW would filter after its search and miss most, so "+ 0" makes this a scan
            order = f"WHERE case_id = ANY(:among) {order} + 0"
        sql = f"SELECT case_id FROM {{t}}_{part} {order} LIMIT :limit"
        return list(
            self._run(connection, sql, query=_embedding(query.tobytes()), limit=limit, among=among).scalars()
        )

    def nearest_wordings(self, connection: Connection, query: NDArray[np.int8], limit: int) -> list[Indexed]:
        sql = "SELECT case_id, confirmed, vector, id FROM {t}_wordings "
        sql += "ORDER BY embedding <#> CAST(:query AS halfvec) LIMIT :limit"
        return [
            (a, b, c, d)
            for a, b, c, d in self._run(connection, sql, query=_embedding(query.tobytes()), limit=limit)
        ]

    def by_words(
        self,
        connection: Connection,
        filters: Sequence[tuple[str, Sequence[str], int]],
        wanted: Sequence[QueryTerm],
        smoothing: float,
        limit: int,
        among: list[int] | None,
    ) -> list[int]:
        """filters: "&" or "|", its terms, and the most cases to take for it. `wanted` then orders those."""
        values: dict[str, Any] = {"limit": limit, "smoothing": smoothing, "among": among}
        within = "" if among is None else "AND case_id = ANY(:among)"
        picks, evidence = [], []
        for at, (joint, terms, most) in enumerate(filters):
            values[f"filter{at}"] = joint.join(map(_quoted, terms))
            picks.append(
                f"(SELECT case_id, length, lexemes FROM {{t}}_cases "
                f"WHERE lexemes @@ CAST(:filter{at} AS tsquery) {within} LIMIT {most:d})"
            )
        for at, (term, in_body, in_title) in enumerate(wanted):
            values |= {f"any{at}": _quoted(term), f"title{at}": f"{_quoted(term)}:A"}
            evidence.append(
                f"CASE WHEN NOT lexemes @@ CAST(:any{at} AS tsquery) THEN 0 "
                f"WHEN lexemes @@ CAST(:title{at} AS tsquery) THEN {in_title:f}::real ELSE {in_body:f}::real END"
            )
        score = f"{' + '.join(evidence)} - ln(1 + length / CAST(:smoothing AS real))"
        sql = f"SELECT case_id, {score} AS score FROM ({' UNION ALL '.join(picks)}) AS picked "
        sql += "GROUP BY 1, 2 ORDER BY 2 DESC, 1 LIMIT :limit"
        return list(self._run(connection, sql, **values).scalars())

    def entries(self, connection: Connection, ids: Sequence[int]) -> list[tuple[Entry, int]]:
        """Each with the number of its confirmations, in the order of the ids' values."""
        confirmations = "SELECT count(*) FROM {t}_wordings w WHERE w.case_id = e.case_id AND confirmed"
        rows = self._run(
            connection,
            f"SELECT e.*, ({confirmations}) FROM {{t}}_entries e WHERE case_id = ANY(:ids) ORDER BY 1",
            ids=ids,
        )
        return [(Entry._make(row[:-1]), row[-1]) for row in rows]

    def _count(
        self, connection: Connection, old: Sequence[Entry], new: Sequence[Entry], position: int
    ) -> None:
        _, cases, postings, length, stored_sum = self.totals(connection)
        vector_sum, holders = np.frombuffer(stored_sum, dtype=np.int64).copy(), Counter[str]()
        for sign, entries, tally in ((-1, old, holders.subtract), (1, new, holders.update)):
            for entry in entries:
                tally(entry.terms.split())
                cases, postings, length = (
                    cases + sign,
                    postings + sign * len(entry.counts),
                    length + sign * sum(entry.counts),
                )
                vector_sum += sign * np.frombuffer(entry.vector, dtype=np.int8) if entry.vector else 0
        moved = {term: change for term, change in holders.items() if change}
        self._run(
            connection,
            "INSERT INTO {t}_terms AS t SELECT * FROM unnest(CAST(:terms AS text[]), CAST(:changes AS integer[])) "
            "ON CONFLICT (term) DO UPDATE SET cases = t.cases + excluded.cases",
            terms=list(moved),
            changes=list(moved.values()),
        )
        self._run(
            connection,
            "DELETE FROM {t}_terms WHERE cases = 0 AND term = ANY(:terms)",
            terms=[t for t in moved if moved[t] < 0],
        )
        totals = Totals(position, cases, postings, length, vector_sum.tobytes())._asdict()
        self._run(
            connection, "UPDATE {t}_totals SET " + ", ".join(f"{name} = :{name}" for name in totals), **totals
        )

    def _copy(self, connection: Connection, part: str, rows: Sequence[Sequence[Any]]) -> None:
        cursor: Any = connection.connection.cursor()
        with cursor, cursor.copy(f"COPY {self._name}_{part} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)

    def _run(self, connection: Connection, sql: str, **values: Any) -> CursorResult[*tuple[Any, ...]]:
        return connection.execute(text(sql.format(t=self._name, d=self._dimensions)), values)

    def _run_all(self, connection: Connection, script: str) -> None:
        for statement in script.split(";"):
            self._run(connection, statement)


def _quoted(term: str) -> str:
    return "'" + term.replace("\\", "\\\\").replace("'", "''") + "'"


def _lexemes(entry: Entry) -> str:
    """Our own terms, not PostgreSQL's parser's, so that both databases find the same words."""
    pairs = zip(entry.terms.split(), entry.counts, strict=True)
    heaviest = sorted(pairs, key=lambda pair: -pair[1])
    sizes = accumulate(len(term.encode()) + _LEXEME_OVERHEAD for term, _ in heaviest)
    fitting = (pair for pair, size in zip(heaviest, sizes, strict=True) if size <= _LEXEME_BYTES)
    return " ".join(f"{_quoted(term)}:1{'A' * (count >= TITLE_WEIGHT)}" for term, count in fitting)


def _embedding(vector: bytes) -> str:
    return str(np.frombuffer(vector, dtype=np.int8).tolist())
