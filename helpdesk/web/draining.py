"""Lets a server finish the requests that it has begun, and refuse new ones."""

import threading
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import ServiceUnavailable
from werkzeug.wsgi import ClosingIterator


class Draining:
    """WSGI middleware that counts the requests in progress."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._changed = threading.Condition()
        self._in_progress = 0
        self._is_closed = False

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self._changed:
            self._in_progress += 1
            app = (
                ServiceUnavailable("The server is stopping.", retry_after=5) if self._is_closed else self._app
            )
        try:
            return ClosingIterator(app(environ, start_response), self._finish)
        except BaseException:
            self._finish()
            raise

    def drain(self, seconds: float) -> None:
        """Returns when no request is in progress, or when the time is up."""
        with self._changed:
            self._is_closed = True
            self._changed.wait_for(lambda: not self._in_progress, seconds)

    def _finish(self) -> None:
        with self._changed:
            self._in_progress -= 1
            self._changed.notify_all()
