"""The list of cases."""

from flask import Blueprint, redirect, render_template, request, url_for

from helpdesk.cases import Filter, Standing, Status
from helpdesk.imported import digest
from helpdesk.store.database import now
from helpdesk.web.current import Page, desk

pages = Blueprint("cases", __name__, url_prefix="/desk")


@pages.get("/")
def home() -> Page:
    return redirect(url_for(".listing"))


@pages.get("/cases")
def listing() -> Page:
    chosen, editing, at = requested_filter(), desk().editing, now()
    ids = editing.ids(chosen)
    return render_template(
        "desk/cases.html",
        page=editing.page(ids, request.args.get("page", 1, type=int)),
        shown={"shown": fingerprint(ids), "shown_at": at.isoformat()},
        chosen=chosen,
        counts=desk().counts(),
        waiting=desk().review.count_waiting_texts(),
        categories=editing.categories(),
    )


def requested_filter() -> Filter:
    return Filter(
        request.args.get("q", "")[:500],
        request.args.get("status", type=Status),
        request.args.get("category", ""),
        request.args.get("tag", ""),
        request.args.get("import", type=int),
        standing=request.args.get("standing", type=Standing),
    )


def fingerprint(ids: list[int]) -> str:
    """It lets an action on "all that were found" know whether it has the same cases."""
    return digest(ids)
