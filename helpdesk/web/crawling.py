"""What search engines are told. Pages that they must not list say so themselves, so they are not blocked here."""

import math
from urllib.parse import quote

from flask import Blueprint, render_template, request
from werkzeug.wrappers import Response

from helpdesk.cases import page_path
from helpdesk.errors import NotFound
from helpdesk.web.addresses import absolute
from helpdesk.web.current import desk, settings

pages = Blueprint("crawling", __name__)

MOST_ADDRESSES = 50_000  # in one file, by the sitemap protocol


@pages.get("/robots.txt")
def robots() -> Response:
    closed = ["/"] if settings().require_sign_in else ["/desk/", "/api/"]
    lines = ["User-agent: *", *(f"Disallow: {request.script_root}{path}" for path in closed)]
    if not settings().require_sign_in:
        lines.append(f"Sitemap: {absolute('/sitemap.xml')}")
    return Response("\n".join(lines) + "\n", mimetype="text/plain")


@pages.get("/sitemap.xml")
@pages.get("/sitemap-<int:part>.xml")
def sitemap(part: int = 0) -> Response:
    """The home page comes first, and then the cases."""
    offer = settings().offer_to_search_engines
    parts = math.ceil((1 + desk().browsing.count_offered(offer)) / MOST_ADDRESSES)
    if part > parts:
        raise NotFound("The sitemap has no such part.")
    if parts > 1 and not part:
        return _xml(
            "sitemapindex", "sitemap", [(absolute(f"/sitemap-{at + 1}.xml"), "") for at in range(parts)]
        )
    is_first = part <= 1
    cases = desk().browsing.offered(offer, max((part - 1) * MOST_ADDRESSES - 1, 0), MOST_ADDRESSES - is_first)
    site = absolute("")
    entries = [(site + quote(page_path(id_, headline)), at.date().isoformat()) for id_, headline, at in cases]
    return _xml("urlset", "url", [(f"{site}/", "")] * (is_first and offer != "none") + entries)


def _xml(root: str, item: str, entries: list[tuple[str, str]]) -> Response:
    return Response(
        render_template("sitemap.xml", root=root, item=item, entries=entries), mimetype="application/xml"
    )
