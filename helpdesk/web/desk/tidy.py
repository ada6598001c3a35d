"""Duplicates, outdated fixes, cases due for review, and synonyms."""

from flask import Blueprint, flash, redirect, render_template, request, url_for

from helpdesk.casebook.duplicates import PAGE
from helpdesk.errors import InvalidInput
from helpdesk.web import paging
from helpdesk.web.current import Page, agent, desk, done

pages = Blueprint("tidy", __name__, url_prefix="/desk")

_DUE_PAGE = 50


@pages.get("/duplicates")
def duplicates() -> Page:
    chosen = desk().editing.get(request.args.getlist("id", type=int)[:2])
    if len(chosen) == 2:
        return render_template("desk/duplicates.html", pairs=[chosen], page=None)
    page = paging.requested(desk().duplicates.count(), PAGE)
    return render_template(
        "desk/duplicates.html", pairs=desk().duplicates.likely(page.size, page.offset), page=page
    )


@pages.get("/cases/<int:case_id>/merge")
def merge_into(case_id: int) -> Page:
    try:
        other = desk().editing.by_number(request.args.get("into", ""))
    except InvalidInput as error:
        flash(str(error))
        return redirect(url_for("editor.edit", case_id=case_id))
    return redirect(url_for(".duplicates", id=[other.id, case_id]))


@pages.post("/cases/<int:case_id>/merge")
def merge(case_id: int) -> Page:
    desk().duplicates.merge(case_id, request.form.get("into", 0, type=int), agent())
    flash(str(case_id), "unmerge")
    return done("Merged. The duplicate’s wording and links now lead to the case you kept.", "tidy.duplicates")


@pages.post("/cases/<int:case_id>/unmerge")
def unmerge(case_id: int) -> Page:
    desk().duplicates.unmerge(case_id, agent())
    return done("The merge is undone.", "tidy.duplicates")


@pages.post("/cases/<int:case_id>/keep-apart")
def keep_apart(case_id: int) -> Page:
    desk().duplicates.keep_apart(case_id, request.form.get("other", 0, type=int))
    return done("That pair will not be suggested again.", "tidy.duplicates")


@pages.route("/synonyms", methods=["GET", "POST"])
def synonyms() -> Page:
    if request.method == "POST":
        try:
            desk().synonyms.add(request.form.get("words", ""))
        except InvalidInput as error:
            return render_template("desk/synonyms.html", sets=desk().synonyms.every(), error=error), 400
        return done("Added. It applies from the next question.", "tidy.synonyms")
    return render_template("desk/synonyms.html", sets=desk().synonyms.every())


@pages.post("/synonyms/<int:set_id>/remove")
def remove_synonyms(set_id: int) -> Page:
    desk().synonyms.remove(set_id)
    return done("Removed.", "tidy.synonyms")


@pages.get("/review")
def review() -> Page:
    every = desk().outdated.due(request.args.get("owner", ""))
    due = {one.case_id: one for one in every if "all" in request.args or not one.is_idle}
    page = paging.requested(len(due), _DUE_PAGE)
    return render_template(
        "desk/review.html",
        cases=desk().editing.get(list(due)[page.offset : page.offset + page.size]),
        page=page,
        due=due,
        idle=len(every) - len(due),
        owners=desk().accounts.agents(),
    )


@pages.get("/outdated")
def outdated() -> Page:
    every = desk().outdated.disagreements()
    page = paging.requested(len(every), PAGE)
    listed = [
        (one, desk().editing.get([one.older, one.newer]))
        for one in every[page.offset : page.offset + page.size]
    ]
    return render_template("desk/outdated.html", listed=listed, page=page)


@pages.post("/cases/<int:case_id>/reviewed")
def reviewed(case_id: int) -> Page:
    desk().outdated.mark_reviewed(case_id)
    return done("Marked as still right.", "tidy.review")
