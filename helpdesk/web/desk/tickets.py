"""Answering a ticket, and what agents teach the ranker by doing so."""

from flask import Blueprint, flash, redirect, render_template, request, url_for

from helpdesk.answers import Group
from helpdesk.casebook.drafts import draft_from_group
from helpdesk.errors import InvalidInput, NotFound
from helpdesk.web.current import Page, agent, desk, done

pages = Blueprint("tickets", __name__, url_prefix="/desk")

_PAGE = 50


@pages.route("/answer", methods=["GET", "POST"])
def answer() -> Page:
    question = request.values.get("q", "").strip()
    try:
        found = desk().ask(question) if question else None
    except InvalidInput as error:
        return render_template("desk/answer.html", question=question, error=error), 400
    return render_template("desk/answer.html", question=question, answer=found, reply=_reply)


@pages.post("/confirmations")
def confirm() -> Page:
    desk().confirm(request.form.get("q", ""), request.form.get("case", 0, type=int), agent())
    return done("Confirmed. Questions like this will now find that case sooner.", "tickets.answer")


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
    total = desk().confirmations.count()
    last = max(1, -(-total // _PAGE))
    number = min(max(1, request.args.get("page", 1, type=int)), last)
    listed = desk().confirmations.newest(_PAGE, (number - 1) * _PAGE)
    cases = {case.id: case for case in desk().editing.get([one.case_id for one in listed])}
    return render_template(
        "desk/confirmations.html", listed=listed, cases=cases, page={"number": number, "pages": last}
    )


@pages.post("/confirmations/<int:confirmation_id>/undo")
def undo(confirmation_id: int) -> Page:
    desk().confirmations.undo(confirmation_id)
    return done("The confirmation is undone.", "tickets.confirmations")


@pages.get("/inbox")
def inbox() -> Page:
    votes = desk().feedback.waiting_votes()
    cases = {case.id: case for case in desk().editing.get([vote.case_id or 0 for vote in votes])}
    return render_template("desk/inbox.html", passed_on=desk().feedback.passed_on(), votes=votes, cases=cases)


@pages.post("/inbox/<int:question_id>/accept")
def accept(question_id: int) -> Page:
    desk().confirmations.accept_vote(question_id, agent())
    return done("Accepted as a confirmation.", "tickets.inbox")


@pages.post("/inbox/<int:question_id>/dismiss")
def dismiss(question_id: int) -> Page:
    desk().feedback.dismiss(question_id)
    return done("Taken off the list.", "tickets.inbox")


def _links(group: Group) -> list[str]:
    return [url_for("public.case", case_id=case.id, _external=True) for case in group.cases]


def _reply(group: Group) -> str:
    links = _links(group)
    quoted = dict.fromkeys([passage.document for passage in group.summary] or [0])
    sources = "\n".join(f"{group.cases[at].headline}: {links[at]}" for at in quoted)
    return "\n\n".join([*(passage.text for passage in group.summary), f"More details:\n{sources}"])
