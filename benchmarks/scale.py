"""The bases of 1,000 to 100,000 cases, kept between runs, and a clock."""

import lzma
import time
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import TypeVar

import numpy as np

from benchmarks.shared import KEPT, SETTINGS
from helpdesk import Helpdesk
from helpdesk.cases import Status
from helpdesk.evaluation.questions import json_lines

_Given = TypeVar("_Given")


def cases_file(data: Path, size: int) -> Path:
    path = KEPT / f"scale-{size}.jsonl"
    if not path.exists():
        KEPT.mkdir(parents=True, exist_ok=True)
        with lzma.open(data / "scale" / "cases.jsonl.xz") as lines:
            path.write_bytes(b"".join(islice(lines, size)))
    return path


def base(data: Path, size: int) -> Helpdesk:
    """The largest takes about half an hour to build."""
    desk = Helpdesk(KEPT / f"scale-{size}", SETTINGS)
    if desk.counts()[Status.PUBLISHED] < 0.99 * size:
        desk.import_file(cases_file(data, size), publish=True, reviewed=True)
    while desk.imports.work():
        pass
    return desk


def questions(data: Path, length: str) -> list[str]:
    return [row[length] for row in json_lines(data / "scale" / "questions.jsonl")]


def seconds(act: Callable[[], object]) -> float:
    started = time.perf_counter()
    act()
    return time.perf_counter() - started


def latency(act: Callable[[_Given], object], inputs: Iterable[_Given], budget: float = 30) -> str:
    """Median and 95th percentile in ms. The first input warms up, and a slow system stops at the budget."""
    times: list[float] = []
    for given in inputs:
        times.append(seconds(lambda: act(given)))  # noqa: B023
        if sum(times[1:]) > budget and len(times) > 5:
            break
    median, high = 1000 * np.quantile(times[1:], [0.5, 0.95])
    return f"{median:,.{median < 100:d}f} ({high:,.0f})"
