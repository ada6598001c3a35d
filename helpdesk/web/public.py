"""The customers' pages."""

from flask import Blueprint, render_template, request

from helpdesk.cases import Status
from helpdesk.errors import InvalidInput
from helpdesk.web.context import desk

pages = Blueprint("public", __name__)


@pages.route("/", methods=["GET", "POST"])  # a pasted e-mail is too long for an address
def ask() -> str | tuple[str, int]:
    question = request.values.get("q", "").strip()
    if not question:
        return render_template("public/ask.html", published=desk().counts()[Status.PUBLISHED])
    try:
        answer, explanation = desk().explain(question, request.values.get("method", "semantic"))
    except InvalidInput as error:
        return render_template("public/ask.html", question=question, error=error), 400
    return render_template("public/ask.html", question=question, answer=answer, explanation=explanation)


@pages.route("/compare", methods=["GET", "POST"])
def compare() -> str | tuple[str, int]:
    question, method = request.values.get("q", "").strip(), request.values.get("method", "semantic")
    try:
        comparison = desk().compare(question, method) if question else None
    except InvalidInput as error:
        return render_template("public/compare.html", question=question, method=method, error=error), 400
    return render_template("public/compare.html", question=question, method=method, comparison=comparison)


@pages.get("/cases/<int:case_id>")
def case(case_id: int) -> str:
    found = desk().published_case(case_id)
    quote = (request.args.get("from", 0, type=int), request.args.get("to", 0, type=int))
    return render_template("public/case.html", case=found, quote=quote, related=desk().related(found))
