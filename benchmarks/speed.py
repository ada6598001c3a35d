"""The time of a whole answer beside its peers', and of importing, starting and serving."""

import gc
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import assembled, scale
from benchmarks.shared import MODELS, SETTINGS, arguments, print_table
from harness.serving import ask_for, served
from helpdesk import Content, Helpdesk
from helpdesk.algorithms.arrays import unit
from helpdesk.cases import Status
from helpdesk.fields import Audience
from helpdesk.store import features
from helpdesk.text.analysis import analyse

_ASKED = slice(500, 800)  # each once, so nothing could be cached
_ANALYSED = 960


def answers(data: Path, sizes: list[int], budget: float, peer_python: str | None) -> list[list[str]]:
    asked = [scale.questions(data, length)[_ASKED] for length in ("short", "long")]
    rows: dict[str, list[str]] = defaultdict(list)
    for size in sizes:
        with scale.base(data, size) as desk:
            cases = desk.cases("published")
            systems: dict[str, Callable[[str], object]] = {
                "`semantic`, whole answer": desk.ask,
                "`paper`, whole answer": partial(desk.ask, method="paper"),
                "Whoosh, list alone": partial(desk.rank, method="keyword"),
                "bm25s, list alone": assembled.Words(cases).search,
            }
            gc.freeze()  # the peers' copy of the cases should slow nobody's garbage collection
            for name, ask in systems.items():
                rows[name] += [scale.latency(ask, questions, budget) for questions in asked]
            with desk._context.database.read() as connection:
                _, vectors = features.public_vectors(connection, desk._context.model)
        if peer_python:
            times, rate = assembled.measured(
                peer_python, cases, unit(vectors.astype(np.float32)), asked, budget
            )
            rows["assembled stack, whole answer"] += times
            rows["sentence-transformers, case vectors a second"] += [f"{rate:.0f}", ""]
    return [[name, *cells] for name, cells in rows.items()]


def importing(data: Path, size: int) -> Iterator[tuple[str, str]]:
    class Stored(Exception):
        pass

    def stop_once_stored(stage: str, done: int, total: int | None) -> None:
        if stage == "Analysing":
            raise Stored

    path = scale.cases_file(data, size)
    with tempfile.TemporaryDirectory() as home, Helpdesk(home, SETTINGS) as desk:
        started = time.perf_counter()
        with suppress(Stored):
            desk.import_file(path, publish=True, reviewed=True, progress=stop_once_stored)
        desk._context.index.catch_up()
        yield "Import until found by words, masking included", f"{time.perf_counter() - started:.0f} s"
        yield (
            "Whoosh's index of the same cases",
            f"{scale.seconds(desk._context.keyword_indexes[Audience.EVERYONE].catch_up):.0f} s",
        )
        cases = desk.editing.get(range(1, _ANALYSED + 1))
    analyse(cases[:2], MODELS)
    taken = sum(
        scale.seconds(partial(analyse, cases[at : at + 96], MODELS)) for at in range(0, len(cases), 96)
    )
    yield "Full analysis", f"{len(cases) / taken:.0f} cases a second"


def serving(data: Path, size: int) -> Iterator[tuple[str, str]]:
    short = scale.questions(data, "short")
    with scale.base(data, size) as desk:
        desk.warm_up()
        case = desk.editing.create(
            Content(title="The zeppelin will not inflate", answer="Open it."), status=Status.PUBLISHED
        )

        def edit(number: int) -> None:
            answer = f"Open valve {number} and wait until the hull is firm."
            desk.editing.save(
                case.id, case.version + number, case.with_changes(answer=answer), "", case.status
            )
            assert desk.ask(case.title).groups[0].cases[0].answer == answer

        yield "Edit and the answer that shows it, ms", scale.latency(edit, range(30))
        desk.editing.apply("delete", [case.id])
    for label, words in (("Start to first answer", ["ask", short[0]]), ("`helpdesk --help`", ["--help"])):
        run = partial(
            subprocess.check_output, [sys.executable, "-m", "helpdesk", "--home", desk.home, *words]
        )
        yield label, f"{statistics.median(scale.seconds(run) for _ in range(3)):.2f} s"
    with served(desk.home) as server:
        ask_for(server, short[:200], 2, 8)
        yield (
            "Answer page over HTTP, one client",
            f"{1000 * statistics.median(r.seconds for r in ask_for(server, short[200:400], 1, 4)):.0f} ms",
        )
        yield (
            "Answer pages over HTTP, 8 clients",
            f"{len(ask_for(server, short[400:], 8, 8)) / 8:.0f} a second",
        )
        yield "Memory of a serving process", f"{server.megabytes():.0f} MB"


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 10_000, 100_000])
    parser.add_argument("--parts", nargs="+", default=["answers", "serving", "importing"])
    parser.add_argument(
        "--budget", type=float, default=10, help="seconds for one system on one list of questions"
    )
    parser.add_argument(
        "--peer-python", help="an interpreter with sentence-transformers, for the assembled stack"
    )
    options = parser.parse_args()
    if "answers" in options.parts:
        headers = [f"{size:,} {length}" for size in options.sizes for length in ("short", "long")]
        print_table(
            ["ms: median (95th percentile)", *headers],
            answers(options.data, options.sizes, options.budget, options.peer_python),
        )
    for part in (serving, importing):
        if part.__name__ in options.parts:
            print_table([f"At {max(options.sizes):,} cases", ""], part(options.data, max(options.sizes)))


if __name__ == "__main__":
    main()
