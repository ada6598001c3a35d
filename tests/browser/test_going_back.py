"""Back, reload and a double click, which only a browser can show."""

import re

import pytest

from helpdesk import Content
from helpdesk.cases import Status

pytestmark = pytest.mark.browser
STEPS = Content(title="Kettle leaks", answer="Unplug it.\nReplace the seal.")


@pytest.fixture
def expect():
    from playwright.sync_api import expect

    return expect


def open_tab(page, name):
    page.get_by_role("navigation", name="Site").get_by_role("link", name=re.compile(f"^{name}")).click()


def test_back_after_signing_out_shows_no_customers_details(signed_in_page, desk, expect):
    page = signed_in_page
    desk.feedback.pass_on(desk.feedback.log(desk.ask("llama")), "llama", "jo@home.example")
    open_tab(page, "Inbox")
    expect(page.get_by_text("jo@home.example")).to_be_visible()
    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Password").wait_for()
    page.go_back()
    expect(page.get_by_label("Password")).to_be_visible()
    assert "jo@home.example" not in page.content()


def test_typing_survives_a_link_and_back_and_overwrites_no_colleague(signed_in_page, desk, expect):
    page, case = signed_in_page, desk.editing.create(STEPS)
    page.reload()
    page.get_by_role("link", name="Kettle leaks").click()
    answer = page.locator("[name=answer]")
    answer.fill("Unplug it.\nReplace the gasket.")
    page.get_by_role("link", name="History").click()
    page.get_by_role("heading", name="History of").wait_for()
    desk.editing.save(
        1,
        1,
        case.with_changes(answer="Empty it.\nReplace the seal.", category="Kitchen"),
        "",
        case.status,
        "bo",
    )
    page.go_back()
    expect(answer).to_have_value("Unplug it.\nReplace the gasket.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("together with the changes")).to_be_visible()
    assert (desk.cases()[0].answer, desk.cases()[0].category) == ("Empty it.\nReplace the gasket.", "Kitchen")
    page.reload()
    expect(page.get_by_text("Your unsaved typing is back")).to_be_hidden()


def test_bring_back_keeps_the_typing_and_enter_saves(signed_in_page, desk, expect):
    page = signed_in_page
    desk.editing.create(STEPS)
    page.reload()
    page.get_by_role("link", name="Kettle leaks").click()
    page.locator("[name=answer]").fill("Buy a new one.")
    for button in ("Delete", "Bring back"):
        page.get_by_role("button", name=button).click()
    expect(page.get_by_text("Brought back 1 case")).to_be_visible()
    page.locator("[name=title]").press("Enter")
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert [(case.status, case.answer) for case in desk.cases()] == [("draft", "Buy a new one.")]


def test_a_double_click_makes_one_case_and_the_next_form_is_empty(signed_in_page, desk, expect):
    page = signed_in_page
    page.get_by_role("link", name="New case").click()
    page.locator("[name=title]").fill("Kettle leaks")
    page.locator("[name=answer]").fill("Replace the seal.")
    page.get_by_role("button", name="Save").dblclick()
    expect(page.get_by_text("Saved.")).to_be_visible()
    page.go_back()
    expect(page.locator("[name=title]")).to_have_value("")
    assert len(desk.cases()) == 1


@pytest.mark.parametrize("in_the_desk", [True, False])
def test_back_returns_to_the_results_of_a_long_ticket(signed_in_page, desk, expect, in_the_desk):
    page, ticket = signed_in_page, "My kettle leaks all over the worktop. " * 60
    desk.editing.create(STEPS, status=Status.PUBLISHED)
    open_tab(page, "Answer") if in_the_desk else page.locator("a.brand").click()
    page.locator("#q").fill(ticket)
    page.get_by_role("button", name="Find solutions").click()
    page.get_by_role("link", name="Kettle leaks").click()
    page.get_by_text("Did this help?").wait_for()
    page.go_back()
    expect(page.get_by_role("link", name="Kettle leaks")).to_be_visible()
    if in_the_desk:
        page.get_by_role("button", name="This one solved it").click()
        expect(page.get_by_text("Confirmed.")).to_be_visible()
    expect(page.locator("#q")).to_have_value(ticket.strip())


def test_leaving_a_conflict_and_coming_back_asks_again(signed_in_page, desk, expect):
    page, case = signed_in_page, desk.editing.create(STEPS)
    page.reload()
    page.get_by_role("link", name="Kettle leaks").click()
    page.locator("[name=answer]").fill("Unplug it.\nReplace the gasket.")
    desk.editing.save(1, 1, case.with_changes(answer="Unplug it.\nReplace the lid."), "", case.status, "bo")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("where they overlap")).to_be_visible()
    open_tab(page, "Inbox")
    page.get_by_role("heading", name="Inbox").wait_for()
    page.go_back()
    expect(page.get_by_text("Your unsaved typing is back")).to_be_visible()
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("button", name="Save with my wording").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert desk.cases()[0].answer == "Unplug it.\nReplace the gasket."


def test_the_second_click_of_a_slow_double_click_does_not_reach_the_next_item(signed_in_page, desk, expect):
    page = signed_in_page
    for question in ("llama", "alpaca"):
        desk.feedback.pass_on(desk.feedback.log(desk.ask(question)), question)
    open_tab(page, "Inbox")
    page.get_by_role("button", name="Done").first.click()
    expect(page.get_by_text("1 waiting, oldest first")).to_be_visible()
    page.wait_for_load_state()
    page.get_by_role("button", name="Done").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    open_tab(page, "Inbox")
    expect(page.get_by_text("1 waiting, oldest first")).to_be_visible()
