"""Signing in and out, the first admin, and one's own password."""

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask_login import current_user, login_user, logout_user

from helpdesk.errors import InvalidInput, NotFound
from helpdesk.web import clients
from helpdesk.web.access import load_sign_in
from helpdesk.web.current import Page, agent, desk, local_address

pages = Blueprint("account", __name__, url_prefix="/desk")


@pages.route("/sign-in", methods=["GET", "POST"])
def sign_in() -> Page:
    if request.method != "POST":
        clients.browser()
        return render_template("account/sign_in.html")
    if not _start(request.form.get("name", ""), request.form.get("password", "")):
        return render_template("account/sign_in.html", error="That name and password do not match."), 401
    return redirect(local_address(request.args.get("next"), "cases.listing"), 303)


@pages.post("/sign-out")
def sign_out() -> Page:
    desk().accounts.sign_out(current_user.id)
    logout_user()
    return redirect(url_for("account.sign_in"), 303)


@pages.route("/setup/<token>", methods=["GET", "POST"])
def setup(token: str) -> Page:
    if not desk().accounts.opens_setup(token):
        raise NotFound("This set-up link has been used, or a newer one has replaced it.")
    if request.method != "POST":
        return render_template("account/sign_in.html", first=True)
    name, password = request.form.get("name", ""), request.form.get("password", "")
    try:
        desk().accounts.add(name, password, "admin", setup_token=token)
    except InvalidInput as error:
        return render_template("account/sign_in.html", first=True, error=error), 400
    _start(name, password)
    return redirect(url_for("cases.listing"), 303)


@pages.route("/password", methods=["GET", "POST"])
def password() -> Page:
    if request.method != "POST":
        return render_template("account/password.html")
    name, new = agent(), request.form.get("password", "")
    if not desk().accounts.sign_in(name, request.form.get("current", "")):
        return render_template("account/password.html", error="The current password is wrong."), 401
    try:
        desk().accounts.change(name, password=new)
    except InvalidInput as error:
        return render_template("account/password.html", error=error), 400
    _start(name, new)
    flash("Your password is changed, and you are signed out everywhere else.")
    return redirect(url_for("cases.listing"), 303)


def _start(name: str, password: str) -> bool:
    token = desk().accounts.sign_in(name, password)
    session.permanent = True
    if token:
        session["signed in as"] = name.strip().lower()  # it outlasts signing out; see `throttling`
    return token is not None and login_user(load_sign_in(token))
