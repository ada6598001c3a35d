"""Errors as pages, or as JSON under the API."""

import logging
import traceback
from typing import Any

from flask import flash, jsonify, render_template, request
from flask_login import current_user
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from helpdesk.errors import Conflict, HelpdeskError, InvalidInput, NotFound, OutOfTime, Refused
from helpdesk.web.current import back_to_editor

_STATUSES = {InvalidInput: 400, Refused: 403, NotFound: 404, Conflict: 409, OutOfTime: 429}
_log = logging.getLogger("helpdesk")


def respond(error: Exception) -> tuple[str | Response, int, list[tuple[str, str]]]:
    status, message, field = _described(error)
    headers = (
        [pair for pair in error.get_headers() if pair[0] != "Content-Type"]
        if isinstance(error, HTTPException)
        else []
    )
    if request.path.startswith("/api/"):
        return jsonify(error=message, field=field), status, headers
    if isinstance(error, HelpdeskError) and status < 500 and (case_id := _case_in_the_editor()):
        flash(message)
        return back_to_editor(case_id), 303, headers
    return render_template("error.html", status=status, message=message), status, headers


def _case_in_the_editor() -> int | None:
    """Where a button beside the editor was refused, the typing must not end on an error page."""
    is_beside = (
        request.method == "POST" and request.endpoint != "editor.edit" and current_user.is_authenticated
    )
    return request.form.get("editing", type=int) if is_beside else None


def _described(error: Exception) -> tuple[int, str, str | None]:
    if isinstance(error, HTTPException):
        if faults := getattr(error, "data", {}).get("messages"):  # from the API's schemas
            field, reason = _first(next(iter(faults.values())))
            return 400, f"{field or 'The body'}: {reason}", field or None
        return error.code or 500, error.description or "", None
    if isinstance(error, RecursionError) and request.is_json:
        return 400, "The body is nested too deeply.", None
    for kind, status in _STATUSES.items():
        if isinstance(error, kind):
            return status, str(error), getattr(error, "field", None)
    if isinstance(error, HelpdeskError | OSError):  # their messages name paths, which are not for visitors
        _log.error("%s", error)
        return (
            503,
            "The case base cannot be used just now, and nothing was changed. The server's log has the reason.",
            None,
        )
    # An exception's own message may quote a customer's text, so only its type and place are logged.
    _log.error(
        "%s in %s\n%s",
        type(error).__name__,
        request.endpoint,
        "".join(traceback.format_tb(error.__traceback__)),
    )
    return 500, "Something went wrong on our side.", None


def _first(faults: Any, path: tuple[str, ...] = ()) -> tuple[str, str]:
    if isinstance(faults, dict):
        name, inner = next(iter(faults.items()))
        return _first(inner, path if name == "_schema" else (*path, str(name)))
    return ".".join(path), str(faults[0])
