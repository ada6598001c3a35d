"""Child processes: the import worker, Whoosh, and further web processes."""

import os
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import islice
from typing import Any, TypeVar

from helpdesk.settings import Settings

_NICENESS = 10

_DONE_HERE, _BATCH = 3_000, 200  # items
_MOST_PROCESSES = 8  # each takes about 100 MB
_IDLE_SECONDS = 30  # after which the processes of a killed parent end
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def start(settings: Settings, module: str, *arguments: str, **options: Any) -> subprocess.Popen[str]:
    """Runs `python -m module` on the same base, with the same settings. The options are `Popen`'s."""
    # With -P, a folder named "helpdesk" in the working directory is not taken for the package.
    command = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.Popen(command, env=os.environ | settings.as_environment(), text=True, **options)


def lower_priority() -> None:
    """For a process that works in the background, since customers' answers come first."""
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


def map_on_all_cores(function: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
    """In order, and lazily. The first items are done here, since starting the processes takes a few seconds."""
    remaining, cores = iter(items), min(os.cpu_count() or 1, _MOST_PROCESSES)
    yield from map(function, islice(remaining, _DONE_HERE if cores > 1 else None))
    if not (batch := list(islice(remaining, _BATCH))):
        return
    from loky import (
        ProcessPoolExecutor,  # the standard one would run the caller's script again in each process
    )

    with ProcessPoolExecutor(cores, timeout=_IDLE_SECONDS) as pool:
        running: deque[Future[list[_Result]]] = deque()
        while batch or running:
            if batch:
                running.append(pool.submit(_map, function, batch))
            if not batch or len(running) > 2 * cores:
                yield from running.popleft().result()
            batch = list(islice(remaining, _BATCH))


def _map(function: Callable[[_Item], _Result], items: list[_Item]) -> list[_Result]:
    return list(map(function, items))
