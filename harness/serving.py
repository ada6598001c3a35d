"""A real `helpdesk serve` on loopback, and clients that ask it for a bounded time."""

import http.client
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import psutil


class Server(NamedTuple):
    address: str
    process: subprocess.Popen[str]

    def megabytes(self) -> float:
        """Resident memory."""
        return psutil.Process(self.process.pid).memory_info().rss / 2**20


class Reply(NamedTuple):
    status: int
    seconds: float
    sound: bool


@contextmanager
def served(home: Path, *options: str, **settings: str) -> Iterator[Server]:
    environment = os.environ | {
        f"HELPDESK_{name.upper()}": value for name, value in {"log_requests": "0", **settings}.items()
    }
    command = [sys.executable, "-m", "helpdesk", "--home", str(home), "serve", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            assert process.stdout
            yield Server(process.stdout.readline().split()[-1], process)
        finally:
            process.terminate()


def ask_for(
    server: Server,
    questions: Sequence[str],
    clients: int,
    seconds: float,
    is_sound: Callable[[str, float], bool] = lambda *_: True,
) -> list[Reply]:
    """Each client asks for the answer page, one question after another. `is_sound` gets page and start time."""
    deadline = time.monotonic() + seconds

    def client(number: int) -> list[Reply]:
        replies = []
        with closing(http.client.HTTPConnection(urlsplit(server.address).netloc, timeout=60)) as connection:
            for question in cycle(questions[number::clients]):
                if (started := time.monotonic()) > deadline:
                    break
                connection.request(
                    "POST",
                    "/",
                    urlencode({"q": question}),
                    {"Content-Type": "application/x-www-form-urlencoded"},
                )
                response = connection.getresponse()
                page = response.read().decode()
                replies.append(Reply(response.status, time.monotonic() - started, is_sound(page, started)))
        return replies

    with ThreadPoolExecutor(clients) as threads:
        return [reply for replies in threads.map(client, range(clients)) for reply in replies]
