"""The list of cases, and what can be done to many at once."""

from flask import Blueprint, flash, redirect, render_template, request, url_for

from helpdesk.cases import Filter, Status
from helpdesk.errors import InvalidInput
from helpdesk.web.current import Page, agent, desk, done

pages = Blueprint("cases", __name__, url_prefix="/desk")

_DONE = {
    "publish": "Published",
    "unpublish": "Made drafts of",
    "archive": "Archived",
    "delete": "Deleted",
    "undelete": "Brought back",
    "tag": "Tagged",
    "untag": "Took the tag off",
    "categorise": "Categorised",
}
_UNDO_AT_ONCE = 50  # more ids would not fit in the cookie; they can be brought back from "Deleted"


@pages.get("/")
def home() -> Page:
    return redirect(url_for(".listing"))


@pages.get("/cases")
def listing() -> Page:
    chosen, editing = _filter(), desk().editing
    page = editing.page(chosen, request.args.get("page", 1, type=int))
    return render_template(
        "desk/cases.html",
        page=page,
        chosen=chosen,
        counts=desk().counts(),
        waiting=desk().review.count_waiting_texts(),
        categories=editing.categories(),
    )


@pages.post("/cases")
def apply() -> Page:
    action, value, editing = request.form.get("action", ""), request.form.get("value", ""), desk().editing
    everything = bool(request.form.get("all"))
    ids = editing.ids(_filter()) if everything else request.form.getlist("id", type=int)
    if not ids:
        return done("Tick some cases first.")
    try:
        if everything:
            count, held = editing.apply_without_review(action, ids, value, agent())
        else:
            count, held = editing.apply(action, ids, value, agent()), 0
    except InvalidInput as error:
        return done(str(error))
    if held:
        flash(
            f"Left as drafts, since an agent has to look at each: {held:,}. Tick them, or use the review queue."
        )
    if action == "delete" and 0 < count == len(ids) <= _UNDO_AT_ONCE:
        flash(",".join(map(str, ids)), "undelete")
    return done(f"{_DONE[action]} {count:,} {'case' if count == 1 else 'cases'}.")


def _filter() -> Filter:
    status = request.args.get("status", type=Status)
    return Filter(
        request.args.get("q", "")[:500],
        status,
        request.args.get("category", ""),
        request.args.get("tag", ""),
        request.args.get("import", type=int),
    )
