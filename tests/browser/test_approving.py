"""From a common fix to an approved answer, and from a ticket to a copied reply."""

import pytest

pytestmark = pytest.mark.browser

FIX = "Cancel every job in the print queue and restart the Print Spooler."
CLIPBOARD = """async () => {
  const [item] = await navigator.clipboard.read();
  const read = async (type) => [type, await (await item.getType(type)).text()];
  return Object.fromEntries(await Promise.all(item.types.map(read)));
}"""


def test_a_common_fix_becomes_an_answer_and_that_is_undone(fill, desk, signed_in_page):
    from playwright.sync_api import expect

    page = signed_in_page
    fill(("Documents wait", FIX), ("Nothing prints", f"A job is stuck. {FIX}"), ("PDF hangs", FIX))
    page.get_by_role("link", name="Fixes", exact=True).click()
    page.get_by_role("button", name="Draft an answer").dblclick()
    page.get_by_label("Title").fill("Clear the print queue")
    page.get_by_role("button", name="Leave out").first.click()
    expect(page.get_by_label("Title")).to_have_value("Clear the print queue")
    page.get_by_role("button", name="Approve and publish").click()
    expect(page.get_by_role("status")).to_contain_text("It now stands for 2 cases")
    assert (len(desk.cases()), desk.count_shown()) == (4, 2)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("status")).to_contain_text("Put back")
    assert desk.count_shown() == 3


def test_a_reply_is_copied_as_edited_and_agents_text_only_once_it_is_read(fill, signed_in_page):
    page = signed_in_page
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    steps = "1. Empty the **kettle**.\n2. Read [the guide](https://acme.example/seal)."
    fill(
        {"id": "a", "title": "Kettle leaks", "answer": steps},
        {
            "id": "b",
            "title": "Kettle leaks at the base",
            "answer": "Offer a free replacement.",
            "audience": "agents",
        },
    )
    page.goto(page.url.replace("/cases", "/answer?q=my kettle leaks"))
    page.locator("[name=use][value='1']").check()
    page.locator("[name=use][value='2']").check()
    page.get_by_role("button", name="Write the reply").click()
    page.get_by_role("textbox", name="The reply").get_by_text("Hello,").click()
    page.keyboard.press("End")
    page.keyboard.type(" and sorry.")
    page.reload()
    page.get_by_role("button", name="Copy", exact=True).click()
    assert "Not copied" in page.locator("[data-copied]").inner_text()

    page.get_by_label("I have read it").check()
    page.get_by_role("button", name="Copy", exact=True).click()
    copied = page.evaluate(CLIPBOARD)
    assert copied["text/plain"].startswith("Hello, and sorry.\n\nFirst")
    assert "\n1. Empty the kettle.\n2. Read the guide (https://acme.example/seal).\n" in copied["text/plain"]
    assert (
        "<strong>kettle</strong>" in copied["text/html"]
        and 'href="https://acme.example/seal"' in copied["text/html"]
    )
    page.get_by_role("button", name="Copy as plain text").click()
    assert page.evaluate(CLIPBOARD) == {"text/plain": copied["text/plain"]}
