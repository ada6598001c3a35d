"""Replays linked-cases in date order, and scores each question of the later half before its own confirmation."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.shared import SETTINGS, arguments, print_table, ranking_base
from helpdesk import Helpdesk
from helpdesk.evaluation import measures
from helpdesk.evaluation.questions import beir_questions, json_lines


def replay(data: Path) -> Iterator[list[object]]:
    folder = data / "ranking" / "linked-cases"
    dates = {query["_id"]: query["created"] for query in json_lines(folder / "queries.jsonl")}
    questions = sorted(beir_questions(folder), key=lambda question: dates[question.id])
    later = questions[len(questions) // 2 :]
    with ranking_base(data, "linked-cases") as kept:
        runs = {
            "no learning": measures.run(kept, later, "semantic"),
            "Whoosh": measures.run(kept, later, "keyword"),
        }
    with (
        tempfile.TemporaryDirectory() as scratch,
        Helpdesk(shutil.copytree(kept.home, f"{scratch}/base"), SETTINGS) as desk,
    ):
        ids = {case.source_id: case.id for case in desk.cases()}
        learned, confirmed, novel = dict[str, Sequence[str]](), set[str](), []
        for question in questions:
            if question in later:
                learned |= measures.run(desk, [question], "semantic")
                novel += [question] if confirmed.isdisjoint(question.relevant) else []
            for source_id in question.relevant:
                desk.confirm(question.text, ids[source_id])
            confirmed.update(question.relevant)
    runs = {"with confirmations": learned, **runs}
    for every, new in zip(measures.compare(later, runs), measures.compare(novel, runs), strict=True):
        yield [every.system, every.ndcg, new.ndcg]
    yield ["questions", len(later), len(novel)]


if __name__ == "__main__":
    print_table(
        ["nDCG@10", "later half", "about never-confirmed cases"], replay(arguments(__doc__).parse_args().data)
    )
