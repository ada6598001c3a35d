"""Customers' votes on an answer, and their way to the team."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask_babel import gettext

from helpdesk.errors import InvalidInput, NotFound
from helpdesk.feedback import contacts
from helpdesk.web import clients
from helpdesk.web.current import Page, desk

pages = Blueprint("contact", __name__)


@pages.post("/feedback")
def feedback() -> Page:
    form, votes = request.form, desk().feedback
    token, question = form.get("token", ""), form.get("q", "")
    if "contact" in form:
        if error := _fault_in_contact():
            return render_template(
                "public/feedback.html", outcome="unsolved", question=question, token=token, error=error
            ), 400
        votes.pass_on(token, question, form["contact"])
        return _sent(token, question)
    if "solved" in form:
        votes.solved(token, question, form.get("solved", 0, type=int))
        return redirect(url_for(".thanks", outcome="solved"), 303)
    votes.unsolved(token, question)
    key = desk().stash.put({"question": question, "token": token})
    return redirect(url_for(".thanks", outcome="unsolved", key=key), 303)


@pages.get("/feedback")
def thanks() -> Page:
    """What a customer gave is repeated only to their own browser."""
    outcome, asked = request.args.get("outcome"), desk().stash.get(request.args.get("key", "")) or {}
    if "token" not in asked or asked.get("browser") not in (None, clients.browser()):
        asked = {}
    if outcome not in ("sent", "solved") and not asked:
        return redirect(url_for("public.ask"))
    return render_template("public/feedback.html", outcome=outcome, **asked)


@pages.route("/contact", methods=["GET", "POST"])
def write() -> Page:
    asker = clients.browser()
    if request.method != "POST":
        return render_template("public/contact.html")
    question = request.form.get("q", "")
    if error := _fault_in_contact():
        return render_template("public/contact.html", error=error), 400
    try:
        token = desk().feedback.write_to_the_team(question, request.form.get("contact", ""), asker, _read())
    except InvalidInput as refusal:
        return render_template("public/contact.html", error=refusal), 400
    return _sent(token, question)


def _read() -> list[int]:
    """The case from whose page the customer came, if it is public."""
    try:
        return [desk().shown_case(request.args.get("case", 0, type=int)).id]
    except NotFound:
        return []


def _fault_in_contact() -> str:
    try:
        contacts.checked(request.form.get("contact", ""))
    except InvalidInput:
        return gettext("Give one e-mail address, such as name@example.com, or a phone number.")
    return ""


def _sent(token: str, question: str) -> Page:
    contact = contacts.checked(request.form.get("contact", "")).text
    key = desk().stash.put(
        {"question": question, "token": token, "contact": contact, "browser": clients.browser()}
    )
    return redirect(url_for(".thanks", outcome="sent", key=key), 303)
