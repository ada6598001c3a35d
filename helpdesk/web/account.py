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
    if not desk().settings.password_sign_in:
        return render_template("account/sign_in.html", error="Passwords are switched off here."), 403
    if not (token := desk().accounts.sign_in(request.form.get("name", ""), request.form.get("password", ""))):
        return render_template("account/sign_in.html", error="That name and password do not match."), 401
    return enter(token, request.args.get("next"))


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
    return enter(desk().accounts.sign_in(name, password))


@pages.route("/password", methods=["GET", "POST"])
def password() -> Page:
    if not desk().accounts.has_password(agent()):
        return render_template("account/password.html", by_provider=True)
    if request.method != "POST":
        return render_template("account/password.html")
    name, new = agent(), request.form.get("password", "")
    if not desk().accounts.sign_in(name, request.form.get("current", "")):
        return render_template("account/password.html", error="The current password is wrong."), 401
    try:
        desk().accounts.change(name, password=new)
    except InvalidInput as error:
        return render_template("account/password.html", error=error), 400
    flash("Your password is changed, and you are signed out everywhere else.")
    return enter(desk().accounts.sign_in(name, new))


def enter(token: str | None, wanted: str | None = None) -> Page:
    """Starts the sign-in of this token, and goes to the page that was wanted."""
    if not (token and (sign_in := load_sign_in(token))):
        return redirect(url_for("account.sign_in"), 303)
    session.permanent = True
    session["signed in as"] = sign_in.user.name  # it outlasts signing out; see `throttling`
    login_user(sign_in)
    return redirect(local_address(wanted, "cases.listing" if sign_in.user.is_agent else "public.ask"), 303)
