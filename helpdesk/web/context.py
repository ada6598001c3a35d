"""What views need from the running application."""

from flask import current_app

from helpdesk.service.desk import Helpdesk


def desk() -> Helpdesk:
    return current_app.extensions["helpdesk"]
