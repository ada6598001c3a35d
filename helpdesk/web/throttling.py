"""Rate limits."""

from typing import Any

from flask import Flask, g, request, session
from flask_limiter import Limiter
from limits.storage import Storage
from werkzeug.wrappers import Response

from helpdesk.desk import Helpdesk
from helpdesk.errors import StorageError
from helpdesk.store.counters import Counters
from helpdesk.web import access, clients
from helpdesk.web.current import settings

_COSTS = {
    "api.summarize": 20,
    "api.feedback": 10,
    "contact.feedback": 10,
    "browse.helped": 10,
}  # in questions
_HANDOFF_COST = 100  # each may become a ticket
_WAIT = "There have been too many wrong attempts. Wait a few minutes, and try again."


class _SharedStorage(Storage):
    """Lets Flask-Limiter count in the database."""

    STORAGE_SCHEME = ["helpdesk"]  # noqa: RUF012
    base_exceptions = StorageError

    def __init__(self, uri: str, counters: Counters, **options: Any) -> None:
        super().__init__(uri, **options)
        self._counters = counters

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        return self._counters.add(key, expiry, amount)

    def get(self, key: str) -> int:
        return self._counters.get(key)[0]

    def get_expiry(self, key: str) -> float:
        return self._counters.get(key)[1]

    def clear(self, key: str) -> None:
        self._counters.clear(key)

    def reset(self) -> None:
        self._counters.clear()

    def check(self) -> bool:
        return True


def limit(app: Flask, desk: Helpdesk) -> None:
    """Call it once all routes are registered."""
    in_database: dict[str, Any] = {
        "storage_uri": "helpdesk://",
        "storage_options": {"counters": desk.counters},
    }
    attempts = Limiter(clients.address, app=app, **in_database)
    # On SQLite a write for every question would queue behind imports, so there each process counts its own.
    questions = Limiter(
        clients.address,
        app=app,
        application_limits=[f"{desk.settings.rate_limit} per minute"] if desk.settings.rate_limit else [],
        application_limits_exempt_when=_is_unlimited,
        application_limits_cost=_cost,
        **in_database if desk.settings.database_url else {"storage_uri": "memory://"},
    )
    app.extensions["helpdesk.limiters"] = (attempts, questions)  # the views refer to them only weakly

    def on_failures(endpoint: str, rate: str, **options: Any) -> None:
        rule: Any = attempts.limit(
            rate, methods=["POST"], deduct_when=_failed, error_message=_WAIT, **options
        )
        app.view_functions[endpoint] = rule(app.view_functions[endpoint])

    # A browser in which the agent has signed in before has only its own limit, so no stranger can lock it out.
    on_failures("account.sign_in", "5 per 5 minutes", key_func=lambda: f"{_guesser()} {_name()}")
    on_failures("account.sign_in", "50 per hour", key_func=_name, exempt_when=_is_known_browser)
    on_failures("account.sign_in", "100 per hour", key_func=_guesser)
    on_failures("account.password", "5 per 5 minutes", key_func=clients.browser)


def _cost() -> int:
    body = request.get_json(silent=True) if request.endpoint == "api.feedback" else None
    by_form = request.method == "POST" and (
        request.endpoint == "contact.write" or (request.blueprint == "contact" and "contact" in request.form)
    )
    if by_form or (isinstance(body, dict) and body.get("pass_on")):
        return min(_HANDOFF_COST, max(settings().rate_limit // 4, 1))
    return _COSTS.get(request.endpoint or "", 1)


def _is_unlimited() -> bool:
    return (
        not access.route_is_in(access.OPEN_TO_CUSTOMERS)
        or bool(g.get("token_name"))
        or clients.address() == clients.THIS_MACHINE
    )


def _guesser() -> str:
    """Behind a proxy that passes on no address, all strangers would count as the agent."""
    is_unknown = clients.address() in (clients.THIS_MACHINE, clients.BEHIND_A_PROXY)
    return clients.browser() if is_unknown or _is_known_browser() else clients.address()


def _is_known_browser() -> bool:
    return request.form.get("name", "").strip().lower() == session.get("signed in as")


def _name() -> str:
    return "name " + request.form.get("name", "").strip().lower()[:100].encode(errors="replace").hex()


def _failed(response: Response) -> bool:
    return response.status_code == 401
