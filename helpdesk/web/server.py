"""Serves the application with waitress."""

import threading
from collections.abc import Callable, Sequence

from waitress import create_server

from helpdesk.errors import HelpdeskError
from helpdesk.service.desk import Helpdesk
from helpdesk.web import create_app


def serve(
    desk: Helpdesk, host: str, port: int, announce: Callable[[str], None], examples: Sequence[str] = ()
) -> None:
    """Runs until interrupted. `announce` gets a line to print once questions can be answered."""
    try:
        server = create_server(create_app(desk, examples), host=host, port=port, threads=8)
    except (OSError, ValueError) as error:
        raise HelpdeskError(
            f"Cannot listen on {host}:{port} ({error}). Choose another --host or --port."
        ) from error
    desk.ask("Loads the models and the index.")
    threading.Thread(target=desk.imports.supervise, args=[threading.Event()], daemon=True).start()
    address = f"http://{host}:{getattr(server, 'effective_port', port)}"
    announce(f"Helpdesk is ready at {address}")
    if token := desk.accounts.new_setup_token():
        announce(f"Make the first admin with this one-time link: {address}/desk/setup/{token}")
    server.run()
