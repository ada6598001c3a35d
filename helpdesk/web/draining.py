"""Lets a server finish its requests before it stops."""

import threading
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import ClosingIterator

_QUIET_SECONDS = 0.5  # the server may hold requests that it has not handed over yet, or is still receiving


class Draining:
    """WSGI middleware that counts the requests in progress."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._changed = threading.Condition()
        self._in_progress = 0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        self._count(1)
        try:
            return ClosingIterator(self._app(environ, start_response), lambda: self._count(-1))
        except BaseException:
            self._count(-1)
            raise

    def drain(self, seconds: float) -> None:
        """Returns when no request has been in progress for a moment, or when the time is up."""
        deadline = time.monotonic() + seconds
        with self._changed:
            while time.monotonic() < deadline and (self._changed.wait(_QUIET_SECONDS) or self._in_progress):
                pass

    def _count(self, change: int) -> None:
        with self._changed:
            self._in_progress += change
            self._changed.notify_all()
