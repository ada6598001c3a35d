"""The settings page, and the checklist for a new base. `access` keeps both for admins."""

from flask import Blueprint, flash, render_template, request

from helpdesk import pictures
from helpdesk.errors import InvalidInput
from helpdesk.site import EDITABLE
from helpdesk.web.current import Page, desk, done, settings

pages = Blueprint("setup", __name__, url_prefix="/desk")

_TESTED, _HIDDEN = "handoff tested", "checklist"


@pages.route("/settings", methods=["GET", "POST"])
def edit() -> Page:
    if request.method != "POST":
        return _page()
    site, form = desk().site, request.form
    try:
        if (logo := request.files.get("logo")) or form.get("no_logo"):
            site.set_logo(logo.read(pictures.MAX_BYTES + 1) if logo else b"")
        site.change(form)
    except InvalidInput as error:
        return _page(error=error), 400
    flash("Saved.")
    return _test() if form.get("action") == "test" else done("It applies at once.", "setup.edit")


@pages.post("/checklist/hide")
def hide_checklist() -> Page:
    desk().site.mark_done(_HIDDEN)
    return done("The checklist is hidden.")


@pages.app_template_global()
def checklist() -> dict[str, bool]:
    """Which steps are done. Empty once all are, or an admin has hidden it."""
    if desk().site.is_done(_HIDDEN):
        return {}
    steps = {
        "import": any(desk().counts().values()),
        "publish": bool(desk().count_shown("agents")),
        "approve": bool(desk().browsing.count_offered("approved")),
        "handoff": desk().site.is_done(_TESTED) or bool(settings().ticket_url),
        "live": bool(settings().url),
    }
    return {} if all(steps.values()) else steps


def _test() -> Page:
    try:
        errors = desk().outbox.send_test()
    except InvalidInput as error:
        return done(str(error), "setup.edit")
    if not any(errors.values()):
        desk().site.mark_done(_TESTED)
    outcomes = (
        f"The test by {name} failed. {error}" if error else f"The test was sent by {name}."
        for name, error in errors.items()
    )
    if not settings().url:
        flash(f"Fill in “{EDITABLE['url']}”, or the links to cases in a passed-on question will not open.")
    return done(" ".join(outcomes), "setup.edit")


def _page(**shown: object) -> str:
    fixed = {name for name in (*EDITABLE, "logo") if desk().settings.is_given(name)}
    return render_template(
        "desk/settings.html", labels=EDITABLE, fixed=fixed, has_logo=bool(desk().site.logo_version()), **shown
    )
