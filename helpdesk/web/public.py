"""The customers' home page, answers and comparison."""

from functools import partial

from flask import Blueprint, abort, render_template, request

from helpdesk.errors import InvalidInput
from helpdesk.fields import Audience
from helpdesk.search.methods import DEFAULT
from helpdesk.web import access, addresses, clients
from helpdesk.web.current import Page, desk, settings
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
        return page(
            published=desk().count_shown(audience)
            if audience is Audience.AGENTS
            else desk().browsing.count(),
            categories=desk().browsing.categories(),
            helpful=desk().browsing.most_helpful(),
            indexed=not request.args and settings().offer_to_search_engines != "none",
        )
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
        answer,
        clients.browser(),
        access.counts_as_customer() and audience is Audience.EVERYONE,
        first_wording,
    )
    return page(question=question, answer=answer, explanation=explanation, token=token, again=first_wording)


@pages.post("/suggestions")  # what is typed stays out of the address
def suggestions() -> dict[str, object]:
    found = desk().browsing.suggestions(*(request.form.get(name, "") for name in ("q", "category", "tag")))
    return {"cases": [{"title": case.headline, "page": addresses.of_case(case)} for case in found]}


@pages.route("/compare", methods=["GET", "POST"])
def compare() -> Page:
    if not settings().show_compare and not access.is_agent():
        abort(404)
    question, method = request.values.get("q", "").strip(), request.values.get("method", DEFAULT.name)
    try:
        comparison = desk().compare(question, method) if question else None
    except InvalidInput as error:
        return render_template("public/compare.html", question=question, method=method, error=error), 400
    return render_template("public/compare.html", question=question, method=method, comparison=comparison)
