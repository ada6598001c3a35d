"""Whoosh in a process of its own, for the web.

It is pure Python and needs seconds for a long question, so in a thread it would hold up every answer.
"""

import json
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from helpdesk import processes
from helpdesk.cases import Scope
from helpdesk.errors import OutOfTime, StorageError
from helpdesk.fields import Audience
from helpdesk.settings import Settings

_WAITING = 3  # callers; any more would use up the server's threads


class TimedResults(NamedTuple):
    scored: list[tuple[int, float]]
    seconds: float


class KeywordProcess:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._process: subprocess.Popen[str] | None = None
        self._turns = ThreadPoolExecutor(1, "keyword")
        self._places = threading.Semaphore(_WAITING)

    def search(self, text: str, limit: int, scope: Scope) -> TimedResults:
        allowed = self._settings.keyword_seconds
        late = OutOfTime(
            f"Keyword search ran out of time ({allowed:g} s). It may be busy, or still indexing."
        )
        if not self._places.acquire(blocking=False):
            raise late
        future = self._turns.submit(self._exchange, [text, limit, scope.category, scope.tag, scope.audience])
        future.add_done_callback(lambda _: self._places.release())
        try:
            scored, seconds = json.loads(future.result(allowed))
        except TimeoutError:
            future.cancel()
            raise late from None
        if scored is None:
            raise late
        return TimedResults([(case_id, score) for case_id, score in scored], seconds)

    def close(self) -> None:
        self._turns.shutdown(wait=False, cancel_futures=True)
        if self._process:
            self._process.kill()
            self._turns.shutdown()
            self._process.communicate()

    def _exchange(self, request: list[str | int]) -> str:
        if self._process is None or self._process.poll() is not None:
            self._process = processes.start(
                self._settings, __name__, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            print(json.dumps(request), file=self._process.stdin, flush=True)
        if reply := self._process.stdout.readline():
            return reply
        raise StorageError("Keyword search has stopped. The server's log has the reason.")


def _serve() -> None:
    from helpdesk.index.keyword import KeywordIndex
    from helpdesk.store.database import Database

    processes.lower_priority()
    settings = Settings.from_environment()
    database = Database(settings.home, settings.database_url)
    indexes = {audience: KeywordIndex(database, settings.home, audience) for audience in Audience}
    for request in sys.stdin:
        text, limit, category, tag, audience = json.loads(request)
        index, scope = indexes[audience], Scope(category, tag, audience=Audience(audience))
        index.catch_up()
        started = time.perf_counter()
        try:
            scored = index.search(text, limit, scope, settings.keyword_seconds)
        except OutOfTime:
            scored = None
        print(json.dumps([scored, time.perf_counter() - started]), flush=True)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        _serve()
