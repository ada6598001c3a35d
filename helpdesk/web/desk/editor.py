"""One case: its editor and its history."""

from collections.abc import Mapping
from datetime import date

from flask import Blueprint, flash, redirect, render_template, request, url_for

from helpdesk.cases import Content, Status
from helpdesk.errors import Conflict, HelpdeskError, InvalidInput
from helpdesk.privacy import masking
from helpdesk.service.editing import Folder
from helpdesk.web import markup
from helpdesk.web.context import Page, agent, desk, done
from helpdesk.web.differences import between_revisions, field_differences

pages = Blueprint("editor", __name__, url_prefix="/desk/cases")

_FIELDS = ("title", "question", "answer", "category", "tags", "created", "url", "notes", "status")


@pages.route("/new", methods=["GET", "POST"])
def new() -> Page:
    if request.method == "POST":
        return _submit(None)
    form = {"status": Status.DRAFT.value, "created": date.today().isoformat()}
    if asked := desk().feedback.question(request.args.get("question", 0, type=int)):
        text = masking.plain(asked.text)
        title, _, rest = text.partition("\n")
        form |= {"title": title, "question": rest.strip()} if len(title) <= 150 else {"question": text}
        flash("This is a customer’s own wording. Take out anything personal before you publish it.")
    return render_template("desk/editor.html", form=form, folder=None, categories=desk().editing.categories())


@pages.route("/<int:case_id>", methods=["GET", "POST"])
def edit(case_id: int) -> Page:
    folder = desk().editing.folder(case_id)
    if request.method == "POST":
        return _submit(folder)
    return render_template(
        "desk/editor.html", form=_as_form(folder), folder=folder, categories=desk().editing.categories()
    )


@pages.post("/preview")
def preview() -> Page:
    return markup.render(request.form.get("answer", ""))


@pages.get("/<int:case_id>/history")
def history(case_id: int) -> Page:
    folder = desk().editing.folder(case_id)
    return render_template("desk/history.html", case=folder.case, steps=between_revisions(folder.history))


@pages.post("/<int:case_id>/restore")
def restore(case_id: int) -> Page:
    wanted, seen = request.form.get("to", 0, type=int), request.form.get("version", 0, type=int)
    desk().editing.restore(case_id, wanted, seen, agent())
    flash(f"Restored the text of revision {wanted}.")
    return redirect(url_for(".history", case_id=case_id), 303)


@pages.post("/<int:case_id>/unmask")
def unmask(case_id: int) -> Page:
    desk().vetting.unmask(
        case_id, request.form.get("mask", -1, type=int), request.form.get("version", 0, type=int), agent()
    )
    return done("Restored.")


@pages.post("/<int:case_id>/replies")
def choose_replies(case_id: int) -> Page:
    desk().vetting.choose_replies(
        case_id, request.form.getlist("reply", type=int), request.form.get("version", 0, type=int), agent()
    )
    return done("The answer is now made of those replies.")


def _submit(folder: Folder | None) -> Page:
    """Whatever stops the save, the form comes back as it was typed."""
    form, editing = request.form.to_dict(), desk().editing

    def again(status: int = 200, **shown: object) -> Page:
        return render_template("desk/editor.html", form=form, folder=folder, **shown), status

    if form.get("action") == "preview":
        return again()
    try:
        content, notes = _as_content(form), form.get("notes", "")
        status = request.form.get("status", Status.DRAFT, type=Status)
        reworded = folder is None or content.title != folder.case.title
        if (
            reworded
            and not form.get("warned")
            and (similar := editing.similar(content, folder.case.id if folder else None))
        ):
            form["warned"] = "1"
            return again(similar=similar)
        if folder is None:
            case = editing.create(content, notes, status, agent())
        else:
            case = editing.save(
                folder.case.id, request.form.get("version", 0, type=int), content, notes, status, agent()
            )
    except Conflict as error:
        assert folder is not None
        folder = editing.folder(folder.case.id)
        form["version"] = str(folder.case.version)  # now that the agent sees both, saving again is a choice
        theirs = _as_form(folder)
        typed = {name: form.get(name, "").replace("\r\n", "\n").strip() for name in _FIELDS}
        return again(409, error=error, conflict=field_differences(theirs, typed))
    except HelpdeskError as error:
        return again(400 if isinstance(error, InvalidInput) else 503, error=error)
    flash(
        "Saved. Customers can find it now."
        if case.status is Status.PUBLISHED
        else "Saved. Customers cannot see it."
    )
    return redirect(url_for(".edit", case_id=case.id), 303)


def _as_form(folder: Folder) -> dict[str, str]:
    case = folder.case
    values = {"tags": ", ".join(case.tags), "created": str(case.created or ""), "notes": folder.notes}
    return case.values() | values | {"status": case.status.value, "version": str(case.version)}


def _as_content(form: Mapping[str, str]) -> Content:
    try:
        created = date.fromisoformat(form["created"]) if form.get("created") else None
    except ValueError:
        raise InvalidInput("Write the date as 2024-03-25.", "created") from None
    texts = {name: form.get(name, "") for name in ("title", "question", "answer", "category", "url")}
    return Content(**texts, tags=tuple(form.get("tags", "").split(",")), created=created)
