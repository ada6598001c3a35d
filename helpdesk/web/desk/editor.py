"""One case: its editor and its history."""

from collections.abc import Mapping
from datetime import date

from flask import Blueprint, flash, redirect, render_template, request, url_for

from helpdesk.casebook.editing import CaseDetails
from helpdesk.cases import CONTENT_FIELDS, Content, Status
from helpdesk.errors import Conflict, HelpdeskError, InvalidInput
from helpdesk.privacy import masking
from helpdesk.visibility import is_public
from helpdesk.web import markup
from helpdesk.web.current import Page, agent, desk, done
from helpdesk.web.differences import between_revisions, field_differences

pages = Blueprint("editor", __name__, url_prefix="/desk/cases")

_FIELDS = (*CONTENT_FIELDS, "notes", "status")
_LONGEST_TITLE = 150  # characters; a longer first line is the question itself


@pages.route("/new", methods=["GET", "POST"])
def new() -> Page:
    if request.method == "POST":
        return _submit(None)
    form = {"status": Status.DRAFT.value, "created": date.today().isoformat()}
    if asked := desk().feedback.question(request.args.get("question", 0, type=int)):
        text = masking.mask_text(asked.text)
        title, _, rest = text.partition("\n")
        form |= (
            {"title": title, "question": rest.strip()} if len(title) <= _LONGEST_TITLE else {"question": text}
        )
        flash("This is a customer’s own wording. Take out anything personal before you publish it.")
    return render_template(
        "desk/editor.html", form=form, details=None, categories=desk().editing.categories()
    )


@pages.route("/<int:case_id>", methods=["GET", "POST"])
def edit(case_id: int) -> Page:
    details = desk().editing.details(case_id)
    if request.method == "POST":
        return _submit(details)
    form = _as_form(details)
    if request.args.get("proposed") and details.imported.proposal:
        form |= details.proposed.texts() | {"proposed": "1"}
    return render_template(
        "desk/editor.html", form=form, details=details, categories=desk().editing.categories()
    )


@pages.post("/preview")
def preview() -> Page:
    return markup.render(request.form.get("answer", ""))


@pages.get("/<int:case_id>/history")
def history(case_id: int) -> Page:
    details = desk().editing.details(case_id)
    return render_template("desk/history.html", case=details.case, steps=between_revisions(details.history))


@pages.post("/<int:case_id>/restore")
def restore(case_id: int) -> Page:
    wanted, seen = request.form.get("to", 0, type=int), request.form.get("version", 0, type=int)
    desk().editing.restore(case_id, wanted, seen, agent())
    flash(f"Restored the text of revision {wanted}.")
    return redirect(url_for(".history", case_id=case_id), 303)


@pages.post("/<int:case_id>/mask")
def mask(case_id: int) -> Page:
    desk().review.mask(
        case_id,
        request.form.get("doubt", -1, type=int),
        request.form.get("version", 0, type=int),
        agent(),
        bool(request.form.get("proposed")),
    )
    return done("Masked.")


@pages.post("/<int:case_id>/unmask")
def unmask(case_id: int) -> Page:
    desk().review.unmask(
        case_id,
        request.form.get("mask", -1, type=int),
        request.form.get("version", 0, type=int),
        agent(),
        bool(request.form.get("proposed")),
    )
    return done("Restored.")


@pages.post("/<int:case_id>/replies")
def choose_replies(case_id: int) -> Page:
    desk().review.choose_replies(
        case_id, request.form.getlist("reply", type=int), request.form.get("version", 0, type=int), agent()
    )
    return done("The answer is now made of those replies.")


def _submit(details: CaseDetails | None) -> Page:
    """Whatever stops the save, the form comes back as it was typed."""
    form, editing = request.form.to_dict(), desk().editing

    def again(status: int = 200, **shown: object) -> Page:
        return render_template("desk/editor.html", form=form, details=details, **shown), status

    if form.get("action") == "preview":
        return again()
    try:
        content, notes = _as_content(form), form.get("notes", "")
        status = request.form.get("status", Status.DRAFT, type=Status)
        reworded = details is None or content.title != details.case.title
        if (
            reworded
            and not form.get("warned")
            and (similar := editing.similar(content, details.case.id if details else None))
        ):
            form["warned"] = "1"
            return again(similar=similar)
        if details is None:
            case = editing.create(content, notes, status, agent())
        else:
            version, imported = (
                request.form.get("version", 0, type=int),
                details.accepted if form.get("proposed") else None,
            )
            case = editing.save(details.case.id, version, content, notes, status, agent(), imported=imported)
    except Conflict as error:
        assert details is not None
        details = editing.details(details.case.id)
        form["version"] = str(details.case.version)  # now that the agent sees both, saving again is a choice
        theirs = _as_form(details)
        typed = {name: form.get(name, "").replace("\r\n", "\n").strip() for name in _FIELDS}
        return again(409, error=error, conflict=field_differences(theirs, typed))
    except HelpdeskError as error:
        return again(400 if isinstance(error, InvalidInput) else 503, error=error)
    flash("Saved. Customers can find it now." if is_public(case) else "Saved. Customers cannot see it.")
    return redirect(url_for(".edit", case_id=case.id), 303)


def _as_form(details: CaseDetails) -> dict[str, str]:
    case = details.case
    return case.texts() | {"notes": details.notes, "status": case.status.value, "version": str(case.version)}


def _as_content(form: Mapping[str, str]) -> Content:
    return Content(
        **{name: field.from_text(name, form.get(name, "")) for name, field in CONTENT_FIELDS.items()}
    )
