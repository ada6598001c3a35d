"""Importing twice, undoing, being interrupted, and exporting."""

import csv

import pytest
from openpyxl import load_workbook

from helpdesk import indexing, processes
from helpdesk.cases import Status

BOTH_DATABASES = True
ROWS = [
    {"id": "1", "title": "Kettle leaks", "answer": "Replace the seal."},
    {"id": "2", "title": "Fan is loud", "answer": "Clean the fan."},
    {"id": "3", "title": "No picture", "answer": "Swap the cable."},
    {"id": "4", "title": "No sound", "answer": "Unmute it."},
    {"id": "5", "title": "Silent", "answer": "Unmute it."},
]
NEWER = [row | {"answer": row["answer"] + " Then restart.", "category": "New"} for row in ROWS]


def edit(desk, case_id, **fields):
    (case,) = desk.editing.get([case_id])
    desk.editing.save(case.id, case.version, case.with_changes(**fields), "", case.status, "ada")


def test_the_same_file_twice_changes_nothing_and_a_dry_run_says_what_would(desk, write):
    assert (desk.import_file(write(ROWS), dry_run=True).added, desk.cases()) == (5, [])
    desk.import_file(write(ROWS), publish=True)
    before = desk.cases()
    assert desk.import_file(write(ROWS), publish=True).unchanged == 5
    assert desk.import_file(write(NEWER), dry_run=True).updated == 5
    assert desk.cases() == before


def test_a_newer_export_keeps_what_agents_did(desk, write):
    desk.import_file(write(ROWS), publish=True)
    edit(desk, 2, answer="Oil the fan.")
    desk.editing.apply("archive", [2])
    desk.editing.apply("delete", [3])
    desk.duplicates.merge(5, 4)
    desk.editing.erase(1)
    report = desk.import_file(write(NEWER), publish=True)
    assert (report.added, report.updated, report.skipped) == (0, 2, 3)
    assert [(c.answer, c.category, c.status) for c in desk.cases()] == [
        ("Oil the fan.", "New", "archived"),
        ("Unmute it. Then restart.", "New", "published"),
    ]


def test_the_same_id_on_another_problem_overwrites_nothing(desk, write):
    other = [{"id": "1", "title": "Kettle will not boil", "answer": "Descale it."}]
    desk.import_file(write(ROWS[:1]))
    assert "in use for another problem" in str(desk.import_file(write(other)))
    assert desk.import_file(write(other + ROWS[:1])).unchanged == 2
    assert desk.import_file(write([ROWS[0] | {"title": "The kettle leaks badly"}])).updated == 1
    assert [case.title for case in desk.cases()] == ["The kettle leaks badly", "Kettle will not boil"]


def test_rows_without_ids_are_matched_by_their_problem(desk, write):
    desk.import_file(write("title,answer\nLeak,Seal it.\nLeak,Glue it.\n"))
    report = desk.import_file(write("title,answer\nLeak,Glue it.\nLeak,Seal it well.\n"))
    assert (report.unchanged, report.updated, report.added) == (1, 1, 0)
    assert desk.import_file(write("title,answer\nLeak,Buy a new one.\n")).added == 1


def test_a_like_title_with_the_same_stock_answer_is_another_problem(desk, write):
    for network in ("VPN", "wifi"):
        assert (
            desk.import_file(write(f"id,title,answer\n2,Cannot connect to {network},Renew it.\n")).added == 1
        )


def test_a_question_that_was_blanked_at_its_source_is_cleared(desk, write):
    desk.import_file(write([ROWS[0] | {"question": "I live at 4 Oak Road and water is all over the floor."}]))
    desk.import_file(write(ROWS[:1]))
    assert [case.question for case in desk.cases()] == [""]


def test_a_case_that_turns_private_at_its_source_is_withdrawn(desk, write):
    desk.import_file(write(ROWS[:1]), publish=True)
    desk.import_file(write([ROWS[0] | {"status": "internal"}]), publish=True)
    assert desk.cases()[0].status is Status.DRAFT


def test_an_import_can_be_undone_as_a_whole(desk, write, run):
    first = desk.import_file(write(ROWS[:3]), publish=True)
    second = desk.import_file(write(NEWER), publish=True)
    edit(desk, 2, answer="Oil the fan.")
    edit(desk, 5, answer="Raise the volume.")
    assert run("undo-import", second.id).stdout.startswith("Cases removed: 1. Updates reverted: 2. Kept")
    assert [case.answer for case in desk.cases()] == [
        "Replace the seal.",
        "Oil the fan.",
        "Swap the cable.",
        "Raise the volume.",
    ]
    assert desk.rank("restart", "keyword") == desk.rank("restart", "paper") == []
    desk.imports.undo(first.id)
    assert [case.id for case in desk.cases()] == [2, 5]
    assert desk.import_file(write(ROWS)).added == 3


def test_an_interrupted_import_is_searchable_and_resumes_without_redoing_analysis(desk, write, monkeypatch):
    analysed, analyse = [], indexing.analyse
    monkeypatch.setattr(indexing, "_BATCH", 2)

    def die(stage, done, total):
        if stage == "Analysing" and done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        desk.import_file(write(ROWS), publish=True, progress=die)
    assert len(desk.rank("anything with a cable", "paper")) == 1
    assert desk.ask("no picture").groups[0].summary[0].text == "Swap the cable."
    monkeypatch.setattr(
        indexing, "analyse", lambda cases, models: analysed.extend(cases) or analyse(cases, models)
    )
    assert desk.import_file(write(ROWS), publish=True).unchanged == 5
    assert len(analysed) == 3


def test_a_long_file_is_masked_in_other_processes_and_keeps_its_order(desk, write, monkeypatch):
    monkeypatch.setattr(processes, "_DONE_HERE", 2)
    monkeypatch.setattr(processes, "_BATCH", 1)
    desk.import_file(write([row | {"question": "I am jo@b.example."} for row in ROWS]))
    assert [(case.source_id, case.question) for case in desk.cases()] == [
        (row["id"], "I am [email].") for row in ROWS
    ]


def test_json_lines_come_back_with_nothing_lost(desk, other_base, write, tmp_path):
    desk.import_file(
        write(
            [
                *ROWS,
                {
                    "id": "6",
                    "title": "é",
                    "answer": "Mail a@b.example",
                    "notes": "n",
                    "tags": ["x, y"],
                    "created": "2019-01-02",
                },
            ]
        ),
        True,
    )
    edit(desk, 2, answer="Ask jo@home.example to oil it.")
    desk.editing.apply("archive", [3])
    desk.confirm("puddle on the worktop", 1, "ada")
    desk.duplicates.merge(5, 4)
    desk.export(tmp_path / "out.jsonl")
    assert desk.import_file(tmp_path / "out.jsonl").added == 0
    with other_base as other:
        assert other.import_file(tmp_path / "out.jsonl").added == 5
        for old, new in zip(
            desk.cases(), sorted(other.cases(), key=lambda case: case.source_id), strict=True
        ):
            one, two = desk.editing.details(old.id), other.editing.details(new.id)
            assert (old.values(), old.status, one.notes, one.imported) == (
                new.values(),
                new.status,
                two.notes,
                two.imported,
            )
            assert [r.fields for r in one.history] == [r.fields for r in two.history[:-1]]
        assert other.ask("puddle on the worktop").groups[0].cases[0].source_id == "1"
        assert other.rank("silent", "keyword")[0].case.source_id == "4"


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_no_exported_cell_is_a_formula(desk, other_base, fill, tmp_path, suffix):
    fill({"id": "@1", "title": "=1+1", "question": "+1", "answer": "- step\n- step"})
    path = tmp_path / f"out.{suffix}"
    desk.export(path)
    if suffix == "csv":
        assert list(csv.reader(path.read_text().splitlines()))[1][:3] == ["'@1", "'=1+1", "'+1"]
    else:
        assert {cell.data_type for cell in load_workbook(path).active[2][:4]} == {"s"}
    with other_base as other:
        other.import_file(path)
        assert other.cases()[0].values() == desk.cases()[0].values()
