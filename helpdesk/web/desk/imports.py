"""Importing in the browser: upload, preview, progress, report and undo; and exporting."""

import io
import tempfile
from datetime import date
from pathlib import Path

from flask import Blueprint, redirect, render_template, request, send_file, url_for

from helpdesk.errors import Conflict, InvalidInput, NotFound
from helpdesk.fields import Audience
from helpdesk.transfer.export import SUFFIXES
from helpdesk.transfer.importing import ImportOptions
from helpdesk.transfer.readers import columns
from helpdesk.web.current import Page, agent, csv_download, desk, done

pages = Blueprint("imports", __name__, url_prefix="/desk")

MAX_UPLOAD = 500 << 20


def allow_large_uploads() -> None:
    """It has to run before anything reads the form."""
    if request.endpoint == "imports.listing":
        request.max_content_length = MAX_UPLOAD


@pages.route("/imports", methods=["GET", "POST"])
def listing() -> Page:
    if request.method != "POST":
        return render_template(
            "desk/imports.html", imports=desk().imports.newest(), megabytes=MAX_UPLOAD >> 20
        )
    file = request.files.get("file")
    if not file:
        raise InvalidInput("Choose a file first.", "file")
    return redirect(
        url_for(".one", import_id=desk().imports.upload(file.filename or "", file.stream, agent())), 303
    )


@pages.route("/imports/<int:import_id>", methods=["GET", "POST"])
def one(import_id: int) -> Page:
    if request.method == "POST":
        if request.form.get("action") != "start":
            desk().imports.choose(import_id, _options())
        elif desk().imports.get(import_id)[0].state == "uploaded":
            desk().imports.start(import_id, _options())
        return redirect(url_for(".one", import_id=import_id), 303)
    job, report = desk().imports.get(import_id)
    if job.state != "uploaded":
        return render_template("desk/import.html", job=job, report=report)
    options = ImportOptions(**job.options)
    preview = desk().imports.preview(import_id, options)
    return render_template(
        "desk/preview.html", job=job, options=options, preview=preview, fields=columns.FIELDS
    )


@pages.get("/imports/<int:import_id>/rejected.csv")
def rejected(import_id: int) -> Page:
    job, report = desk().imports.get(import_id)
    if report is None:
        raise NotFound("This import has no report.")
    return csv_download(f"{Path(job.name).stem}-rejected.csv", *report.problems_as_table())


@pages.post("/imports/<int:import_id>/undo")
def undo(import_id: int) -> Page:
    try:
        return done(desk().imports.undo(import_id, agent()), "imports.listing")
    except Conflict as error:
        return done(str(error), "imports.listing")


@pages.post("/export")
def export() -> Page:
    name = f"cases-{date.today()}.{request.form.get('format', '')}"
    if Path(name).suffix not in SUFFIXES or Path(name).name != name:
        raise InvalidInput("Choose one of the formats.", "format")
    with tempfile.TemporaryDirectory(dir=desk().home) as scratch:
        desk().export(path := Path(scratch, name))
        return send_file(io.BytesIO(path.read_bytes()), as_attachment=True, download_name=name)


def _options() -> ImportOptions:
    """Only the columns that the user changed are a mapping, so that other sheets and files keep their own."""
    form = request.form
    sheet, header_row = form.get("sheet", ""), form.get("header-row", type=int)
    is_same_table = form.get("table", f"{header_row} {sheet}") == f"{header_row} {sheet}"
    mapping = {
        field: form[f"map-{field}"]
        for field in columns.FIELDS
        if is_same_table and f"map-{field}" in form and form[f"map-{field}"] != form.get(f"found-{field}")
    }
    return ImportOptions(
        bool(form.get("publish")),
        mapping,
        {"day": True, "month": False}.get(form.get("dates", "")),
        form.get("site", ""),
        form.get("accept", "").split(","),
        bool(form.get("reviewed")),
        form.get("source", ""),
        sheet,
        header_row,
        Audience.named(form.get("audience", Audience.EVERYONE)),
    )
