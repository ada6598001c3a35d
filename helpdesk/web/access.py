"""Who may reach which route. Everything is closed to visitors unless it is listed here."""

from collections.abc import Iterable
from dataclasses import dataclass

from flask import Blueprint, Flask, abort, g, make_response, redirect, render_template, request, url_for
from flask.sessions import SecureCookieSessionInterface
from flask_login import LoginManager, UserMixin, current_user
from flask_wtf.csrf import CSRFProtect
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from helpdesk.accounts.users import SIGN_IN_LIFETIME, User, digest
from helpdesk.fields import Audience
from helpdesk.web.current import Page, desk

# Endpoints, or whole blueprints.
OPEN_TO_ALL = {
    "static",
    "brand",
    "crawling.robots",
    "account.sign_in",
    "account.setup",
    "single_sign_on",
    "monitoring.health",
    "monitoring.readiness",
    "api-docs",
}
CUSTOMER_PAGES = {"public", "browse", "contact", "crawling.sitemap"}
OPEN_TO_CUSTOMERS = CUSTOMER_PAGES | {"api"}
BY_TOKEN = {"api", "managing", "monitoring.metrics"}  # never by cookie, since these have no CSRF check
FOR_READERS = CUSTOMER_PAGES | {"account"}  # a reader who has signed in gets no further
ADMINS_ONLY = {"admin", "setup"}
_READERS_CANNOT = "Your account can ask questions, and nothing more. An admin can make you an agent."


@dataclass
class SignIn(UserMixin):
    """The cookie holds a token that the store can revoke, and not the user's id."""

    id: str
    user: User


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"


def protect(app: Flask, secret_key: str, without_csrf: Iterable[Blueprint]) -> None:
    app.session_interface = _Cookies()
    app.config.update(
        SECRET_KEY=secret_key,
        SESSION_COOKIE_NAME=f"helpdesk-{digest(secret_key)[:8]}",  # a demo and a real base may share a host
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=SIGN_IN_LIFETIME,
        SESSION_REFRESH_EACH_REQUEST=False,  # or a slow request would bring back a cookie that has changed since
        WTF_CSRF_TIME_LIMIT=None,  # an editor may stay open for hours
    )
    LoginManager(app).user_loader(load_sign_in)
    app.before_request(_guard)
    csrf = CSRFProtect(app)
    for blueprint in without_csrf:
        csrf.exempt(blueprint)


def load_sign_in(token: str) -> SignIn | None:
    user = desk().accounts.signed_in(token)
    return SignIn(token, user) if user else None


def route_is_in(names: set[str]) -> bool:
    return request.endpoint in names or request.blueprint in names


def is_agent() -> bool:
    return current_user.is_authenticated and current_user.user.is_agent


def counts_as_customer() -> bool:
    """Agents trying questions out would distort the insights, unless everyone has to sign in."""
    return desk().settings.require_sign_in or not is_agent()


def widest_audience() -> Audience:
    return Audience.AGENTS if g.get("token_name") or is_agent() else Audience.EVERYONE


def checked_audience(name: str) -> Audience:
    """Only an agent or a token may ask for the agents' cases."""
    audience = Audience.named(name or Audience.EVERYONE)
    if audience not in (Audience.EVERYONE, widest_audience()):
        if current_user.is_authenticated:
            abort(403, _READERS_CANNOT)
        if route_is_in(BY_TOKEN):
            raise _needs_a_token()
        abort(make_response(_to_sign_in()))
    return audience


def _needs_a_token() -> Unauthorized:
    message = "This needs a valid token, sent as: Authorization: Bearer TOKEN"
    return Unauthorized(message, www_authenticate=WWWAuthenticate("bearer"))


def _to_sign_in() -> Page:
    if request.method in ("GET", "HEAD"):
        return redirect(url_for("account.sign_in", next=request.script_root + request.full_path.rstrip("?")))
    return render_template("account/signed_out.html"), 401


def _guard() -> Page | None:
    given = (
        request.authorization.token
        if request.authorization and route_is_in(BY_TOKEN | {"public.ask", "browse.image"})
        else None
    )
    g.token_name = desk().integrations.token_name(given) if given else None
    if request.endpoint is None or route_is_in(OPEN_TO_ALL) or g.token_name:
        return None
    if route_is_in(OPEN_TO_CUSTOMERS) and not desk().settings.require_sign_in:
        return None
    if route_is_in(BY_TOKEN):
        raise _needs_a_token()
    if not current_user.is_authenticated:
        return _to_sign_in()
    if not route_is_in(FOR_READERS) and not is_agent():
        abort(403, _READERS_CANNOT)
    if route_is_in(ADMINS_ONLY) and not current_user.user.is_admin:
        abort(403, "Only an admin can do that.")
    return None
