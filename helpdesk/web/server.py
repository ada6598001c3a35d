"""Serves the application with waitress, until a signal asks it to finish.

Gunicorn would supervise the processes itself, but it does not run on Windows, and slow clients would hold its threads.
"""

import gc
import logging
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from waitress import create_server

from helpdesk.desk import TIDY_SECONDS, Helpdesk
from helpdesk.errors import HelpdeskError, StorageError
from helpdesk.processes import start
from helpdesk.web import create_app
from helpdesk.web.desk.imports import MAX_UPLOAD
from helpdesk.web.draining import Draining

_GRACE_SECONDS = 15  # under the half minute after which most supervisors kill
_WATCH_SECONDS = 1
_THREADS = 8  # more only share the same core, but let quick requests pass slow ones
_CONNECTIONS = 1_000  # just under the usual limit of open files


def serve(
    desk: Helpdesk,
    host: str,
    port: int,
    announce: Callable[[str], None],
    examples: Sequence[str] = (),
    processes: int = 1,
) -> None:
    """`announce` gets the lines to print once questions can be answered."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1_024
        )
    except OSError as error:
        raise HelpdeskError(
            f"Cannot listen on {host}:{port} ({error.strerror}). Choose another --host or --port."
        ) from error
    address = (
        f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}{desk.settings.prefix}"
    )
    ended = threading.Event()
    with ExitStack() as siblings, _answering(desk, listener, examples) as stop:
        token = desk.accounts.new_setup_token()
        threading.Thread(target=desk.imports.supervise, args=[stop], daemon=True).start()
        threading.Thread(target=_tidy, args=[desk, stop], daemon=True).start()
        threading.Thread(target=desk.outbox.keep_sending, args=[stop], daemon=True).start()
        announce(f"Helpdesk is ready at {address}")
        if token:
            announce(f"Make the first admin with this one-time link: {address}/desk/setup/{token}")
        # One interpreter keeps one core busy, so more cores take more processes, all on the same socket.
        for _ in range(processes - 1):
            keeper = threading.Thread(target=_keep_a_child, args=[desk, listener.fileno(), ended])
            keeper.start()
            siblings.callback(keeper.join)
        siblings.callback(ended.set)


def _keep_a_child(desk: Helpdesk, descriptor: int, ended: threading.Event) -> None:
    """Starts a further serving process, and another whenever that one dies."""
    while not ended.is_set():
        with start(
            desk.settings, __name__, str(descriptor), stdin=subprocess.PIPE, pass_fds=[descriptor]
        ) as child:
            while not ended.wait(_WATCH_SECONDS) and child.poll() is None:
                pass
        if not ended.wait(_WATCH_SECONDS):
            logging.getLogger("helpdesk").warning(
                "A serving process ended with %d, and is replaced.", child.returncode
            )


def _tidy(desk: Helpdesk, stop: threading.Event) -> None:
    while not stop.is_set():
        with suppress(StorageError):
            desk.tidy()
        stop.wait(TIDY_SECONDS)


def _serve_as_child(descriptor: int) -> None:
    """A further process. Its standard input closes when the first one ends, even by `kill -9`."""
    with Helpdesk() as desk, _answering(desk, socket.socket(fileno=descriptor), ()) as stop:

        def stop_with_the_first() -> None:
            os.read(sys.stdin.fileno(), 1)
            stop.set()

        threading.Thread(target=stop_with_the_first, daemon=True).start()


@contextmanager
def _answering(desk: Helpdesk, listener: socket.socket, examples: Sequence[str]) -> Iterator[threading.Event]:
    """Gets ready, runs the block, and then answers until the event is set."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("helpdesk").setLevel(logging.INFO if desk.settings.log_requests else logging.WARNING)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    app = Draining(create_app(desk, examples))
    server = create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_CONNECTIONS,
        asyncore_use_poll=True,
        url_prefix=desk.settings.prefix,
        max_request_body_size=MAX_UPLOAD,
        clear_untrusted_proxy_headers=False,  # `clients` and ProxyFix decide which to believe
        ident="",
    )
    desk.warm_up()
    gc.freeze()  # or each full collection would walk the models and the index, in the middle of an answer
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    yield stop

    threading.Thread(target=server.run, daemon=True).start()
    while not stop.wait(1):  # on Windows, an endless wait would not see Ctrl-C
        pass
    app.drain(_GRACE_SECONDS)


if __name__ == "__main__":
    _serve_as_child(int(sys.argv[1]))
