"""Only what a source marks as solved and public is published."""

import pytest


def statuses(desk):
    return [case.status for case in desk.cases()]


def table(columns, *values):
    rows = (f"{at},Fee {at},Waive up to {at}00.,{value}" for at, value in enumerate(values, 1))
    return "\n".join([f"id,title,answer,{columns}", *rows])


@pytest.mark.parametrize(
    ("columns", "public", "held"),
    [
        (
            "Status",
            ["Solved", "CLOSED", "Closed Complete"],
            ["Confidential", "Not published", "In review", "Resolved?", ""],
        ),
        ("State", ["resolved"], ["New York", "Texas"]),
        ("Public", ["yes", "✓", "TRUE"], ["✗", "-", "no", ""]),
        ("Internal", ["", "no", "0"], ["✓", "*", "x"]),
        ("Internal,Confidential", ["no,no"], ["no,yes", "yes,no"]),
        ("Status,Audience", ["Done,Everyone"], ["Done,Partners"]),
    ],
)
def test_an_unknown_value_holds_its_row_back(desk, write, columns, public, held):
    desk.import_file(write(table(columns, *public, *held)), publish=True)
    assert statuses(desk) == ["published"] * len(public) + ["draft"] * len(held)


def test_the_report_names_the_values_and_they_can_be_accepted(desk, write, run):
    path = write(table("Status", "Erledigt", "Vertraulich", ""))
    report = run("import", path, "--publish").output
    assert all(part in report for part in ("“Erledigt”", "“Vertraulich”", "“(empty)”", "--accept"))
    run("import", path, "--publish", "--accept", "erledigt", "--accept", "(empty)")
    assert statuses(desk) == ["published", "draft", "published"]


def test_a_status_in_an_object_counts(desk, write):
    rows = [
        {"title": name, "answer": "Open the menu.", "status": {"name": name}} for name in ("Done", "Draft")
    ]
    desk.import_file(write(rows), publish=True)
    assert statuses(desk) == ["published", "draft"]


@pytest.mark.parametrize(
    ("name", "front_matter", "status"),
    [
        ("site/a.md", "hidden: true", "draft"),
        ("site/a.md", '"private": true', "draft"),
        ("site/_drafts/a.md", "title: Prices", "draft"),
        ("site/a.md", "published: 2024-03-04", "published"),
        ("site/a.md", "draft: false", "published"),
    ],
)
def test_an_articles_flags_and_folder_count(desk, write, tmp_path, name, front_matter, status):
    (tmp_path / "site").mkdir()
    write(f"---\n{front_matter}\n---\n# Prices\n\nRaise every plan.", name)
    desk.import_file(tmp_path / "site", publish=True)
    assert statuses(desk) == [status]


def test_importing_again_withdraws_what_turned_private_but_not_what_an_agent_published(desk, write):
    desk.import_file(write(table("Status", "Solved", "In review")), publish=True)
    desk.editing.apply("publish", [desk.cases()[1].id])
    desk.import_file(write(table("Status", "Confidential", "In review")), publish=True)
    assert statuses(desk) == ["draft", "published"]
    desk.import_file(write(table("Status", "Confidential", "Confidential")), publish=True)
    assert statuses(desk) == ["draft", "draft"]


def test_a_tables_mapping_leaves_an_articles_flags_in_force(desk, write):
    article = write("---\ndraft: true\n---\n# Prices\n\nRaise every plan.", "site/a.md")
    desk.import_file(article.parent, publish=True, mapping={"private": ""})
    assert statuses(desk) == ["draft"]


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("Customer visible", "No"),
        ("Classification", "Confidential"),
        ("Solved", "No"),
        ("Status (current)", "Draft"),
    ],
)
def test_a_mark_counts_in_a_column_of_another_name(desk, write, column, value):
    desk.import_file(write(table(column, value)), publish=True)
    assert statuses(desk) == ["draft"]
