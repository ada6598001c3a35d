"""One case: its editor and its history."""

import re
import secrets
from collections.abc import Mapping
from datetime import date

from flask import Blueprint, flash, redirect, render_template, request, url_for

from helpdesk import pictures
from helpdesk.answers import MAX_QUESTION
from helpdesk.casebook.combining import LINES, WORDS, Combined, combine
from helpdesk.casebook.drafts import draft_from_question
from helpdesk.casebook.editing import CaseDetails
from helpdesk.cases import CONTENT_FIELDS, LIVE, STANDING_FIELDS, Case, Content, Status
from helpdesk.errors import Conflict, HelpdeskError, InvalidInput
from helpdesk.fields import as_text
from helpdesk.privacy.masking import mask_text
from helpdesk.text.cleaning import clean
from helpdesk.visibility import is_public, why_hidden
from helpdesk.web import markup
from helpdesk.web.current import Page, agent, desk, done
from helpdesk.web.desk import tickets
from helpdesk.web.desk.bulk import offer_undo, warn_of_stranded
from helpdesk.web.differences import between_revisions, field_differences

pages = Blueprint("editor", __name__, url_prefix="/desk/cases")

_FIELDS = (*CONTENT_FIELDS, "notes", "owner", "status")
_LISTED = 50  # of the cases that one stands for

Form = dict[str, str]


@pages.route("/new", methods=["GET", "POST"])
def new() -> Page:
    if request.method == "POST":
        return _submit(None)
    form = {"status": Status.DRAFT.value, "created": date.today().isoformat()}
    if ticket := tickets.requested().text:
        draft = draft_from_question(mask_text(ticket[:MAX_QUESTION]))
        form |= {"title": draft.title, "question": draft.question}
        flash("This is a customer’s own wording. Take out anything personal before you publish it.")
    return _page(form, None)


@pages.route("/<int:case_id>", methods=["GET", "POST"])
def edit(case_id: int) -> Page:
    details = desk().editing.details(case_id)
    if request.method == "POST":
        return _submit(details)
    form, key = _as_form(details, details.case.version), request.args.get("typed", "")
    if typed := (desk().stash.get(key) or {}).get("typed") if key else None:
        carried = _carried_over(typed, details)
        is_unsaved = any(_tidy(carried.get(name, "")) != form[name] for name in _FIELDS)
        return _page(carried, details, unsaved=key if is_unsaved else "")
    if request.args.get("proposed") and details.imported.proposal:
        form |= details.proposed.texts() | {"proposed": "1"}
    return _page(form, details)


@pages.post("/preview")
def preview() -> Page:
    return markup.render(request.form.get("answer", ""))


@pages.post("/images")
def upload() -> tuple[dict[str, str], int]:
    """For the editor's script."""
    file = request.files.get("image")
    try:
        return {"markdown": desk().images.add(file.read(pictures.MAX_BYTES + 1) if file else b"")}, 201
    except InvalidInput as error:
        return {"error": str(error)}, 400


@pages.get("/<int:case_id>/history")
def history(case_id: int) -> Page:
    details = desk().editing.details(case_id)
    return render_template("desk/history.html", case=details.case, steps=between_revisions(details.history))


@pages.post("/<int:case_id>/restore")
def restore(case_id: int) -> Page:
    desk().editing.restore(case_id, _number("to"), _number("version"), agent())
    flash(f"Restored the text of revision {_number('to')}.")
    return redirect(url_for(".history", case_id=case_id), 303)


@pages.post("/<int:case_id>/mask")
def mask(case_id: int) -> Page:
    desk().review.mask(
        case_id, _number("doubt"), _number("version"), agent(), bool(request.values.get("proposed"))
    )
    return done("Masked.")


@pages.post("/<int:case_id>/unmask")
def unmask(case_id: int) -> Page:
    desk().review.unmask(
        case_id, _number("mask"), _number("version"), agent(), bool(request.values.get("proposed"))
    )
    return done("Restored.")


@pages.post("/<int:case_id>/replies")
def choose_replies(case_id: int) -> Page:
    desk().review.choose_replies(
        case_id, request.form.getlist("reply", type=int), _number("version"), agent()
    )
    return done("The answer is now made of those replies.")


def _submit(details: CaseDetails | None) -> Page:
    """Whatever stops the save, the form comes back as it was typed."""
    standing = (details.case if details else Content()).texts()
    form = {name: standing[name] for name in STANDING_FIELDS} | request.form.to_dict()
    if form.get("action") == "approve":
        form |= {"approved": as_text(True), "status": Status.PUBLISHED}
    if form.get("action") == "theirs":
        form |= {name: form[f"theirs-{name}"] for name in _FIELDS if f"theirs-{name}" in form}

    def again(status: int = 200, **shown: object) -> Page:
        return _page(form, details, unsaved=secrets.token_urlsafe(8), **shown), status

    if key := form.pop("include", ""):
        form["answer"] = f"{form.get('answer', '').rstrip()}\n\n{pictures.as_markdown(key)}"
    if key or form.get("action") == "preview":
        return again()
    # Only the page that showed the overlap says "settled", so text that is kept from it is asked about again.
    is_combined = details is not None and str(details.case.version) not in (
        form.get("version"),
        form.get("settled"),
    )
    try:
        if details and details.case.status not in LIVE:
            way_back = "Undo the merge" if details.case.merged_into else "Bring it back"
            raise Conflict(f"This case is {details.case.status}. {way_back} before you save.")
        if details and is_combined:
            combined = _combined(form, details, LINES)
            form |= combined.mine
            if combined.overlaps:
                theirs = {name: combined.theirs[name] for name in combined.overlaps}
                differences = field_differences(theirs, {name: form[name] for name in theirs})
                return again(409, error=details.changed_meanwhile, conflict=differences, theirs=theirs)
        if details:
            form["version"] = str(details.case.version)
        content = _as_content(form)
        if similar := _unwarned_duplicates(content, form, details):
            form["warned"] = "1"
            return again(similar=similar)
        stood_for = desk().replacing.stands_for(details.case.id if details else 0)
        case = _save(content, form, details)
    except HelpdeskError as error:
        return again(
            409 if isinstance(error, Conflict) else 400 if isinstance(error, InvalidInput) else 503,
            error=error,
        )
    flash("Saved, together with the changes made since you began." if is_combined else "Saved.")
    flash(
        "Customers can find it now." if is_public(case) else f"Customers cannot see it ({why_hidden(case)})."
    )
    before, after = (len(own.replaced) for own in (stood_for, desk().replacing.stands_for(case.id)))
    if after != before:
        flash(
            f"It now stands for {markup.counted(after, 'case')}."
            if after
            else "The cases that it stood for are shown again."
        )
        offer_undo({case.id: case.version})
    warn_of_stranded([case.id])
    flash(form.get("typing", ""), "saved")
    return redirect(url_for(".edit", case_id=case.id), 303)


def _unwarned_duplicates(content: Content, form: Form, details: CaseDetails | None) -> list[Case]:
    if form.get("warned") or (details and content.title == details.case.title):
        return []
    own_id = details.case.id if details else 0
    covered = desk().replacing.stands_for(own_id).waiting
    return [] if covered else desk().editing.similar(content, own_id)


def _save(content: Content, form: Form, details: CaseDetails | None) -> Case:
    notes, status = (
        form.get("notes", ""),
        Status(form["status"]) if form.get("status") in LIVE else Status.DRAFT,
    )
    if details is None:
        return desk().editing.create(content, notes, status, agent(), form.get("owner", ""))
    imported = details.accepted if form.get("proposed") else None
    return desk().editing.save(
        details.case.id,
        details.case.version,
        content,
        notes,
        status,
        agent(),
        imported=imported,
        owner=form.get("owner"),
    )


def _carried_over(typed: Form, details: CaseDetails) -> Form:
    """What was typed, with what a button beside the editor has changed since. If the two overlap, saving will ask."""
    if typed.get("proposed"):  # that text is in no revision, so the form says what it was
        before = {name: typed.get(f"proposed-{name}", "") for name in CONTENT_FIELDS}
        mine = {name: _tidy(typed.get(name, "")) for name in CONTENT_FIELDS}
        typed = (
            typed
            | combine(
                {name: _tidy(text) for name, text in before.items()}, mine, details.proposed.texts(), WORDS
            ).mine
        )
    combined = _combined(typed, details, WORDS)
    return typed if combined.overlaps else typed | combined.mine | {"version": str(details.case.version)}


def _combined(form: Form, details: CaseDetails, unit: re.Pattern[str]) -> Combined:
    version = int(form["version"]) if form.get("version", "").isdecimal() and len(form["version"]) < 10 else 0
    base = _as_form(details, version)
    mine = {name: _tidy(form.get(name, base[name])) for name in _FIELDS}
    return combine(base, mine, _as_form(details, details.case.version), unit)


def _tidy(text: str) -> str:
    return clean(text, keep_indent=True)


def _page(form: Form, details: CaseDetails | None, **shown: object) -> str:
    """`typing` names the slot in which the browser keeps this form's unsaved text."""
    typing = form.get("typing") or " ".join(
        [
            str(details.case.id) if details else "new",
            request.args.get("question", "") + request.args.get("ticket", ""),
            form.get("proposed", ""),
        ]
    )
    shown |= {"categories": desk().editing.categories(), "owners": desk().accounts.agents()}
    shown |= _links(details.case) if details else {}
    return render_template("desk/editor.html", form=form, details=details, typing=typing, **shown)


def _links(case: Case) -> dict[str, object]:
    """What ties the case to others, to questions and to pictures."""
    stands_for = desk().replacing.stands_for(case.id)
    ids = stands_for.waiting + stands_for.replaced
    return {
        "stands_for": stands_for,
        "pictures": desk().images.of(case.id),
        "covered": desk().editing.page(ids, request.args.get("page", 1, type=int), _LISTED),
        "replacement": next(iter(desk().editing.get([case.replaced_by or 0])), None),
        "pins": [pin for pin in desk().pins.every() if pin.case_id == case.id],
    }


def _as_form(details: CaseDetails, version: int) -> Form:
    state = details.as_of(version)
    return {name: as_text(state.get(name)) for name in _FIELDS} | {"version": str(version)}


def _as_content(form: Mapping[str, str]) -> Content:
    return Content(
        **{name: field.from_text(name, form.get(name, "")) for name, field in CONTENT_FIELDS.items()}
    )


def _number(name: str) -> int:
    """A button beside the editor has its own in its address."""
    return request.values.get(name, -1, type=int)
