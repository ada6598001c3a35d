"""Answering a ticket, and what agents teach the ranker by doing so."""

from flask import Blueprint, flash, redirect, render_template, request, url_for

from helpdesk.answers import MAX_QUESTION, Group
from helpdesk.casebook.drafts import draft_from_group
from helpdesk.errors import InvalidInput, NotFound
from helpdesk.web import paging
from helpdesk.web.current import Page, agent, desk, done

pages = Blueprint("tickets", __name__, url_prefix="/desk")

_PAGE = 50


@pages.route("/answer", methods=["GET", "POST"])
def answer() -> Page:
    if request.method == "POST":
        return redirect(url_for(".answer", ticket=_stash_the_ticket()), 303)
    stashed = desk().stash.get(request.args.get("ticket", "")) or {}
    question = stashed.get("ticket", request.args.get("q", "")).strip()
    try:
        found = desk().ask(question) if question else None
    except InvalidInput as error:
        return render_template("desk/answer.html", question=question, error=error), 400
    return render_template("desk/answer.html", question=question, answer=found, reply=_reply)


@pages.post("/confirmations")
def confirm() -> Page:
    desk().confirm(request.form.get("q", ""), request.form.get("case", 0, type=int), agent())
    flash("Confirmed. Questions like this will now find that case sooner.")
    return redirect(url_for(".answer", ticket=_stash_the_ticket()), 303)


@pages.post("/answer/one-case")
def one_case() -> Page:
    lead = request.form.get("lead", type=int)
    groups = desk().ask(request.form.get("q", "")).groups
    group = next((group for group in groups if any(case.id == lead for case in group.cases)), None)
    if group is None:
        raise NotFound("The answer has changed since you saw it. Ask again.")
    draft = desk().editing.create(*draft_from_group(group, _links(group)), author=agent())
    flash("This draft quotes the group’s summary. Its sources are in the internal notes.")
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


@pages.get("/inbox")
def inbox() -> Page:
    desk().feedback.expire()
    waiting_questions, waiting_votes = desk().feedback.count_waiting()
    page, votes_page = (
        paging.requested(waiting_questions, _PAGE),
        paging.requested(waiting_votes, _PAGE, "votes"),
    )
    votes = desk().feedback.waiting_votes(votes_page.size, votes_page.offset)
    return render_template(
        "desk/inbox.html",
        passed_on=desk().feedback.passed_on(page.size, page.offset),
        page=page,
        votes=votes,
        votes_page=votes_page,
        cases={case.id: case for case in desk().editing.get([vote.case_id or 0 for vote in votes])},
    )


@pages.post("/inbox/<int:question_id>/accept")
def accept(question_id: int) -> Page:
    desk().confirmations.accept_vote(question_id, agent())
    return done("Accepted as a confirmation.", "tickets.inbox")


@pages.post("/inbox/<int:question_id>/dismiss")
def dismiss(question_id: int) -> Page:
    desk().feedback.dismiss(question_id)
    return done("Taken off the list.", "tickets.inbox")


@pages.post("/inbox/<int:question_id>/dismiss-vote")
def dismiss_vote(question_id: int) -> Page:
    vote = desk().feedback.question(question_id)
    desk().feedback.dismiss_vote(question_id)
    return done(
        "Somebody has dealt with that vote already." if vote and vote.vote_handled else "Taken off the list.",
        "tickets.inbox",
    )


def _stash_the_ticket() -> str:
    """A pasted ticket is too long for an address, and too private."""
    return desk().stash.put({"ticket": request.form.get("q", "").replace("\0", "")[: 2 * MAX_QUESTION]})


def _links(group: Group) -> list[str]:
    return [url_for("public.case", case_id=case.id, _external=True) for case in group.cases]


def _reply(group: Group) -> str:
    links = _links(group)
    quoted = dict.fromkeys([passage.document for passage in group.summary] or [0])
    sources = "\n".join(f"{group.cases[at].headline}: {links[at]}" for at in quoted)
    return "\n\n".join([*(passage.text for passage in group.summary), f"More details:\n{sources}"])
