"""Makes every form of the desk safe to send twice, as a double click or a reload does.

Each page gives its forms a random id. If the same id and fields arrive again, the first outcome is repeated.
"""

import hashlib
import secrets
import time

from flask import Flask, flash, g, redirect, request, session
from flask_login import current_user
from werkzeug.wrappers import Response

from helpdesk.errors import Conflict
from helpdesk.store.stash import SENT_FORM
from helpdesk.web.current import desk

_WAIT_SECONDS, _POLL_SECONDS = 60, 0.1  # for the first to finish
SECRET = "secret"  # the kind of a flashed message that is never stored


def guard(app: Flask) -> None:
    app.jinja_env.globals["form_id"] = lambda: g.setdefault("form_id", secrets.token_urlsafe(12))
    app.before_request(_repeat_the_first_outcome)
    app.after_request(_note_the_outcome)


def _repeat_the_first_outcome() -> Response | None:
    if request.method != "POST" or request.blueprint == "account" or not current_user.is_authenticated:
        return None
    if not request.form.get("form_id"):
        return None
    sent = (
        request.full_path,
        list(request.form.items(multi=True)),
        [file.filename for file in request.files.values()],
    )
    key = SENT_FORM + hashlib.sha256(ascii(sent).encode()).hexdigest()
    deadline = time.monotonic() + _WAIT_SECONDS
    while not desk().stash.claim(key):
        if outcome := desk().stash.get(key):
            for kind, message in outcome["messages"]:
                if [kind, message] not in map(list, session.get("_flashes", ())):
                    flash(message, kind)
            return redirect(outcome["address"], 303)
        if time.monotonic() > deadline:
            raise Conflict(
                "This form was sent already, and may still be running. Look at the result in a moment."
            )
        time.sleep(_POLL_SECONDS)
    g.sent_form = key
    return None


def _note_the_outcome(response: Response) -> Response:
    """A form that was refused may be tried again."""
    if key := g.pop("sent_form", None):
        if response.location:
            messages = [message for message in session.get("_flashes", ()) if message[0] != SECRET]
            desk().stash.set(key, {"address": response.location, "messages": messages})
        else:
            desk().stash.remove(key)
    return response
