"""The web application. Views parse the request, call `Helpdesk` and render."""

from collections.abc import Sequence

from flask import Flask, Response, request, session
from werkzeug.local import LocalProxy
from werkzeug.middleware.proxy_fix import ProxyFix

from helpdesk.desk import Helpdesk
from helpdesk.resources import TEMPLATES
from helpdesk.search import methods
from helpdesk.visibility import is_public, public_link, why_hidden
from helpdesk.web import (
    access,
    account,
    addresses,
    api,
    brand,
    browse,
    charts,
    contact,
    crawling,
    errors,
    languages,
    markup,
    monitoring,
    public,
    resending,
    single_sign_on,
    throttling,
)
from helpdesk.web.current import local_address, settings
from helpdesk.web.desk import (
    admin,
    bulk,
    cases,
    editor,
    fixes,
    imports,
    inbox,
    insights,
    queue,
    setup,
    standing,
    tickets,
    tidy,
)

_MAX_BODY = 16 << 20  # bytes: the longest case, percent-encoded
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",  # addresses hold customers' questions
}


def create_app(desk: Helpdesk, examples: Sequence[str] = ()) -> Flask:
    """`examples` are the questions that the demo offers."""
    app = Flask(__name__, template_folder=TEMPLATES, static_folder=TEMPLATES / "static")
    app.extensions["helpdesk"] = desk
    app.config.update(
        MAX_CONTENT_LENGTH=_MAX_BODY, MAX_FORM_MEMORY_SIZE=_MAX_BODY, SEND_FILE_MAX_AGE_DEFAULT=600
    )
    if hops := desk.settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1, x_host=1)  # type: ignore[method-assign]
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        examples=examples,
        settings=LocalProxy(settings),
        ticket_form=addresses.ticket_form,
        absolute=addresses.absolute,
        methods=methods.COMPARED_WITH_BASELINE,
        is_agent=access.is_agent,
    )
    app.jinja_env.tests.update(
        safe_link=markup.is_safe_link,
        ticket_number=markup.is_ticket_number,
        public=is_public,
        opens_in_place=markup.opens_in_place,
    )
    app.jinja_env.filters.update(
        local_address=local_address,
        markdown=markup.render,
        public_link=lambda case: public_link(case, desk.settings.public_links),
        for_mail=lambda text: markup.render_for_mail(text, addresses.absolute("")),
        preview=markup.preview,
        page=addresses.of_case,
        why_hidden=why_hidden,
        marked=markup.marked,
        counted=markup.counted,
        short_day=lambda day: f"{day.day} {day:%b}",
        heat_cells=charts.heat_cells,
    )
    for module in (
        monitoring,
        brand,
        public,
        browse,
        contact,
        crawling,
        setup,
        account,
        single_sign_on,
        fixes,
        standing,
        inbox,
        cases,
        bulk,
        editor,
        imports,
        queue,
        tidy,
        tickets,
        insights,
        admin,
    ):
        app.register_blueprint(module.pages)
    api.register(app)
    languages.register(app)
    app.before_request(imports.allow_large_uploads)
    # These act for no signed-in user, so there is nothing to forge.
    access.protect(
        app,
        desk.accounts.secret_key(),
        without_csrf=(public.pages, browse.pages, contact.pages, *api.BLUEPRINTS),
    )
    throttling.limit(app, desk)
    resending.guard(app)
    app.register_error_handler(Exception, errors.respond)
    app.after_request(_with_headers)
    return app


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    # After signing out, Back must show no page that needed the sign-in.
    is_private = request.endpoint != "static" and "_user_id" in session
    response.headers.setdefault("Cache-Control", "no-store" if is_private else "private, no-cache")
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=15552000"
    return response
