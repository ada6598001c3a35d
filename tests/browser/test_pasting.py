import pytest

pytestmark = pytest.mark.browser

PASTE = """async (box) => {
    const canvas = new OffscreenCanvas(60, 30), clipboardData = new DataTransfer();
    canvas.getContext("2d").fillRect(0, 0, 20, 20);
    clipboardData.items.add(new File([await canvas.convertToBlob()], "screen.png", {type: "image/png"}));
    box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
}"""


def test_a_pasted_picture_is_saved_with_its_case(signed_in_page, desk):
    page = signed_in_page
    page.goto(f"{page.url}/new")
    page.locator("[name=title]").fill("Where the seal sits")
    page.locator("[name=answer]").fill("Look under the lid.")
    page.locator("[name=answer]").evaluate(PASTE)
    page.get_by_text("Describe it between the square brackets").wait_for()
    with page.expect_navigation():
        page.locator("[name=title]").press("Enter")
    (key,) = desk.images.of(1)
    assert f"(/images/{key})" in desk.cases()[0].answer
