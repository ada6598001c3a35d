"""Every page, filled with hostile text: it stays text, and axe-core finds no serious fault."""

import io
import json
from pathlib import Path

import pytest
from flask import Flask

from helpdesk import Content
from helpdesk.cases import Status

pytestmark = pytest.mark.browser

AXE = Path(__file__).parents[2] / ".cache" / "node_modules" / "axe-core" / "axe.min.js"
EVIL = "\"'></textarea></title><img id=evil src=x onerror=alert(1)> [x](javascript:alert(1)) <javascript:alert(1)>"
FAULTS = "document.querySelectorAll('#evil, [onerror], [href^=javascript]').length"


@pytest.fixture
def hostile(desk, write):
    """Hostile text in every field that anyone can fill."""
    comments = [
        {"author_id": author, "body": f"Restart the kettle {EVIL} a@b.example", "public": True}
        for author in (1, EVIL)
    ]
    ticket = {"id": EVIL, "subject": EVIL, "status": "solved", "requester_id": 1, "comments": comments}
    desk.import_file(write([ticket, ticket | {"status": EVIL}]))
    fields = {
        "title": f"Kettle leaks {EVIL}",
        "question": EVIL,
        "answer": f"Replace the seal {EVIL}",
        "category": EVIL,
    }
    for title in (fields["title"], fields["title"] + "!", "Kettle leaks water"):
        desk.editing.create(
            Content(**fields | {"title": title}, tags=(EVIL,), url="javascript:alert(1)"),
            EVIL,
            Status.PUBLISHED,
            EVIL,
        )
    desk.confirm(EVIL, 2, EVIL)
    own = desk.editing.create(
        Content(**fields, approved=True, audience="agents"), EVIL, Status.PUBLISHED, EVIL, EVIL
    )
    desk.replacing.cover(own.id, [3])
    desk.pins.pin(EVIL, own.id, EVIL)
    desk.replies.set_courtesies(EVIL, EVIL)
    desk.synonyms.add("<b id evil> = <i>kettle")
    desk.feedback.pass_on(desk.feedback.log(desk.ask(f"llama {EVIL}")), f"llama {EVIL}", "o'evil@b.example")
    desk.feedback.solved(desk.feedback.log(desk.ask(EVIL)), EVIL, 2)
    desk.imports.upload(EVIL, io.BytesIO(f"title\tanswer\t{EVIL[1:]}\n{EVIL[1:]}\t{EVIL[1:]}".encode()), EVIL)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page(hostile, signed_in_page, app, scheme):
    page, site = signed_in_page, signed_in_page.url.removesuffix("/desk/cases")
    page.emulate_media(color_scheme=scheme)
    plain = [rule.rule for rule in app.url_map.iter_rules() if "GET" in rule.methods and not rule.arguments]
    addresses = [
        address
        for address in plain
        if address in ("/", "/compare", "/cases", "/contact") or address.startswith("/desk")
    ]
    addresses += [
        f"{path}?q=kettle leaks {EVIL}" for path in ("/", "/compare", "/desk/answer", "/desk/cases")
    ]
    addresses += [
        "/?q=llama",
        "/cases/2?from=0&to=60",
        "/cases/99",
        "/desk/cases/1",
        "/desk/cases/2",
        "/desk/cases/2/history",
    ]
    addresses = [address for address in addresses if not address.endswith((".csv", "/provider", "/callback"))]
    addresses += [
        "/desk/cases/4",
        f"/desk/answer/reply?use=2&use=4&q={EVIL}",
        "/desk/answer?question=1&find=kettle",
    ]
    addresses += ["/desk/imports/1", "/desk/imports/2", "/desk/cases/new?question=1"]
    clicks = {"/desk/insights/test": "Run the test", "/?q=llama": "Send to the team"}
    faults = []

    def check(address):
        page.evaluate("document.querySelectorAll('details').forEach((folded) => (folded.open = true))")
        page.evaluate(AXE.read_text())
        found = page.evaluate("axe.run()")["violations"]
        faults.extend(
            (address, v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")
        )
        page.set_viewport_size({"width": 360, "height": 700})
        faults.extend([(address, "too wide")] * (page.evaluate("document.documentElement.scrollWidth") > 360))
        page.set_viewport_size({"width": 1200, "height": 700})
        faults.extend([(address, "markup")] * page.evaluate(FAULTS))

    for address in addresses:
        assert page.goto(site + address).status == (404 if "99" in address else 200), address
        check(address)
        if address in clicks:
            with page.expect_navigation():
                page.get_by_role("button", name=clicks[address]).click()
            check(f"after {address}")
    assert faults == []


def test_the_widget_works_from_listed_origins_only(hostile, new_page, host, app, desk):
    from playwright.sync_api import expect

    shop = Flask("shop")
    form = f'<form><textarea aria-label="Message"></textarea><script src="{host(app)}/static/widget.js"></script></form>'
    shop.get("/")(lambda: form)
    listed, unlisted, page = host(shop), host(shop), new_page()
    desk.integrations.set_origins([listed + "/contact"])

    page.goto(unlisted)
    with page.expect_event("requestfailed"):
        page.get_by_label("Message").fill("my kettle leaks")
    page.goto(listed)
    with page.expect_response(lambda response: response.request.method == "POST") as asked:
        page.get_by_label("Message").press_sequentially("my kettle leaks")
    assert json.loads(asked.value.request.post_data)["log"] is False
    expect(page.locator(".helpdesk-widget li").first).to_contain_text("<img id=evil")
    assert page.locator("#evil").count() == 0
    assert "/cases/" in page.get_by_role("link").first.get_attribute("href")
