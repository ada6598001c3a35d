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


def test_the_comparison_shows_its_own_question_and_method_after_back(new_page, host, sample):
    page = new_page()
    page.goto(f"{host(create_app(sample))}/compare?q=no+sound")
    page.get_by_label("Your question").fill("slow laptop")
    page.locator("[name=method]").select_option("paper")
    page.get_by_role("button", name="Compare").click()
    page.get_by_role("heading", name="By the paper’s method").wait_for()
    page.go_back()
    page.get_by_role("heading", name="By meaning").wait_for()
    assert page.get_by_label("Your question").input_value() == "no sound"
    assert page.locator("[name=method]").input_value() == "semantic"


def test_a_choice_narrows_the_answer_in_one_click(new_page, host, app, fill):
    fill(
        ("Can't sign in to Gmail", "Choose OAuth2 as the authentication method for Gmail."),
        ("Gmail sign in fails", "Allow cookies, so that the Gmail window can open."),
        ("Can't sign in to Yahoo", "Generate an app password on the Yahoo security page."),
        ("Yahoo sign in fails", "Remove the saved Yahoo password, and enter it again."),
    )
    page = new_page()
    page.goto(f"{host(app)}/?q=I+can't+sign+in")
    page.get_by_role("button", name="Yahoo", exact=True).click()
    page.wait_for_url("**/?*Yahoo*")
    assert "Yahoo" in page.locator("blockquote").first.inner_text()


def test_a_suggestion_leads_to_a_case_whose_code_can_be_copied(new_page, host, app, fill):
    fill(("Flush the DNS cache", "Run this:\n\n```\nipconfig /flushdns\n```"))
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(host(app))
    page.get_by_label("Your question").press_sequentially("flush dns cac")
    page.get_by_role("list", name="Suggestions").get_by_role("link").click()
    page.get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == "ipconfig /flushdns"
    page.get_by_role("button", name="Yes").click()
    page.wait_for_url("**/cases/1-flush-the-dns-cache?helped=yes#helped")
