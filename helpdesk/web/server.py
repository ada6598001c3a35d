"""Serves the application with waitress, until a signal asks it to finish."""

import gc
import logging
import signal
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from waitress import create_server, wasyncore

from helpdesk.errors import HelpdeskError
from helpdesk.service.desk import Helpdesk
from helpdesk.web import create_app
from helpdesk.web.desk.imports import MAX_UPLOAD

_GRACE_SECONDS = 15


def serve(
    desk: Helpdesk, host: str, port: int, announce: Callable[[str], None], examples: Sequence[str] = ()
) -> None:
    """`announce` gets the lines to print once questions can be answered."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("helpdesk").setLevel(logging.INFO if desk.settings.log_requests else logging.WARNING)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    channels: dict[int, Any] = {}
    try:
        server = create_server(
            create_app(desk, examples),
            channels,
            host=host,
            port=port,
            threads=8,
            connection_limit=1_000,
            url_prefix=desk.settings.prefix,
            max_request_body_size=MAX_UPLOAD,
            clear_untrusted_proxy_headers=not desk.settings.proxies,
            ident="",
        )
    except (OSError, ValueError) as error:
        raise HelpdeskError(
            f"Cannot listen on {host}:{port} ({error}). Choose another --host or --port."
        ) from error
    desk.warm_up()
    gc.freeze()  # or each full collection would walk the models and the index, in the middle of an answer

    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    threading.Thread(target=desk.imports.supervise, args=[stop], daemon=True).start()
    address = f"http://{host}:{getattr(server, 'effective_port', port)}{desk.settings.prefix}"
    token = desk.accounts.new_setup_token()
    announce(f"Helpdesk is ready at {address}")
    if token:
        announce(f"Make the first admin with this one-time link: {address}/desk/setup/{token}")

    _run(channels, lambda: not stop.is_set())
    for channel in channels.values():
        channel.accepting = False
    deadline = time.monotonic() + _GRACE_SECONDS
    _run(channels, lambda: time.monotonic() < deadline and any(map(_is_busy, channels.values())))
    server.task_dispatcher.shutdown()
    wasyncore.close_all(channels)


def _run(channels: dict[int, Any], going: Callable[[], bool]) -> None:
    while going():
        wasyncore.loop(timeout=0.2, map=channels, use_poll=True, count=1)


def _is_busy(channel: Any) -> bool:
    return any(getattr(channel, name, None) for name in ("request", "requests", "total_outbufs_len"))
