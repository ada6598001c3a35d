"""Signing in by OpenID Connect. Authlib checks the state, the nonce, and the token's signature, issuer and expiry."""

import logging
from typing import Any

from flask import Blueprint, current_app, render_template, request, session, url_for

from helpdesk.accounts import identities
from helpdesk.errors import InvalidInput, NotFound, Refused
from helpdesk.web import account
from helpdesk.web.current import Page, desk

pages = Blueprint("single_sign_on", __name__, url_prefix="/desk/sign-in")

_TIMEOUT_SECONDS = 10
_CLOCK_SECONDS = 30  # by which the provider's clock may differ
_LONGEST_NEXT = 1_000  # characters; the address waits in a cookie
_log = logging.getLogger("helpdesk")


@pages.get("/provider")
def start() -> Page:
    from authlib.common.errors import AuthlibBaseError

    client, wanted = _client(), request.args.get("next", "")
    session["next"] = wanted if len(wanted) <= _LONGEST_NEXT else ""
    try:
        return client.authorize_redirect(url_for(".finish", _external=True))
    except (AuthlibBaseError, OSError, RuntimeError, ValueError) as error:
        return _failed(error)


@pages.get("/callback")
def finish() -> Page:
    from authlib.common.errors import AuthlibBaseError
    from joserfc.errors import JoseError

    client = _client()
    try:
        token = desk().accounts.sign_in_as(identities.identity(_claims(client), desk().settings))
    except (Refused, InvalidInput) as error:
        return render_template("account/sign_in.html", error=error), 403
    except (AuthlibBaseError, JoseError, OSError, RuntimeError, ValueError) as error:
        return _failed(error)
    return account.enter(token, session.pop("next", ""))


def _claims(client: Any) -> dict[str, Any]:
    """Some providers keep the ID token short, and give the rest on request."""
    token = client.authorize_access_token(leeway=_CLOCK_SECONDS)
    if not (claims := token.get("userinfo")):
        raise Refused("Your sign-in provider did not say who you are. Its scopes must include openid.")
    is_whole = all(identities.values(claims, name) for name in identities.needed_claims(desk().settings))
    if is_whole or "userinfo_endpoint" not in client.server_metadata:
        return dict(claims)
    further = client.userinfo(token=token)
    return {**further, **claims} if further.get("sub") == claims["sub"] else dict(claims)


def _failed(error: Exception) -> Page:
    """The error's own text may come from the address, so only its kind and its code are logged."""
    _log.warning("Single sign-on failed: %s %.40a", type(error).__name__, getattr(error, "error", ""))
    if isinstance(error, OSError):
        message, status = "The sign-in provider cannot be reached just now. Try again in a moment.", 502
    else:
        message, status = (
            "That sign-in was cancelled, has expired, or could not be verified. Start it again.",
            401,
        )
    return render_template("account/sign_in.html", error=message), status


def _client() -> Any:
    """Made on first use, so that a provider that is down does not stop the server from starting."""
    from authlib.integrations.flask_client import OAuth

    settings = desk().settings
    if not settings.oidc_issuer:
        raise NotFound("Single sign-on is not set up.")
    if "helpdesk.provider" not in current_app.extensions:
        current_app.extensions["helpdesk.provider"] = OAuth(current_app).register(
            "provider",
            client_id=settings.oidc_client_id,
            client_secret=settings.oidc_client_secret or None,
            server_metadata_url=f"{settings.oidc_issuer.rstrip('/')}/.well-known/openid-configuration",
            client_kwargs={
                "scope": settings.oidc_scopes,
                "code_challenge_method": "S256",
                "default_timeout": _TIMEOUT_SECONDS,
            },
        )
    return current_app.extensions["helpdesk.provider"]
