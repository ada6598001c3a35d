"""The web application. Views parse the request, call the service and render."""

from collections.abc import Sequence

from flask import Flask, Response, render_template
from werkzeug.exceptions import HTTPException

from helpdesk.errors import Conflict, HelpdeskError, InvalidInput, NotFound
from helpdesk.resources import TEMPLATES
from helpdesk.service.desk import Helpdesk
from helpdesk.web import access, account, charts, markup, public, throttling
from helpdesk.web.desk import admin, cases, editor, imports, insights, tickets, tidy

_MAX_FORM = 8 << 20  # bytes: the longest case, percent-encoded
_STATUSES = {InvalidInput: 400, NotFound: 404, Conflict: 409}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # addresses hold customers' questions
}


def create_app(desk: Helpdesk, examples: Sequence[str] = ()) -> Flask:
    """`examples` are the questions that the demo offers."""
    app = Flask(__name__, template_folder=TEMPLATES, static_folder=TEMPLATES / "static")
    app.extensions["helpdesk"] = desk
    app.config.update(MAX_CONTENT_LENGTH=_MAX_FORM, MAX_FORM_MEMORY_SIZE=_MAX_FORM)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(examples=examples, settings=desk.settings)
    app.jinja_env.filters.update(
        markdown=markup.render,
        marked=markup.marked,
        counted=_counted,
        short_day=lambda day: f"{day.day} {day:%b}",
        heat_cells=charts.heat_cells,
    )
    app.jinja_env.tests["safe_link"] = markup.is_safe_link
    app.before_request(imports.allow_large_uploads)
    access.protect(app, desk.accounts.secret_key())
    for module in (public, account, cases, editor, imports, tidy, tickets, insights, admin):
        app.register_blueprint(module.pages)
    access.csrf.exempt(public.pages)  # these act for no user, so there is nothing to forge
    throttling.limit(app)
    app.register_error_handler(HelpdeskError, _error_page)
    app.register_error_handler(HTTPException, _error_page)
    app.after_request(_with_headers)
    return app


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _error_page(error: Exception) -> tuple[str, int]:
    if isinstance(error, HTTPException):
        status, message = error.code or 500, error.description
    else:
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 503)
        message = str(error)
    return render_template("error.html", status=status, message=message), status


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response
