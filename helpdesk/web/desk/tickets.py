"""Answering a ticket, and what agents teach the ranker by doing so."""

from functools import partial
from typing import Any, NamedTuple

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask_login import current_user

from helpdesk.answers import MAX_QUESTION
from helpdesk.casebook.drafts import draft_from_group
from helpdesk.cases import Case, Filter
from helpdesk.errors import InvalidInput, NotFound
from helpdesk.fields import Audience
from helpdesk.store.questions import LoggedQuestion
from helpdesk.web import addresses, paging
from helpdesk.web.current import Page, agent, desk, done

pages = Blueprint("tickets", __name__, url_prefix="/desk")

_PAGE = 50
_OTHERS, _LONGEST_SEARCH = 8, 500  # cases that a search for another one lists, and its characters


class Ticket(NamedTuple):
    text: str
    address: dict[str, Any]  # the arguments by which another page finds it again
    logged: LoggedQuestion | None = None


def requested() -> Ticket:
    """A pasted ticket, a question from the log, or one in the address."""
    if logged := desk().feedback.question(request.args.get("question", 0, type=int)):
        return Ticket(logged.text, {"question": logged.id}, logged)
    key = request.args.get("ticket", "")
    if text := (desk().stash.get(key) or {}).get("ticket"):
        return Ticket(text.strip(), {"ticket": key})
    return Ticket(text := request.args.get("q", "").strip(), {"q": text})


@pages.route("/answer", methods=["GET", "POST"])
def answer() -> Page:
    if request.method == "POST":
        return redirect(url_for(".answer", ticket=_stash_the_ticket()), 303)
    ticket, sought = requested(), request.args.get("find", "").strip()[:_LONGEST_SEARCH]
    page = partial(render_template, "desk/answer.html", ticket=ticket, sought=sought)
    try:
        found = desk().ask(ticket.text, audience=Audience.AGENTS) if ticket.text else None
    except InvalidInput as error:
        return page(error=error), 400
    return page(answer=found, others=_other_cases(sought) if sought else [])


@pages.get("/answer/reply")
def reply() -> Page:
    ticket = requested()
    try:
        if not ticket.text:
            raise InvalidInput("Paste the ticket first.")
        written = desk().replies.write(
            ticket.text, request.args.getlist("use", type=int), _link, current_user.user.full_name or agent()
        )
    except InvalidInput as error:
        flash(str(error))
        return redirect(url_for(".answer", **ticket.address))
    return render_template("desk/reply.html", ticket=ticket, reply=written)


@pages.post("/confirmations")
def confirm() -> Page:
    case_id = request.form.get("case", 0, type=int)
    if question_id := request.form.get("question", type=int):
        desk().confirmations.mark_right_case(question_id, case_id, agent())
    else:
        desk().confirm(request.form.get("q", ""), case_id, agent())
    message = "Confirmed. Questions like this will now find that case sooner."
    if "back" in request.form:
        return done(message)
    flash(message)
    return redirect(url_for(".answer", ticket=_stash_the_ticket()), 303)


@pages.post("/answer/one-case")
def one_case() -> Page:
    lead = request.form.get("lead", type=int)
    groups = desk().ask(request.form.get("q", ""), audience=Audience.AGENTS).groups
    group = next((group for group in groups if any(case.id == lead for case in group.cases)), None)
    if group is None:
        raise NotFound("The answer has changed since you saw it. Ask again.")
    draft = desk().editing.create(*draft_from_group(group, list(map(_link, group.cases))), author=agent())
    desk().replacing.cover(draft.id, [case.id for case in group.cases if not case.approved], agent())
    flash("This draft quotes the group’s summary. Once you approve it, it stands for the group’s cases.")
    return redirect(url_for("editor.edit", case_id=draft.id), 303)


@pages.get("/confirmations")
def confirmations() -> Page:
    page = paging.requested(desk().confirmations.count(), _PAGE)
    listed = desk().confirmations.newest(page.size, page.offset)
    cases = {case.id: case for case in desk().editing.get([one.case_id for one in listed])}
    return render_template("desk/confirmations.html", listed=listed, cases=cases, page=page)


@pages.post("/confirmations/<int:confirmation_id>/undo")
def undo(confirmation_id: int) -> Page:
    desk().confirmations.undo(confirmation_id)
    return done("The confirmation is undone.", "tickets.confirmations")


def _stash_the_ticket() -> str:
    """A pasted ticket is too long for an address, and too private."""
    return desk().stash.put({"ticket": request.form.get("q", "").replace("\0", "")[: 2 * MAX_QUESTION]})


def _other_cases(sought: str) -> list[Case]:
    """By number or by words, drafts too; and then by meaning."""
    ids = desk().editing.ids(Filter(source_id=sought.lstrip("#") or "#"))
    ranked = [hit.case.id for hit in desk().rank(sought, limit=_OTHERS, audience=Audience.AGENTS)]
    with_words = desk().editing.ids(Filter(sought))
    ids += [id_ for id_ in ranked if id_ in with_words] + with_words[:_OTHERS] + ranked
    return desk().editing.get(list(dict.fromkeys(ids))[:_OTHERS])


def _link(case: Case) -> str:
    return addresses.of_case(case, external=True)
