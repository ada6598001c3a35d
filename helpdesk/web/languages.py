"""The language of the customers' pages, which the browser chooses. The desk is in English."""

from flask import Flask, request
from flask_babel import Babel, get_locale, gettext
from werkzeug.wrappers import Response

from helpdesk.resources import TRANSLATIONS

LANGUAGES = ("en", "de", "es", "fr", "it", "nl", "pt")


def register(app: Flask) -> None:
    Babel(app, default_translation_directories=str(TRANSLATIONS), locale_selector=_chosen)
    app.jinja_env.globals.update(locale=get_locale)
    app.after_request(_vary)


def widget_texts() -> dict[str, str]:
    return {
        "sure": gettext("These solved cases may help"),
        "doubtful": gettext("These cases may be related"),
        "approved": gettext("The team’s answer"),
        "english": gettext("This help centre searches in English. Ask in English for better answers."),
    }


def _chosen() -> str:
    """The first that the browser asks for. A region does not matter: de-CH is German."""
    asked = (tag.partition("-")[0].lower() for tag, quality in request.accept_languages if quality)
    return (
        "en"
        if request.path.startswith("/desk")
        else next((code for code in asked if code in LANGUAGES), "en")
    )


def _vary(response: Response) -> Response:
    if response.mimetype in ("text/html", "application/json"):
        response.vary.add("Accept-Language")
    return response
