import pytest


def test_a_folder_of_articles(desk, write, tmp_path):
    write("---\ntags: [a, b]\ndate: 2019-05-06\n---\n# Reset\n\nHold the button.", "kb/reset.md")
    write("---\ndraft: true\n---\nNot yet.", "kb/secret-plan.md")
    write(
        "<html><title>Pair</title><script>x()</script><p>Press <a href='https://e.example/p'>pair</a>.</p></html>",
        "kb/pair.html",
    )
    write("Charging\nUse the cable.", "kb/charge.txt")
    write("# Picture\n![](a.png)", "kb/picture.md")
    write(b"\x89PNG", "kb/a.png")
    report = desk.import_file(tmp_path / "kb", publish=True)
    assert (report.added, report.failed, report.skipped) == (4, 1, 0)
    assert {case.title: case.answer for case in desk.cases("published")} == {
        "Reset": "Hold the button.",
        "Pair": "Press [pair](https://e.example/p).",
        "Charging": "Use the cable.",
    }


@pytest.mark.parametrize(
    "front",
    [
        '---\ntitle: >-\n  No: power\ntags:\n  - "a"\n  - b\ndraft: true\n---\n',
        '+++\ntitle = "No: power"\ntags = [\n  "a",\n  "b",\n]\n[params]\ninternal = true\n+++\n',
    ],
)
def test_front_matter_is_read_as_yaml_or_toml(desk, write, front):
    desk.import_file(write(front + "Plug it in.", "power.md"), publish=True)
    assert [(c.title, c.tags, c.answer, c.status) for c in desk.cases()] == [
        ("No: power", ("a", "b"), "Plug it in.", "draft")
    ]


@pytest.mark.parametrize(
    "front", ["title: No: power\ndraft: true", "title:Secret\ndraft:true", 'title = "x"\ndraft = true']
)
def test_broken_front_matter_publishes_nothing_and_says_why(desk, write, front):
    report = desk.import_file(write(f"---\n{front}\n---\nPlug it in.", "power.md"), publish=True)
    assert (report.failed, desk.cases()) == (1, [])
    assert "front matter of power.md" in report.problems[0].reason


def test_links_find_an_article_by_the_address_that_its_site_gives_it(desk, write, tmp_path):
    write("# Start\nSee [toner](/help/toner/) and [keys](../use/keys).", "site/a.md")
    write("---\npermalink: /help/toner/\ncategories: hardware\n---\n# Toner\nShake it.", "site/b.md")
    write("# Keys\nTurn them.", "site/01-use/02-keys.md")
    desk.import_file(tmp_path / "site", publish=True)
    found = {case.title: case for case in desk.cases()}
    assert (
        found["Start"].answer
        == f"See [toner](/cases/{found['Toner'].id}) and [keys](/cases/{found['Keys'].id})."
    )
    assert (found["Toner"].category, found["Keys"].category) == ("hardware", "use")


def test_what_its_site_does_not_show_reaches_no_customer(desk, write, tmp_path):
    for name, line in (
        ("due", "publishDate=2020-01-01"),
        ("early", "publishDate=2999-01-01"),
        ("over", "expiryDate=2020-01-01"),
        ("_part", "weight=1"),
    ):
        write(f"+++\n{line}\n+++\n# {name}\nShake it.", f"site/{name}.md")
    assert desk.import_file(tmp_path / "site", publish=True).added == 4
    assert [case.title for case in desk.browsing.listed()] == ["due"]
