"""Actions on the ticked cases or on all that were found: confirming large ones, and undoing any."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for

from helpdesk.casebook import bulk
from helpdesk.errors import InvalidInput
from helpdesk.web.current import Page, agent, desk, done
from helpdesk.web.desk.cases import fingerprint, requested_filter
from helpdesk.web.markup import counted

pages = Blueprint("bulk", __name__, url_prefix="/desk/cases")

# What each action is called before it is done, and after.
ACTIONS = {
    "publish": ("Publish", "Published"),
    "unpublish": ("Make drafts of", "Made drafts of"),
    "archive": ("Archive", "Archived"),
    "delete": ("Delete", "Deleted"),
    "undelete": ("Bring back", "Brought back"),
    "approve": ("Approve", "Approved"),
    "unapprove": ("Take the approval from", "Took the approval from"),
    "for-agents": ("Keep for agents only", "Kept for agents only"),
    "for-everyone": ("Open to everyone", "Opened to everyone"),
    "assign": ("Set the owner of", "Set the owner of"),
    "unassign": ("Clear the owner of", "Cleared the owner of"),
    "tag": ("Tag", "Tagged"),
    "untag": ("Take the tag off", "Took the tag off"),
    "categorise": ("Categorise", "Categorised"),
    "uncategorise": ("Clear the category of", "Cleared the category of"),
}
_LARGE = 20  # cases; an action on more asks first
_LISTED = 10


@pages.post("")
def apply() -> Page:
    action, value, everything = (
        request.values.get("action", ""),
        request.form.get("value", ""),
        "all" in request.form,
    )
    ids, is_as_shown = (
        _all_that_were_found() if everything else (request.values.getlist("id", type=int), True)
    )
    if action == "compare":
        return (
            redirect(url_for("tidy.duplicates", id=ids), 303)
            if len(ids) == 2
            else done("Tick two cases to compare.")
        )
    if not ids:
        return done("Tick some cases first.")
    try:
        bulk.check(action, value)
    except InvalidInput as error:
        return done(str(error))
    asked = {"action": action, "ids": ids, "value": value, "unread": everything}
    if len(ids) > _LARGE or not is_as_shown:
        key = desk().stash.put(
            {"bulk": asked, "changed": not is_as_shown, "back": request.form.get("back", "")}
        )
        return redirect(url_for(".confirm", key=key), 303)
    return _carry_out(asked)


@pages.route("/confirm/<key>", methods=["GET", "POST"])
def confirm(key: str) -> Page:
    if "bulk" not in (stashed := desk().stash.get(key) or {}):
        return done("That has been done already, or has expired.")
    asked = stashed["bulk"]
    if request.method == "POST":
        desk().stash.remove(key)
        return _carry_out(asked)
    first = desk().editing.get(asked["ids"][:_LISTED])
    return render_template("desk/confirm.html", **stashed, verb=ACTIONS[asked["action"]][0], first=first)


@pages.post("/undo/<key>")
def undo(key: str) -> Page:
    if not (versions := dict((desk().stash.get(key) or {}).get("versions", ()))):
        return done("It is too late to undo that. Each case’s history has its earlier text.")
    count = desk().bulk.undo(versions, agent())
    if count < len(versions):
        flash(f"Left as they are, since they have changed again: {len(versions) - count:,}.")
    return done(f"Put back {counted(count, 'case')}.")


def offer_undo(versions: dict[int, int]) -> None:
    if versions:
        flash(desk().stash.put({"versions": list(versions.items())}), "undo")


def warn_of_stranded(ids: list[int]) -> None:
    if count := desk().replacing.count_stranded(ids):
        flash(
            f"Still replaced, and so hidden too: {counted(count, 'case')}. The list finds them under Replaced."
        )


def _all_that_were_found() -> tuple[list[int], bool]:
    """And whether these are the very cases that the list counted. Any that came to fit since then are left out."""
    chosen, shown = requested_filter(), request.form.get("shown")
    ids = desk().editing.ids(chosen)
    if fingerprint(ids) != shown and (at := request.form.get("shown_at", type=datetime.fromisoformat)):
        ids = desk().editing.ids(replace(chosen, unchanged_since=at))
    return ids, fingerprint(ids) == shown


def _carry_out(asked: dict[str, Any]) -> Page:
    try:
        outcome = desk().bulk.apply(**asked, author=agent())
    except InvalidInput as error:
        return done(str(error))
    if outcome.held:
        flash(
            f"Kept from customers, since an agent has to look at each: {outcome.held:,}. Tick them, or use the review queue."
        )
    warn_of_stranded(list(outcome.versions))
    offer_undo(outcome.versions)
    return done(f"{ACTIONS[asked['action']][1]} {counted(len(outcome.versions), 'case')}.")
