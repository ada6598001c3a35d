"""Charts, gaps, the questions that were asked, and the team's own test set."""

from flask import Blueprint, render_template, request

from helpdesk.answers import FIRST_SCREEN
from helpdesk.cases import FIELDS, Case
from helpdesk.feedback.insights import DAYS
from helpdesk.fields import as_text
from helpdesk.store.questions import LoggedQuestion, Outcome, Period
from helpdesk.web import paging
from helpdesk.web.current import Page, csv_download, desk, done

pages = Blueprint("insights", __name__, url_prefix="/desk/insights")

_PAGE = 50
_COLUMNS = (
    *("time (UTC)", "question", "answer", "vote", "passed on"),
    *("first card", "second card", "third card", "solved by", "right case"),
)


@pages.get("")
def overview() -> Page:
    insights, period = desk().insights, _period()
    return render_template(
        "desk/insights.html",
        period=period,
        days=insights.days(period),
        reused=insights.most_reused(),
        gaps=insights.gaps(period),
    )


@pages.get("/questions")
def questions() -> Page:
    period, outcome = _period(), request.args.get("outcome", type=Outcome)
    page = paging.requested(
        sum(getattr(day, outcome or "asked") for day in desk().insights.days(period)), _PAGE
    )
    listed = desk().insights.asked(period, outcome, page.size, page.offset)
    return render_template(
        "desk/questions.html",
        period=period,
        outcome=outcome,
        listed=listed,
        cases=_cases_of(listed),
        page=page,
    )


@pages.get("/questions.csv")
def export() -> Page:
    period = _period()
    listed = desk().insights.asked(period, request.args.get("outcome", type=Outcome))
    cases = _cases_of(listed)

    def named(case_id: int | None) -> str:
        return f"{cases[case_id].source_id}: {cases[case_id].headline}" if case_id in cases else ""

    rows = (
        [
            f"{one.at:%Y-%m-%d %H:%M}",
            one.text,
            one.outcome,
            one.vote,
            as_text(one.passed_on),
            *map(named, [*one.shown, *[None] * FIRST_SCREEN][:FIRST_SCREEN]),
            named(one.case_id if one.vote == Outcome.SOLVED else None),
            named(one.right_case),
        ]
        for one in listed
    )
    return csv_download(f"questions-{period.first}-{period.last}.csv", _COLUMNS, rows)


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


def _period() -> Period:
    first, last = (FIELDS["created"].from_text(name, request.args.get(name, "")) for name in ("from", "to"))
    return desk().insights.period(first, last, request.args.get("days", DAYS, type=int))


def _cases_of(listed: list[LoggedQuestion]) -> dict[int | None, Case]:
    ids = {id_ for one in listed for id_ in (*one.shown, one.case_id, one.right_case) if id_}
    return {case.id: case for case in desk().editing.get(list(ids))}
