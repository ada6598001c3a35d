"""Rate limits."""

from typing import Any

from flask import Flask, request
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from werkzeug.wrappers import Response

_WAIT = "There have been too many wrong attempts. Wait a few minutes, and try again."


def limit(app: Flask) -> None:
    """Call it once all routes are registered."""
    limiter = app.extensions["helpdesk.limiter"] = Limiter(
        get_remote_address, app=app, storage_uri="memory://"
    )

    def on_failures(endpoint: str, rate: str, **options: Any) -> None:
        rule: Any = limiter.limit(rate, methods=["POST"], deduct_when=_failed, error_message=_WAIT, **options)
        app.view_functions[endpoint] = rule(app.view_functions[endpoint])

    # The tight limit is for one name from one address, so that a stranger cannot easily lock an agent out.
    on_failures("account.sign_in", "5 per 5 minutes", key_func=lambda: f"{get_remote_address()} {_name()}")
    on_failures("account.sign_in", "50 per hour", key_func=_name)
    on_failures("account.sign_in", "100 per hour")
    on_failures("account.password", "5 per 5 minutes")


def _name() -> str:
    return "name " + request.form.get("name", "").strip().lower()[:100].encode(errors="replace").hex()


def _failed(response: Response) -> bool:
    return response.status_code == 401
