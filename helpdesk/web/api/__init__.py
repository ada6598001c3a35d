"""The JSON API. Its OpenAPI document is made from the same schemas that check requests."""

from flask import Flask, request
from flask_smorest import Api
from werkzeug.wrappers import Response

from helpdesk.web.api import answers, cases
from helpdesk.web.api.schemas import PREFIX, ErrorSchema
from helpdesk.web.current import desk

BLUEPRINTS = (answers.routes, cases.routes)


class _Api(Api):
    ERROR_SCHEMA = ErrorSchema

    def _register_error_handlers(self) -> None:
        """`web.errors` answers for the API and the pages alike."""


def register(app: Flask) -> None:
    app.config.update(
        API_TITLE="Helpdesk",
        API_VERSION="1",
        OPENAPI_VERSION="3.0.3",
        OPENAPI_URL_PREFIX=PREFIX,
        OPENAPI_JSON_PATH="openapi.json",
        API_SPEC_OPTIONS={"servers": [{"url": desk_prefix}]}
        if (desk_prefix := app.extensions["helpdesk"].settings.prefix)
        else {},
    )
    api = _Api(app)
    api.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    for blueprint in BLUEPRINTS:
        api.register_blueprint(blueprint)
    app.after_request(_allow_the_widget)


def _allow_the_widget(response: Response) -> Response:
    if request.endpoint == "api.ask":
        response.vary.add("Origin")
        if request.origin and request.origin in desk().integrations.origins():
            response.access_control_allow_origin = request.origin
            response.headers.update(
                {"Access-Control-Allow-Headers": "Content-Type", "Access-Control-Max-Age": "600"}
            )
    return response
