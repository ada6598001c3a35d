"""Charts, gaps, and the team's own test set."""

from flask import Blueprint, render_template, request

from helpdesk.web.current import Page, desk, done

pages = Blueprint("insights", __name__, url_prefix="/desk/insights")


@pages.get("")
def overview() -> Page:
    insights = desk().insights
    return render_template(
        "desk/insights.html", days=insights.days(), reused=insights.most_reused(), gaps=insights.gaps()
    )


@pages.post("/gaps/dismiss")
def dismiss_gap() -> Page:
    desk().insights.dismiss_gap(
        [int(id_) for id_ in request.form.get("ids", "").split(",") if id_.isdecimal() and len(id_) < 12]
    )
    return done("That gap is dismissed.", "insights.overview")


@pages.get("/test")
def test() -> Page:
    from helpdesk.evaluation.confirmed import on_confirmations

    results = on_confirmations(desk()) if "run" in request.args else None  # it changes nothing
    return render_template("desk/test.html", results=results, confirmations=desk().confirmations.count())
