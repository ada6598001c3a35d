import pytest

pytestmark = pytest.mark.browser

QUESTION = "How do I descale the espresso machine?"


def test_from_a_gap_to_a_case_to_a_merge_and_back(new_page, host, app, desk, fill):
    from playwright.sync_api import expect

    fill(("The printer jams", "Remove the paper."))
    site, customer, agent = host(app), new_page(), new_page(permissions=["clipboard-read", "clipboard-write"])

    def ask():
        customer.goto(site)
        customer.get_by_label("Your question").fill(QUESTION)
        customer.get_by_role("button", name="Find solutions").click()

    def publish():
        agent.get_by_label("Answer").fill("Run the **descaling** programme with citric acid.")
        expect(agent.locator("#preview strong")).to_have_text("descaling")
        agent.get_by_label("Status").select_option("published")
        agent.get_by_role("button", name="Save").click()

    ask()
    expect(customer.get_by_text("No solved case matches")).to_be_visible()

    agent.goto(f"{site}/desk/setup/{desk.accounts.new_setup_token()}")
    agent.get_by_label("Name").fill("ada")
    agent.get_by_label("Password").fill("a long password")
    agent.get_by_role("button", name="Create").click()
    agent.get_by_role("link", name="Insights").click()
    expect(agent.locator(".gap")).to_contain_text(QUESTION)
    agent.get_by_role("link", name="Write this case").click()
    publish()
    agent.get_by_role("link", name="Insights").click()
    expect(agent.get_by_text("No gaps.")).to_be_visible()

    ask()
    expect(customer.locator("blockquote")).to_contain_text("citric acid")
    customer.get_by_role("button", name="This solved it").click()
    expect(customer.get_by_text("Glad it’s solved")).to_be_visible()

    agent.get_by_role("link", name="Answer", exact=True).click()
    agent.get_by_label("The ticket").fill(QUESTION)
    agent.get_by_role("button", name="Find solutions").click()
    agent.get_by_label("Use in the reply").first.check()
    agent.get_by_role("button", name="Write the reply").click()
    agent.get_by_role("button", name="Copy as plain text").click()
    assert "citric acid" in agent.evaluate("navigator.clipboard.readText()")

    agent.goto(f"{site}/desk/cases/new")
    agent.get_by_label("Title").fill("Descaling the espresso machine")
    publish()
    agent.get_by_role("button", name="Save anyway").click()
    agent.get_by_role("link", name="Tidy").click()
    agent.get_by_role("button", name="Keep this one").first.click()
    expect(agent.get_by_role("status")).to_contain_text("Merged")
    customer.goto(f"{site}/cases/3")
    assert customer.url.startswith(f"{site}/cases/2-")

    agent.get_by_role("button", name="Undo").click()
    expect(agent.get_by_role("status")).to_contain_text("undone")
    customer.goto(f"{site}/cases/3")
    expect(customer.get_by_role("heading", level=1)).to_have_text("Descaling the espresso machine")
