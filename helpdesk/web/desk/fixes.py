"""The common fixes, and the draft that each can become."""

from flask import Blueprint, flash, redirect, render_template, request, url_for

from helpdesk.casebook.common_fixes import PAGE
from helpdesk.fields import Audience
from helpdesk.web import paging
from helpdesk.web.current import Page, agent, desk, done
from helpdesk.web.markup import counted

pages = Blueprint("fixes", __name__, url_prefix="/desk/fixes")

_LISTED = 10  # of each fix's cases; the draft lists them all


@pages.get("")
def common() -> Page:
    found = desk().common_fixes.every()
    page = paging.requested(len(found), PAGE)
    fixes = desk().common_fixes.described(found[page.offset : page.offset + page.size])
    return render_template(
        "desk/fixes.html",
        fixes=[(fix, desk().editing.get(fix.case_ids[:_LISTED])) for fix in fixes],
        page=page,
        coverage=desk().insights.coverage(),
    )


@pages.post("")
def draft() -> Page:
    drafted = desk().common_fixes.draft(request.form.get("case", 0, type=int), agent())
    answer, cases = drafted.answer, counted(drafted.covered, "case")
    if drafted.opposed:
        flash(f"Left out, since their advice differs: {counted(drafted.opposed, 'case')}.")
    if answer.approved:
        return done(
            f"The answer now stands for {cases} more. Its page lets you give them back.", "fixes.common"
        )
    flash(
        f"Title it with the problem, and write what the team stands behind. Once approved, it stands for {cases}."
    )
    if answer.audience is Audience.AGENTS:
        flash("Its text is from a case for agents only, so it is for agents too until you change that.")
    return redirect(url_for("editor.edit", case_id=answer.id), 303)
