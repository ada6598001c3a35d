"""What views need from the running application."""

import io
from collections.abc import Iterable
from contextlib import suppress

from flask import current_app, flash, g, redirect, request, send_file, url_for
from flask_login import current_user
from werkzeug.wrappers import Response

from helpdesk.desk import Helpdesk
from helpdesk.errors import StorageError
from helpdesk.settings import Settings
from helpdesk.transfer.spreadsheets import Cells, write_csv

Page = str | Response | tuple[str, int]


def desk() -> Helpdesk:
    return current_app.extensions["helpdesk"]


def settings() -> Settings:
    """With what admins have set in the desk. If the base cannot be read, an error page still needs a name."""
    if "settings" not in g:
        g.settings = desk().settings
        with suppress(StorageError):
            g.settings = desk().site.settings()
    return g.settings


def agent() -> str:
    return current_user.user.name


def local_address(address: str | None, fallback: str) -> str:
    """An address from a form is followed only if it stays on this site."""
    local = address and address.startswith("/") and address.isprintable() and address[1:2] not in ("/", "\\")
    return address if address and local else url_for(fallback)


def done(message: str, fallback: str = "cases.listing") -> Response:
    """Reports a change, and returns to the page that the form named."""
    flash(message)
    # A button beside the editor sends the editor's form along.
    if case_id := request.form.get("editing", type=int):
        return back_to_editor(case_id)
    return redirect(local_address(request.form.get("back"), fallback), 303)


def back_to_editor(case_id: int) -> Response:
    typed = desk().stash.put({"typed": request.form.to_dict()})
    return redirect(url_for("editor.edit", case_id=case_id, typed=typed), 303)


def csv_download(name: str, headers: Cells, rows: Iterable[Cells]) -> Response:
    write_csv(file := io.StringIO(), headers, rows)
    return send_file(
        io.BytesIO(file.getvalue().encode("utf-8-sig")), "text/csv", as_attachment=True, download_name=name
    )
