from datetime import date, datetime

import pytest
from openpyxl import Workbook

from helpdesk.errors import BadFile
from tests.tickets import FIX

CLEAN = (
    "id,title,question,answer,category,tags,created,url\n"
    '7,Café mode,"It beeps, twice.","Hold “reset”.\nThen wait.",Audio,"a, b",2019-03-25,https://example.com/7\n'
    "8,No picture,,Swap the cable.,,,2019-04-02,\n"
)
SEMICOLONS = (
    "id;title;question;answer;category;tags;created;url\n"
    '7;Café mode;It beeps, twice.;"Hold “reset”.\nThen wait.";Audio;a, b;25.03.2019;https://example.com/7\n'
    "8;No picture;;Swap the cable.;;;02.04.2019;\n"
)
SAVED = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "title and empty rows": "Solved cases, 2019\n\n,,,\n" + CLEAN + ",,,,,,,\n\n",
    "separator hint": "sep=;\n" + SEMICOLONS,
    "ordinary names": CLEAN.replace("title,question,answer", " SUBJECT ,Description,solution"),
    "american dates": CLEAN.replace("2019-03-25", "3/25/19 4:10 PM").replace("2019-04-02", "4/2/19"),
    "written dates": CLEAN.replace("2019-03-25", "25 March 2019").replace("2019-04-02", '"Apr 2, 2019"'),
    "spreadsheet days": CLEAN.replace("2019-03-25", "43549").replace("2019-04-02", "43557.5"),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_file_as_people_save_it(desk, write, saved):
    report = desk.import_file(write(SAVED[saved]))
    assert (report.read, report.added, report.problems) == (2, 2, [])
    first, second = desk.cases()
    assert (first.source_id, first.title, first.question) == ("7", "Café mode", "It beeps, twice.")
    assert (first.answer, first.tags) == ("Hold “reset”.\nThen wait.", ("a", "b"))
    assert (first.created, second.created) == (date(2019, 3, 25), date(2019, 4, 2))


def test_cases_are_drafts_until_published_and_the_report_says_so(desk, write, run):
    assert "--publish" in run("import", write(CLEAN)).output
    assert {case.status for case in desk.cases()} == {"draft"}
    assert desk.import_file(write(CLEAN), publish=True).updated == 2
    assert desk.import_file(write(CLEAN)).unchanged == 2
    assert {case.status for case in desk.cases()} == {"published"}


def test_a_bad_row_is_reported_under_excels_row_number_and_the_rest_go_in(desk, write):
    report = desk.import_file(write('title,answer\nA,"two\nlines"\nB,\n,Orphan\nC,one,too many\nD,Fine\n'))
    assert [(problem.line, problem.reason[:22]) for problem in report.problems] == [
        (3, "The case has no answer"),
        (4, "The case has neither a"),
        (5, "It has 3 cells under 2"),
    ]
    assert (report.read, report.added, report.failed) == (5, 2, 3)


def test_a_bad_json_line_is_reported(desk, write):
    report = desk.import_file(
        write('{"title": "A", "answer": "B"}\n{"title": \n\n[1]\n{"Subject": "C", "Fix": 5}\n')
    )
    assert [problem.line for problem in report.problems] == [2, 4]
    assert [case.answer for case in desk.cases()] == ["B", "5"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("Thing,What we did\nA,B\n", "Columns found: Thing, What we did.*map them"),
        ('title,answer\nA,B\nC,"never closed\nD,E\n', "line 3"),
        ("title,answer,Answer\nA,B,C\n", "Two columns"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x81\x8d", "not text"),
    ],
)
def test_a_bad_file_changes_nothing(desk, write, content, message):
    with pytest.raises(BadFile, match=message):
        desk.import_file(write(content), publish=True)
    assert desk.cases() == []


def test_columns_can_be_mapped_and_the_others_are_never_stored(desk, write):
    path = write("Thing,What we did,Margin\nA,B,quokka\n")
    report = desk.import_file(path, mapping={"title": "thing", "answer": "What we did"})
    assert "Columns not imported: Margin." in report.remarks
    assert "quokka" not in repr(desk.cases())


def test_a_date_that_reads_two_ways_is_never_guessed(desk, write):
    path = write("title,answer,created\nA,B,01/02/2024\n")
    assert "ambiguous" in str(desk.import_file(path))
    assert desk.cases()[0].created is None
    desk.import_file(path, day_first=True)
    assert [case.created for case in desk.cases()] == [date(2024, 2, 1)]


def test_a_workbook(desk, tmp_path):
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Tickets")
    for row in (
        ["Solved in 2019"],
        [],
        ["ID", "Subject", "Solution", "Date"],
        [17.0, "Stuck", FIX, datetime(2019, 2, 1)],
    ):
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    assert "not imported: Sheet" in str(desk.import_file(tmp_path / "book.xlsx"))
    assert [(case.source_id, case.created) for case in desk.cases()] == [("17", date(2019, 2, 1))]
