"""The customers' lists of cases, a case's page, and its pictures."""

from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request, session
from werkzeug.wrappers import Response

from helpdesk import pictures
from helpdesk.cases import page_path
from helpdesk.search.browsing import PAGE
from helpdesk.visibility import is_public
from helpdesk.web import access, addresses, clients, markup, paging
from helpdesk.web.current import Page, desk, settings

pages = Blueprint("browse", __name__)


@pages.get("/cases")
def cases() -> Page:
    scope, browsing = (
        {name: request.args.get(name, "").strip() for name in ("category", "tag")},
        desk().browsing,
    )
    page = paging.requested(browsing.count(**scope), PAGE)
    listed = browsing.listed(scope["category"], scope["tag"], page.offset)
    offer = settings().offer_to_search_engines
    return render_template(
        "public/cases.html",
        scope=scope,
        page=page,
        cases=listed,
        categories=browsing.categories(),
        indexed=bool(listed)
        and (offer == "all" or (offer == "approved" and all(case.approved for case in listed))),
    )


@pages.get("/cases/<int:case_id>")
@pages.get("/cases/<int:case_id>-<path:words>")
def case(case_id: int, words: str = "") -> Page:
    found = desk().shown_case(case_id, access.widest_audience())
    if request.path != page_path(found.id, found.headline):
        query = f"?{urlencode(list(request.args.items(multi=True)))}" if request.args else ""
        # A merge or a replacement can be undone, so that redirect is not permanent.
        return redirect(addresses.of_case(found) + query, 301 if found.id == case_id else 302)
    quote = (request.args.get("from", 0, type=int), request.args.get("to", 0, type=int))
    offer = settings().offer_to_search_engines
    return render_template(
        "public/case.html",
        case=found,
        answer=markup.article(found.answer, quote),
        related=desk().related(found),
        indexed=is_public(found) and (offer == "all" or (offer == "approved" and found.approved)),
    )


@pages.post("/cases/<int:case_id>/helped")
def helped(case_id: int) -> Page:
    found, has_helped = desk().shown_case(case_id), request.form.get("helped") == "yes"
    if access.counts_as_customer():
        # A program that keeps no cookie would be a new voter each time, so a first visit counts by its address.
        voter = session.setdefault("voter", session.get("browser") or clients.address())
        desk().feedback.vote_on_page(found.id, has_helped, voter)
    return redirect(f"{addresses.of_case(found)}?helped={'yes' if has_helped else 'no'}#helped", 303)


@pages.app_template_filter()
def first_picture(text: str) -> str:
    """Its path, if there is one."""
    found = pictures.IN_TEXT.search(text)
    return f"/images/{found[2]}" if found else ""


@pages.get("/images/<key>")
def image(key: str) -> Response:
    """Browsers ask again each time, so a picture goes when its case does."""
    data = desk().images.get(key, access.widest_audience())
    response = Response(data, mimetype=pictures.media_type(data))
    response.set_etag(key)
    return response.make_conditional(request)
