"""The review queue: drafts, and new text for published cases."""

from flask import Blueprint, flash, redirect, render_template, request, url_for

from helpdesk.errors import Conflict
from helpdesk.web.current import Page, agent, desk, done
from helpdesk.web.desk.bulk import offer_undo
from helpdesk.web.differences import field_differences
from helpdesk.web.markup import render_with_words_marked

pages = Blueprint("queue", __name__, url_prefix="/desk/drafts")

_END = -1  # in place of a case, after the last


@pages.get("")
def show() -> Page:
    import_id, wanted = request.args.get("import", type=int), request.args.get("at", type=int)
    ids = desk().review.queue(import_id)
    at = len(ids) if wanted == _END else ids.index(wanted) if wanted in ids else 0
    details = desk().editing.details(ids[at]) if at < len(ids) else None

    def address(position: int) -> str:
        case_id = ids[position] if position < len(ids) else _END
        return url_for(".show", at=case_id, **{"import": import_id})  # type: ignore[arg-type]

    return render_template(
        "desk/queue.html",
        details=details,
        changes=field_differences(details.case.values(), details.proposed.values()) if details else {},
        marked=render_with_words_marked,
        at=at,
        total=len(ids),
        address=address,
    )


@pages.post("/<int:case_id>")
def decide(case_id: int) -> Page:
    review, version = desk().review, request.form.get("version", 0, type=int)
    try:
        if request.form.get("action") == "keep":
            review.keep_old_text(case_id, version, agent())
            return done("Kept the old text.", "queue.show")
        is_new_text = desk().editing.details(case_id).imported.proposal
        review.publish(case_id, version, agent())
        offer_undo({} if is_new_text else {case_id: version + 1})  # its history restores the old text
        return done("Published 1 case.", "queue.show")
    except Conflict as error:
        flash(f"{error} Nothing was changed; read it again.")
        return redirect(url_for(".show", at=case_id, **{"import": request.args.get("import", type=int)}), 303)  # type: ignore[arg-type]
