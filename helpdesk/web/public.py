"""The customers' pages."""

import secrets
from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask_login import current_user

from helpdesk.errors import InvalidInput
from helpdesk.search.methods import DEFAULT
from helpdesk.web.current import Page, desk
from helpdesk.web.monitoring import count_answer

pages = Blueprint("public", __name__)


@pages.route("/", methods=["GET", "POST"])  # a pasted e-mail is too long for an address
def ask() -> Page:
    question = request.values.get("q", "").strip()
    scope = {name: request.values.get(name, "").strip() for name in ("category", "tag")}
    page = partial(render_template, "public/ask.html", scope=scope)
    if not question:
        return page(published=desk().count_public())
    try:
        answer, explanation = desk().explain(question, request.values.get("method", DEFAULT.name), **scope)
    except InvalidInput as error:
        return page(question=question, error=error), 400
    count_answer(answer)
    # Agents trying questions out would distort the insights, unless everyone has to sign in.
    counted = desk().settings.require_sign_in or not current_user.is_authenticated
    is_new = "again" not in request.values  # a narrowed question has been logged already
    token = desk().feedback.log(answer) if counted and is_new else secrets.token_urlsafe(16)
    return page(question=question, answer=answer, explanation=explanation, token=token)


@pages.post("/feedback")
def feedback() -> Page:
    form, votes = request.form, desk().feedback
    token, question = form.get("token", ""), form.get("q", "")
    outcome = "solved" if "solved" in form else "passed on" if "contact" in form else "unsolved"
    if outcome == "solved":
        votes.solved(token, question, form.get("solved", 0, type=int))
    elif outcome == "passed on":
        votes.pass_on(token, question, form["contact"])
    else:
        votes.unsolved(token, question, form.getlist("shown", type=int))
    return render_template("public/feedback.html", outcome=outcome, question=question, token=token)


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
    found = desk().public_case(case_id)
    if found.id != case_id:
        return redirect(url_for(".case", case_id=found.id))  # not permanent: a merge can be undone
    quote = (request.args.get("from", 0, type=int), request.args.get("to", 0, type=int))
    return render_template("public/case.html", case=found, quote=quote, related=desk().related(found))
