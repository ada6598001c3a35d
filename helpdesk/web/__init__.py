"""The web application. Views parse the request, call the service and render."""

from collections.abc import Sequence

from flask import Flask, Response, render_template
from werkzeug.exceptions import HTTPException

from helpdesk.errors import HelpdeskError, InvalidInput, NotFound
from helpdesk.resources import TEMPLATES
from helpdesk.service.desk import Helpdesk
from helpdesk.web import charts, markup, public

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
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(examples=examples, settings=desk.settings)
    app.jinja_env.filters.update(
        markdown=markup.render, marked=markup.marked, counted=_counted, heat_cells=charts.heat_cells
    )
    app.jinja_env.tests["safe_link"] = markup.is_safe_link
    app.register_blueprint(public.pages)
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
        status = 404 if isinstance(error, NotFound) else 400 if isinstance(error, InvalidInput) else 503
        message = str(error)
    return render_template("error.html", status=status, message=message), status


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
