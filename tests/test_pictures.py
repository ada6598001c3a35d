"""Pictures of articles, of tickets and from the editor."""

import io
from email.message import EmailMessage

import pytest
from PIL import Image

from helpdesk import Content, pictures
from helpdesk.cases import Status
from helpdesk.errors import InvalidInput, NotFound

BOTH_DATABASES = True


def picture(kind="PNG", size=(40, 20), mode="RGB", **options):
    Image.new(mode, size, "white").save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


@pytest.fixture
def report(desk, write, tmp_path):
    write(
        "# Descale\n{% callout type='note' %}\nUnplug it first.\n{% endcallout %}\n\n![The lid](img/lid.png)\n\n"
        "![Gone](img/gone.png) ![Far](https://cdn.example/a.png)\n\nThen [rinse](./rinse.mdx#twice).\n\n"
        "```\n{% raw tag %}\n```",
        "kb/descale.md",
    )
    write(
        "import Tabs from '@theme/Tabs';\n\n# Rinse\n<Tabs>\n<Tab>Use cold water.</Tab>\n</Tabs>",
        "kb/rinse.mdx",
    )
    write(picture(), "kb/img/lid.png")
    return desk.import_file(tmp_path / "kb", publish=True)


@pytest.fixture
def key(report, desk):
    (key,) = pictures.keys_in(desk.shown_case(1).answer)
    return key


def test_articles_keep_their_pictures_links_and_tagged_text(report, key, desk, visit):
    page = visit().read("/cases/1").text
    assert f'src="/images/{key}"' in page and 'href="/cases/2#twice"' in page
    assert "Unplug it first." in page and "callout" not in page and "{% raw tag %}" in page
    assert "cdn.example" not in page
    assert desk.shown_case(2).answer == "Use cold water."
    assert "gone.png" in str(report) and "cdn.example" in str(report)


def test_importing_them_again_changes_nothing(report, desk, tmp_path):
    again = desk.import_file(tmp_path / "kb", publish=True)
    assert (again.added, again.updated) == (0, 0)


def test_new_text_that_waits_for_review_has_its_links(report, desk, write, tmp_path):
    write("# Descale\nUse vinegar, and [rinse](rinse.mdx).", "kb/descale.md")
    assert desk.import_file(tmp_path / "kb").added == 0
    assert desk.editing.details(1).proposed.answer == "Use vinegar, and [rinse](/cases/2)."


def test_pictures_may_lie_in_a_hidden_folder(desk, write, tmp_path):
    write("# Lid\nOpen it: ![](<.assets/image (1).png>)", "book/lid.md")
    write(picture(), "book/.assets/image (1).png")
    assert desk.import_file(tmp_path / "book").pictures == 1


def test_a_picture_follows_its_case(key, desk, visit):
    assert visit().get(f"/images/{key}").mimetype == "image/png"
    desk.editing.apply("unpublish", [1])
    assert [client.get(f"/images/{key}").status_code for client in (visit(), visit("ada"))] == [404, 200]
    desk.editing.erase(1)
    assert visit("ada").get(f"/images/{key}").status_code == 404


def test_an_export_carries_pictures(key, desk, other_base, tmp_path):
    desk.export(tmp_path / "all.jsonl")
    other_base.import_file(tmp_path / "all.jsonl")
    assert other_base.images.get(key) == desk.images.get(key)


def test_links_follow_cases_that_get_new_numbers(report, desk, other_base, write, tmp_path):
    desk.export(tmp_path / "all.jsonl")
    other_base.import_file(write("title,answer\nParking,Use gate B.\nBadge,Ask at the door.\n", "own.csv"))
    other_base.import_file(tmp_path / "all.jsonl")
    assert "[rinse](/cases/4#twice)" in other_base.shown_case(3).answer


def test_a_tickets_picture_is_private_until_an_agent_includes_it(desk, write):
    question, reply = EmailMessage(), EmailMessage()
    for mail, sender, number, text in (
        (question, "jo@customer.example", 1, "My kettle leaks."),
        (reply, "help@acme.example", 2, "Replace the seal under the lid."),
    ):
        mail["From"], mail["Subject"], mail["Message-ID"] = sender, "Kettle leaks", f"<{number}@a.example>"
        mail["Date"] = f"Mon, {number} Jan 2024 10:00:00 +0000"
        mail.set_content(text)
    reply["In-Reply-To"] = "<1@a.example>"
    question.add_attachment(picture(size=(400, 300)), "image", "png", filename="screen.png")
    desk.import_file(
        write(b"".join(b"From x\n" + bytes(mail) + b"\n" for mail in (question, reply)), "a.mbox")
    )
    desk.editing.apply("publish", [1])
    (key,) = desk.images.of(1)
    with pytest.raises(NotFound):
        desk.images.get(key)
    desk.editing.create(
        Content(title="Seal", answer=f"Look: {pictures.as_markdown(key)}"), status=Status.PUBLISHED
    )
    assert desk.images.get(key)


def test_only_upright_pixels_are_kept():
    exif = Image.Exif()
    exif.update({0x010F: "Quokka camera", 0x0112: 6})
    clean = pictures.reencoded(picture("JPEG", exif=exif, comment="quokka") + b"<script>quokka")
    assert b"uokka" not in clean and Image.open(io.BytesIO(clean)).size == (20, 40)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG"),
        (lambda: picture(size=(400, 400))[:200], "damaged"),
        (lambda: picture(size=(8000, 6000), mode="1"), "million pixels"),
        (lambda: bytes(pictures.MAX_BYTES + 1), "10 MB"),
    ],
)
def test_a_bad_picture_is_refused_with_its_cause(make, cause):
    with pytest.raises(InvalidInput, match=cause):
        pictures.reencoded(make())
