"""Replacing a case with another, giving it back, and pinning an answer to a question."""

from flask import Blueprint, flash, render_template, request

from helpdesk.web import paging
from helpdesk.web.current import Page, agent, desk, done
from helpdesk.web.markup import counted

pages = Blueprint("standing", __name__, url_prefix="/desk")

_PAGE = 50


@pages.post("/cases/<int:case_id>/replace")
def replace(case_id: int) -> Page:
    """By the replacement's id or, from the editor, by its number."""
    new_id = request.form.get("by", type=int) or desk().editing.by_number(request.form.get("number", "")).id
    desk().replacing.replace(case_id, new_id, agent())
    flash(str(case_id), "give back")
    return done("Replaced. Its wording and its link now lead to the other case.", "tidy.outdated")


@pages.post("/cases/<int:case_id>/give-back")
def give_back(case_id: int) -> Page:
    desk().replacing.give_back([case_id], agent())
    return done("The case is no longer replaced.")


@pages.post("/cases/<int:case_id>/give-all-back")
def give_all_back(case_id: int) -> Page:
    replaced, waiting = desk().replacing.stands_for(case_id)
    desk().replacing.give_back(replaced + waiting, agent())
    return done(f"It no longer stands for {counted(len(replaced + waiting), 'case')}.")


@pages.post("/cases/<int:case_id>/leave-out")
def leave_out(case_id: int) -> Page:
    desk().replacing.leave_out(case_id, request.values.get("other", 0, type=int), agent())
    return done("Left out. That case speaks for itself.")


@pages.get("/pins")
def pins() -> Page:
    every = desk().pins.every()
    page = paging.requested(len(every), _PAGE)
    listed = every[page.offset : page.offset + page.size]
    cases = {case.id: case for case in desk().editing.get([pin.case_id for pin in listed])}
    return render_template("desk/pins.html", listed=listed, cases=cases, page=page)


@pages.post("/cases/<int:case_id>/pins")
def pin(case_id: int) -> Page:
    desk().pins.pin(request.form.get("pinned", ""), case_id, agent())
    return done(
        "Pinned. This answer now comes first for that question, and for others that mean the same.",
        "standing.pins",
    )


@pages.post("/pins/<int:pin_id>/remove")
def unpin(pin_id: int) -> Page:
    desk().pins.remove(pin_id)
    return done("The pin is removed.", "standing.pins")
