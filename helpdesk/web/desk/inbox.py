"""What customers have passed on to the team, and their votes."""

from flask import Blueprint, g, render_template

from helpdesk.feedback.question_log import PAGE
from helpdesk.web import paging
from helpdesk.web.current import Page, agent, desk, done

pages = Blueprint("inbox", __name__, url_prefix="/desk")


@pages.app_template_global()
def inbox_counts() -> tuple[int, int]:
    """What waits for an agent, and the deliveries that are failing."""
    if "inbox_counts" not in g:
        g.inbox_counts = sum(desk().feedback.count_waiting()), desk().outbox.count_failing()
    return g.inbox_counts


@pages.post("/outbox/retry")
def retry() -> Page:
    desk().outbox.retry()
    return done("It still fails." if desk().outbox.count_failing() else "All have arrived.", "inbox.show")


@pages.post("/outbox/<int:waiting_id>/discard")
def discard(waiting_id: int) -> Page:
    desk().outbox.discard(waiting_id)
    return done("It will not be sent.", "inbox.show")


@pages.get("/inbox")
def show() -> Page:
    desk().feedback.expire()
    waiting_questions, waiting_votes = desk().feedback.count_waiting()
    page, votes_page = (
        paging.requested(waiting_questions, PAGE),
        paging.requested(waiting_votes, PAGE, "votes"),
    )
    votes = desk().feedback.waiting_votes(votes_page.size, votes_page.offset)
    passed_on = desk().feedback.passed_on(page.size, page.offset)
    ids = [vote.case_id or 0 for vote in votes] + [id_ for asked in passed_on for id_ in asked.shown]
    return render_template(
        "desk/inbox.html",
        passed_on=passed_on,
        page=page,
        failing=desk().outbox.failing(),
        votes=votes,
        votes_page=votes_page,
        cases={case.id: case for case in desk().editing.get(ids)},
    )


@pages.post("/inbox/<int:question_id>/accept")
def accept(question_id: int) -> Page:
    desk().confirmations.accept_vote(question_id, agent())
    return done("Accepted as a confirmation.", "inbox.show")


@pages.post("/inbox/<int:question_id>/dismiss")
def dismiss(question_id: int) -> Page:
    desk().feedback.dismiss(question_id)
    return done("Taken off the list.", "inbox.show")


@pages.post("/inbox/<int:question_id>/dismiss-vote")
def dismiss_vote(question_id: int) -> Page:
    vote = desk().feedback.question(question_id)
    desk().feedback.dismiss_vote(question_id)
    return done(
        "Somebody has dealt with that vote already." if vote and vote.vote_handled else "Taken off the list.",
        "inbox.show",
    )
