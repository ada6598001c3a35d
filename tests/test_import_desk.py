"""Choosing what to import in the desk, what comes back, and exporting."""

import csv
import io
import json
import re
import zipfile

import pytest
from openpyxl import Workbook, load_workbook

from helpdesk.errors import BadFile
from helpdesk.store import imports
from helpdesk.transfer import importing
from helpdesk.transfer.importing import ImportOptions

MAPPING = {"map-title": "Thing", "map-answer": "What we did"}
TABLE = [
    ["Thing", "What we did", "Kind"],
    ["Kettle leaks", "Replace the seal.", "Question"],
    ["Fan", "", "Answer"],
]


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def upload(client, content, name):
    data = content.encode() if isinstance(content, str) else content
    return client.submit("/desk/imports", file=(io.BytesIO(data), name)).location


def tiles(page):
    return {
        name: int(count.replace(",", "")) for count, name in re.findall(r"<b>([\d,]+)</b> (\w+)", page.text)
    }


def run_now(desk, monkeypatch, client, address, **fields):
    monkeypatch.setattr(desk.imports, "_wake_worker", lambda: None)
    client.submit(address, action="start", **fields)
    desk.imports.work()
    return client.get(address)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xlsx", workbook(Tickets=TABLE, Lists=[["Areas"], ["Kitchen"]])),
        ("a.txt", "".join("\t".join(row) + "\r\n" for row in TABLE).encode("utf-16")),
        ("a.json", json.dumps([dict(zip(TABLE[0], row, strict=True)) for row in TABLE[1:]])),
    ],
    ids=["workbook", "unicode text", "json"],
)
def test_unknown_columns_are_mapped_and_the_preview_has_the_imports_numbers(
    desk, visit, monkeypatch, name, content
):
    ada = visit("ada")
    address = upload(ada, content, name)
    assert '<option value="What we did"' in ada.get(address).text
    preview = ada.submit(address, True, **MAPPING)
    result = run_now(desk, monkeypatch, ada, address, **MAPPING)
    assert tiles(preview) == tiles(result)
    assert (tiles(result)["added"], tiles(result)["failed"]) == (1, 1)
    assert "--" not in re.sub(r"<[^>]*>", "", preview.text + result.text)


def test_a_mapping_is_remembered_and_commas_do_not_split_a_tabbed_file(desk, visit, monkeypatch):
    ada = visit("ada")
    text = "Thing\tWhat we did\nKettle\tDescale, rinse, and boil.\n"
    run_now(desk, monkeypatch, ada, upload(ada, text, "a.txt"), **MAPPING)
    assert tiles(ada.get(upload(ada, text, "b.txt")))["unchanged"] == 1


def test_a_long_json_list_can_be_mapped(visit):
    ada = visit("ada")
    address = upload(
        ada, json.dumps([{"Thing": f"Thing {n}", "What we did": "Mend it."} for n in range(2_500)]), "a.json"
    )
    assert '<option value="What we did"' in ada.get(address).text
    assert '<option value="Thing" selected' in ada.submit(address, True, **MAPPING).text


def test_a_sheet_and_a_header_row_can_be_chosen(desk, write):
    rows = [
        ["title", "answer"],
        ["Old", "Skip this."],
        ["Subject", "Solution"],
        ["Kettle leaks", "Replace the seal."],
    ]
    path = write(workbook(Old=rows[:2], New=rows))
    desk.import_file(path, sheet="new", header_row=3)
    assert [case.title for case in desk.cases()] == ["Kettle leaks"]
    with pytest.raises(BadFile, match="Sheets found: Old, New"):
        desk.import_file(path, sheet="Newer")


def test_a_formula_without_a_result_does_not_pass_for_an_empty_cell(desk, write):
    desk.import_file(
        write(workbook(A=[["title", "answer", "Internal"], ["T", "A", "=1=1"], ["U", "A", None]])), True
    )
    assert [case.status for case in desk.cases()] == ["draft", "published"]


def test_a_failed_row_comes_back_whole_and_a_skipped_one_leaves_nothing(desk, write, visit):
    header = ["Subject", "Solution", "Customer", "Visibility", "Status", "SSN"]
    failed = ["Payroll", "", "Priya Raman", "internal", "Solved", ""]
    rows = [
        header,
        ["Fan", "Two\nlines", "", "public", "Solved", ""],
        [],
        failed,
        ["Oven", "", "", "", "Open", "078-05-1120"],
    ]
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    report = desk.import_file(write(file.getvalue()))
    download = visit("ada").get(f"/desk/imports/{report.id}/rejected.csv").text
    names, first, second = csv.reader(download.lstrip("\ufeff").splitlines())
    assert (names[3:], first[0], first[3:], second[:2]) == (header, "4", failed, ["5", "skipped"])
    assert "078-05" not in str(desk.imports.get(report.id))
    mended = desk.import_file(
        write(download.replace('"Payroll",""', '"Payroll","Unlock Priya Raman."')), publish=True
    )
    assert (mended.failed, desk.cases()[1].status, desk.cases()[1].answer) == (0, "draft", "Unlock [name].")


def test_a_bad_upload_says_what_to_do_and_offers_another_file(visit):
    document = io.BytesIO()
    with zipfile.ZipFile(document, "w") as archive:
        archive.writestr("[Content_Types].xml", "<?xml version='1.0'?><Types/>")
    ada = visit("ada")
    for content, advice in (
        ('[{"title": "A", "answ', "is cut off"),
        (document.getvalue(), "Save a table as xlsx"),
    ):
        page = ada.get(upload(ada, content, "a")).text
        assert advice in page
        assert "Try another file" in page


def test_a_restart_keeps_the_count_of_added_cases(desk, monkeypatch):
    monkeypatch.setattr(desk.imports, "_wake_worker", lambda: None)
    monkeypatch.setattr(importing, "_BATCH", 2)
    rows = "id,title,answer\n" + "".join(f"{n},Thing {n},Mend it.\n" for n in range(5))
    number = desk.imports.upload("a.csv", io.BytesIO(rows.encode()), "ada")
    desk.imports.start(number, ImportOptions())

    def die(stage, done, total):
        if stage == "Storing":
            raise SystemExit

    with pytest.raises(SystemExit):
        desk.imports.work(die)
    monkeypatch.setattr(imports, "SILENT_FOR", -imports.SILENT_FOR)
    desk.imports.work()
    assert (desk.imports.get(number)[1].added, len(desk.cases())) == (5, 5)


def test_the_export_button_cuts_no_long_text(desk, other_base, fill, visit, write):
    answer = "Step 😀 one. " * 7_000 + "The end."
    fill(("Long", answer), ("Short", "Mend it."))
    data = visit("ada").submit("/desk/export", format="xlsx").data
    assert (
        max(
            len(str(cell).encode("utf-16-le"))
            for row in load_workbook(io.BytesIO(data)).active.values
            for cell in row
        )
        < 65_536
    )
    other_base.import_file(write(data))
    assert [case.answer for case in other_base.cases()] == [answer, "Mend it."]
