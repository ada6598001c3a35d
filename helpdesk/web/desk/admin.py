"""What only admins may do. `access` guards the whole blueprint."""

from functools import partial

from flask import Blueprint, flash, render_template, request

from helpdesk.errors import InvalidInput
from helpdesk.web.current import Page, desk, done
from helpdesk.web.desk.bulk import warn_of_stranded
from helpdesk.web.resending import SECRET

pages = Blueprint("admin", __name__, url_prefix="/desk")


@pages.route("/users", methods=["GET", "POST"])
def users() -> Page:
    accounts, form = desk().accounts, request.form
    page = partial(render_template, "desk/users.html", users=accounts.users(), linked=accounts.linked())
    if request.method != "POST":
        return page()
    name = form.get("name", "")
    try:
        match form.get("action"):
            case "add":
                accounts.add(name, form.get("password", ""), form.get("role"))
            case "disable" | "enable" as action:
                accounts.change(name, disabled=action == "disable")
            case "unlink":
                accounts.change(name, unlink=True)
            case _:
                accounts.change(name, password=form.get("password"), role=form.get("role"))
    except InvalidInput as error:
        return page(error=error), 400
    return done(f"Saved {name}.", "admin.users")


@pages.route("/integrations", methods=["GET", "POST"])
def integrations() -> Page:
    systems, form = desk().integrations, request.form
    error = None
    try:
        if "revoke" in form:
            systems.revoke_token(form["revoke"])
            return done("The token is revoked.", "admin.integrations")
        if "origins" in form:
            systems.set_origins(form["origins"].split())
            return done("Saved.", "admin.integrations")
        if "name" in form:
            flash(systems.add_token(form["name"]), SECRET)
            return done("The token is made. It is shown only once.", "admin.integrations")
    except InvalidInput as refusal:
        error = refusal
    page = render_template(
        "desk/integrations.html", tokens=systems.tokens(), origins=systems.origins(), error=error
    )
    return page, 400 if error else 200


@pages.route("/replies", methods=["GET", "POST"])
def replies() -> Page:
    if request.method != "POST":
        return render_template("desk/courtesies.html", form=desk().replies.courtesies())
    try:
        desk().replies.set_courtesies(request.form.get("greeting", ""), request.form.get("sign_off", ""))
    except InvalidInput as error:
        return render_template("desk/courtesies.html", form=request.form, error=error), 400
    return done("Saved.", "admin.replies")


@pages.post("/cases/<int:case_id>/erase")
def erase(case_id: int) -> Page:
    if not request.form.get("sure"):
        raise InvalidInput("Tick the box to confirm that the case is to be erased for good.")
    desk().editing.erase(case_id)
    warn_of_stranded([case_id])
    return done("The case is erased, with its history.")
