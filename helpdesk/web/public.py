"""The customers' pages."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for

from helpdesk.errors import InvalidInput
from helpdesk.fields import Audience
from helpdesk.search.methods import DEFAULT
from helpdesk.web import access, clients
from helpdesk.web.current import Page, desk
from helpdesk.web.monitoring import count_answer

pages = Blueprint("public", __name__)

_LONGEST_ID = 40


@pages.route("/", methods=["GET", "POST"])  # a pasted e-mail is too long for an address
def ask() -> Page:
    question = request.values.get("q", "").strip()
    scope = {name: request.values.get(name, "").strip() for name in ("category", "tag")}
    audience = access.checked_audience(request.values.get("audience", ""))
    page = partial(render_template, "public/ask.html", scope=scope, for_agents=audience is Audience.AGENTS)
    if not question:
        return page(published=desk().count_shown(audience))
    try:
        answer, explanation = desk().explain(
            question, request.values.get("method", DEFAULT.name), audience=audience, **scope
        )
    except InvalidInput as error:
        return page(question=question, error=error), 400
    count_answer(answer)
    first_wording = request.values.get("again", "")[:_LONGEST_ID] or desk().feedback.wording_id(
        answer.question
    )
    token = desk().feedback.log(
        answer, clients.browser(), _counts() and audience is Audience.EVERYONE, first_wording
    )
    return page(question=question, answer=answer, explanation=explanation, token=token, again=first_wording)


@pages.post("/feedback")
def feedback() -> Page:
    form, votes = request.form, desk().feedback
    token, question = form.get("token", ""), form.get("q", "")
    if "contact" in form:
        votes.pass_on(token, question, form["contact"])
        return redirect(url_for(".thanks", outcome="sent"), 303)
    if "solved" in form:
        votes.solved(token, question, form.get("solved", 0, type=int))
        return redirect(url_for(".thanks", outcome="solved"), 303)
    votes.unsolved(token, question)
    key = desk().stash.put({"question": question, "token": token})
    return redirect(url_for(".thanks", outcome="unsolved", key=key), 303)


@pages.get("/feedback")
def thanks() -> Page:
    outcome = request.args.get("outcome")
    asked = desk().stash.get(request.args.get("key", "")) if outcome == "unsolved" else {}
    if outcome not in ("sent", "solved") and "token" not in (asked or {}):
        return redirect(url_for(".ask"))
    return render_template("public/feedback.html", outcome=outcome, **asked)


@pages.route("/compare", methods=["GET", "POST"])
def compare() -> Page:
    question, method = request.values.get("q", "").strip(), request.values.get("method", DEFAULT.name)
    try:
        comparison = desk().compare(question, method) if question else None
    except InvalidInput as error:
        return render_template("public/compare.html", question=question, method=method, error=error), 400
    return render_template("public/compare.html", question=question, method=method, comparison=comparison)


@pages.get("/cases/<int:case_id>")
def case(case_id: int) -> Page:
    found = desk().shown_case(case_id, access.widest_audience())
    if found.id != case_id:
        return redirect(url_for(".case", case_id=found.id))  # not permanent: a merge can be undone
    quote = (request.args.get("from", 0, type=int), request.args.get("to", 0, type=int))
    return render_template("public/case.html", case=found, quote=quote, related=desk().related(found))


def _counts() -> bool:
    """Agents trying questions out would distort the insights, unless everyone has to sign in."""
    return desk().settings.require_sign_in or not access.is_agent()
