"""The headline: how often the first three cards hold a fix that solves a real question.

The scorer and its rules are in `measure/first_screen.py`, beside the folder of collections.
"""

import importlib.util
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from types import ModuleType
from typing import Any

from scipy.stats import pearsonr

from benchmarks.shared import arguments, print_table, thunderbird_base
from helpdesk.search.methods import ANSWERING


def scorer(data: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location("first_screen", data.parent / "measure" / "first_screen.py")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def labels(data: Path) -> list[dict[str, Any]]:
    return scorer(data).read(data / "first-screen" / "labels.jsonl")


def headline(data: Path) -> Iterator[list[object]]:
    rules = scorer(data)
    for asked, short in (("whole question", False), ("title alone", True)):
        systems = rules.measure(rules.thunderbird(), labels(data), short)
        for figure in systems["answer"]:
            yield [f"{asked}: {figure}", *(own.get(figure, "") for own in systems.values())]


def replay_against_labels(data: Path) -> Iterator[list[object]]:
    """How well `helpdesk evaluate`, which has no labels, agrees with them on whether an answer holds a solving case."""
    with thunderbird_base(data) as desk:
        cases = {case.source_id: case for case in desk.cases()}
        for name, method in ANSWERING.items():
            resembles, solves = [], []
            for label in labels(data):
                cards = desk.replay(cases[label["id"]], method)
                resembles.append(any(cards.values()))
                solves.append(any(case.source_id in label["solves"] for case in cards))
            agreement = mean(one == other for one, other in zip(resembles, solves, strict=True))
            yield [
                f"`{name}`",
                mean(resembles),
                mean(solves),
                agreement,
                float(pearsonr(resembles, solves).statistic),
            ]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument(
        "--replay", action="store_true", help="compare the replay of `helpdesk evaluate` with the labels"
    )
    options = parser.parse_args()
    if options.replay:
        print_table(
            ["", "by the replay", "by the labels", "same verdict", "correlation"],
            replay_against_labels(options.data),
        )
    else:
        print_table(["", "answer", "our list", "Whoosh's list"], headline(options.data))


if __name__ == "__main__":
    main()
