import pytest

from helpdesk.web import create_app

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("scripts", [True, False])
def test_from_a_question_to_the_quoted_place(new_page, host, sample, scripts):
    page = new_page(java_script_enabled=scripts, viewport={"width": 360, "height": 700})
    page.goto(host(create_app(sample)))
    page.get_by_label("Your question").fill("printer won't print")
    page.get_by_role("button", name="Find solutions").click()
    page.get_by_text("How this was found").click()
    assert page.locator("svg.heat").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    quoted = page.locator("blockquote").first.inner_text()
    page.get_by_role("link", name="From the case").first.click()
    assert page.locator("#quote").inner_text() in quoted
    assert page.get_by_role("heading", name="Related cases").is_visible()


def test_ask_by_keyboard_then_compare(new_page, host, sample):
    page = new_page()
    page.goto(host(create_app(sample)))
    page.get_by_label("Your question").press_sequentially("no sound from my tv\n")
    page.wait_for_url("**/?q=no+sound+from+my+tv")
    page.get_by_role("button", name="Compare with keyword search").click()
    page.get_by_role("heading", name="By keyword").wait_for()
    assert page.locator(".card.slim").count() == 10
