"""Ranking quality and latency on PostgreSQL, beside SQLite. Run it under `.ci/with-postgres`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import psycopg

from benchmarks import scale
from benchmarks.ranking import COLLECTIONS
from benchmarks.shared import SETTINGS, arguments, print_table, ranking_base
from harness.databases import new_database
from helpdesk import Helpdesk
from helpdesk.evaluation import measures
from helpdesk.evaluation.questions import beir_questions

_HNSW_SIZE = "(SELECT pg_relation_size(oid) FROM pg_class WHERE relname LIKE '%cases_embedding_idx')"


@contextmanager
def moved(local: Helpdesk) -> Iterator[Helpdesk]:
    with new_database() as url, Helpdesk(local.home, replace(SETTINGS, database_url=url)) as shared:
        shared.move_here_from_sqlite()
        yield shared


def quality(data: Path) -> Iterator[list[object]]:
    for name in COLLECTIONS:
        questions = beir_questions(data / "ranking" / name)
        with ranking_base(data, name) as local, moved(local) as shared:
            runs = {
                "SQLite": measures.run(local, questions, "semantic"),
                "PostgreSQL": measures.run(shared, questions, "semantic"),
            }
        yield [name, *(result.ndcg for result in measures.compare(questions, runs))]


def speed(data: Path) -> Iterator[list[object]]:
    with scale.base(data, 100_000) as local, moved(local) as shared:
        for length in ("short", "long"):
            asked = scale.questions(data, length)[500:700]
            yield [
                f"Whole answer, {length} question, ms",
                *(scale.latency(desk.ask, asked) for desk in (local, shared)),
            ]
            alike = [
                len({h.case.id for h in local.rank(q)} & {h.case.id for h in shared.rank(q)})
                for q in asked[:100]
            ]
            yield [f"Share of SQLite's top ten, {length}", "", sum(alike) / 10 / len(alike)]
        with psycopg.connect(shared.settings.database_url) as connection:
            for label, name in (
                ("database", "pg_database_size(current_database())"),
                ("HNSW index", _HNSW_SIZE),
            ):
                yield [f"MB of the {label}", "", *next(connection.execute(f"SELECT {name} / 1000000"))]


def main() -> None:
    data = arguments(__doc__).parse_args().data
    print_table(["nDCG@10", "SQLite", "PostgreSQL"], quality(data))
    print_table(["At 100,000 cases", "SQLite", "PostgreSQL"], speed(data))


if __name__ == "__main__":
    main()
