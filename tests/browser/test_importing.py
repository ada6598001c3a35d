import pytest

pytestmark = pytest.mark.browser


def test_upload_map_import_and_review_by_keyboard(signed_in_page, desk, write):
    from playwright.sync_api import expect

    page = signed_in_page
    page.get_by_role("link", name="Import", exact=True).click()
    rows = "Thing;What we did\nKettle leaks;Replace the seal.\n=Broken;\nFan is loud;Clean it.\nNo sound;Unmute it.\n"
    page.get_by_label("File").set_input_files(write(rows, "old.csv"))
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("alert")).to_contain_text("Columns found: Thing, What we did")
    page.locator("[name=map-title]").select_option("Thing")
    page.locator("[name=map-answer]").select_option("What we did")
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_text("3 added")).to_be_visible()
    assert desk.cases() == []

    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("link", name="Review the drafts")).to_be_visible(timeout=90_000)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert '"3","failed","The case has no answer.","\'=Broken",""' in download.value.path().read_text()

    page.get_by_role("link", name="Review the drafts").click()
    for title, key in [("Kettle leaks", "p"), ("Fan is loud", "j"), ("No sound", "d")]:
        expect(page.get_by_role("heading", name=title)).to_be_visible()
        page.wait_for_load_state()
        page.keyboard.press(key)
    expect(page.get_by_text("That was the last one")).to_be_visible()
    assert [(case.title, case.status) for case in desk.cases()] == [
        ("Kettle leaks", "published"),
        ("Fan is loud", "draft"),
    ]
