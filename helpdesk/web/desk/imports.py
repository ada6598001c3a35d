"""Importing in the browser: upload, preview, progress, report, and the queue of drafts."""

import io

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from helpdesk.cases import Filter, Status
from helpdesk.errors import InvalidInput, NotFound
from helpdesk.transfer import spreadsheets
from helpdesk.transfer.importing import ImportOptions
from helpdesk.transfer.readers import columns
from helpdesk.transfer.readers.records import Record
from helpdesk.web.current import Page, agent, desk, done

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
    if request.form.get("action") == "start":
        desk().imports.start(import_id, _options())
        return redirect(url_for(".one", import_id=import_id), 303)
    job, report = desk().imports.get(import_id)
    if job.state != "uploaded":
        return render_template("desk/import.html", job=job, report=report)
    preview = desk().imports.preview(import_id, _options())
    records = [row for row in preview.rows if isinstance(row, Record)]
    left_out = [row for row in preview.rows if not isinstance(row, Record)]
    return render_template(
        "desk/preview.html",
        job=job,
        preview=preview,
        records=records,
        left_out=left_out,
        fields=columns.FIELDS,
    )


@pages.get("/imports/<int:import_id>/rejected.csv")
def rejected(import_id: int) -> Page:
    _, report = desk().imports.get(import_id)
    if report is None:
        raise NotFound("This import has no report.")
    names = list(dict.fromkeys(name for problem in report.problems for name in problem.cells))
    file = io.StringIO()
    rows = (
        [str(p.line), p.outcome, p.reason, *(p.cells.get(name, "") for name in names)]
        for p in report.problems
    )
    spreadsheets.write_csv(file, ["line", "outcome", "reason", *names], rows)
    return Response(
        "\ufeff" + file.getvalue(), mimetype="text/csv", headers={"Content-Disposition": "attachment"}
    )


@pages.post("/imports/<int:import_id>/undo")
def undo(import_id: int) -> Page:
    return done(desk().imports.undo(import_id, agent()), "imports.listing")


@pages.get("/drafts")
def queue() -> Page:
    import_id, start = request.args.get("import", type=int), request.args.get("at", 0, type=int)
    ids = desk().editing.ids(Filter(status=Status.DRAFT, import_id=import_id))[::-1]
    ahead, behind = [id_ for id_ in ids if id_ >= start], [id_ for id_ in ids if id_ < start]
    details = desk().editing.details(ahead[0]) if ahead else None

    def at(case_id: int) -> str:
        return url_for(".queue", at=case_id, **{"import": import_id})  # type: ignore[arg-type]

    return render_template("desk/queue.html", details=details, ahead=len(ahead), behind=behind, at=at)


def _options() -> ImportOptions:
    form = request.form
    mapping = {field: form[f"map-{field}"] for field in columns.FIELDS if f"map-{field}" in form}
    day_first = {"day": True, "month": False}.get(form.get("dates", ""))
    return ImportOptions(
        bool(form.get("publish")), mapping, day_first, form.get("site", ""), form.get("accept", "").split(",")
    )
