"""A case is known by its source and id, and what an agent decided stands."""

import json
import shutil
from pathlib import Path

import pytest

from helpdesk import Helpdesk
from helpdesk.errors import Conflict
from helpdesk.store.database import FILE_NAME
from tests.tickets import AGENT, CUSTOMER, FIX, comment, zendesk

BOTH_DATABASES = True
NEW_FIX = "Turn the printer off and replace the drum."
KITCHEN = "id,title,answer\n1,Kettle leaks,Replace the seal.\n2,Fan is loud,Clean the fan.\n3,No toast,Push the lever.\n"
OFFICE = "id,title,answer\n1,VPN drops,Switch to TCP.\n2,Screen flickers,Swap the cable.\n"


def ticket(reply=FIX, **more):
    return zendesk(comment(AGENT, reply), **more)


def states(desk):
    return [(case.status, case.answer) for case in desk.cases()]


def edit(desk, case_id, **fields):
    (case,) = desk.editing.get([case_id])
    desk.editing.save(case.id, case.version, case.with_changes(**fields), "", case.status, "ada")


def test_a_ticket_that_is_rewritten_whole_updates_its_case(desk, write):
    desk.import_file(write([ticket()], "march.json"), publish=True)
    comments = [comment(CUSTOMER, "Pages come out grey."), comment(AGENT, NEW_FIX)]
    desk.import_file(write([zendesk(subject="Faint print", comments=comments)], "april.json"), publish=True)
    assert [(case.title, case.answer) for case in desk.cases()] == [("Faint print", NEW_FIX)]


def test_the_last_state_of_a_ticket_in_one_export_counts(desk, write):
    report = desk.import_file(write([ticket(), ticket(NEW_FIX), ticket(id=2), ticket(id=2, status="open")]))
    assert (report.added, report.skipped, states(desk)) == (1, 3, [("draft", NEW_FIX)])


def test_a_spreadsheet_continues_its_source_under_any_name_and_a_stranger_stays_apart(desk, write):
    desk.import_file(write(KITCHEN, "a/cases.csv"))
    assert desk.import_file(write(OFFICE, "b/cases.csv")).sources == ["cases.csv (2)"]
    rewritten = KITCHEN.replace("No toast,Push the lever.", "Oven is cold,Reset the timer.")
    report = desk.import_file(write(rewritten, "kitchen-april.csv"))
    assert (report.added, report.updated, report.sources) == (0, 1, ["cases.csv"])


def test_a_named_source_settles_a_doubt(desk, write):
    desk.import_file(write(KITCHEN), source="faq")
    assert desk.import_file(write(OFFICE), source="faq").updated == 2
    assert desk.import_file(write(OFFICE), source="other").added == 2


def test_two_repositories_both_have_an_issue_one(desk, write):
    for name in ("app", "docs"):
        comments = [{"author": {"login": "lee"}, "body": f"Rebuild the {name}."}]
        issue = {"number": 1, "title": name, "state": "CLOSED", "comments": comments}
        desk.import_file(write([issue | {"url": f"https://github.com/acme/{name}/issues/1"}]))
    assert [case.title for case in desk.cases()] == ["app", "docs"]


@pytest.mark.parametrize(
    "later",
    [
        {"id": 4507, "status": "deleted"},
        ticket(status="open", subject="Back again"),
        zendesk(comment(AGENT, FIX, public=False), subject="Renamed"),
        zendesk(comment(AGENT, FIX, public=False), comment(AGENT, NEW_FIX)),
    ],
    ids=["deleted", "reopened", "private", "private beside another reply"],
)
def test_what_its_source_takes_back_is_withdrawn_even_if_an_agent_published_it(desk, write, later):
    desk.import_file(write([ticket()]))
    desk.editing.apply("publish", [1])
    assert desk.import_file(write([later])).withdrawn == 1
    assert desk.bulk.apply("publish", [1], unread=True) == ({}, 1)
    desk.editing.apply("publish", [1])
    assert (desk.import_file(write([later])).withdrawn, desk.count_shown()) == (0, 1)


def test_a_reopened_row_is_withdrawn_and_comes_back_when_it_is_solved(desk, write):
    for status, public in (("Solved", 1), ("Open", 0), ("Solved", 1)):
        desk.import_file(
            write(f"id,title,answer,status\n1,Kettle leaks,Replace the seal.,{status}\n"), publish=True
        )
        assert (len(desk.cases()), desk.count_shown()) == (1, public)


def test_no_import_publishes_what_an_agent_unpublished_or_is_rewriting(desk, write):
    desk.import_file(write(KITCHEN), publish=True)
    desk.editing.apply("unpublish", [1])
    desk.import_file(write(OFFICE))
    edit(desk, 4, answer="Half written")
    reports = [desk.import_file(write(rows), publish=True) for rows in (KITCHEN, OFFICE)]
    assert [case.id for case in desk.cases("draft")] == [1, 4]
    assert [report.overruled for report in reports] == [1, 1]


def test_an_erased_case_never_comes_back(desk, write):
    desk.import_file(write([ticket()]))
    desk.editing.erase(1)
    assert desk.import_file(write([ticket(NEW_FIX, subject="Renamed")])).skipped == 1
    assert desk.cases() == []


def test_new_text_waits_while_the_old_stays_live_and_only_what_was_read_is_published(desk, write, visit):
    desk.import_file(write([ticket()]), publish=True)
    assert desk.import_file(write([ticket(NEW_FIX)])).waiting == 1
    assert desk.import_file(write([ticket(NEW_FIX)])).unchanged == 1
    assert (states(desk), desk.rank("drum", "keyword")) == ([("published", FIX)], [])
    ada, read = visit("ada"), desk.cases()[0].version
    assert "replace the drum" in ada.get("/desk/drafts").text
    desk.import_file(write([ticket("Replace the toner.")]))
    ada.submit("/desk/drafts/1", action="publish", version=read)
    assert states(desk) == [("published", FIX)]
    ada.submit("/desk/drafts/1", action="publish", version=desk.cases()[0].version)
    assert (states(desk), desk.review.queue()) == ([("published", "Replace the toner.")], [])
    desk.import_file(write([ticket(NEW_FIX)]), publish=True)
    assert states(desk) == [("published", NEW_FIX)]


def test_text_that_an_agent_turned_down_is_not_offered_again(desk, write):
    desk.import_file(write([ticket()]), publish=True)
    desk.import_file(write([ticket(NEW_FIX)]))
    desk.review.keep_old_text(1, desk.cases()[0].version)
    desk.import_file(write([ticket(NEW_FIX)]), publish=True)
    assert (states(desk), desk.review.queue()) == ([("published", FIX)], [])


def test_undo_restores_the_thread_and_the_masks_and_runs_in_order(desk, write):
    first = desk.import_file(write([ticket(f"We rang you on 020 7946 0111. {FIX}")]), publish=True)
    before = desk.editing.details(1)
    second = desk.import_file(write([ticket(f"We rang you on 020 7946 0222. {NEW_FIX}")]), publish=True)
    with pytest.raises(Conflict, match=f"Import {second.id} .* Undo that one first"):
        desk.imports.undo(first.id)
    desk.imports.undo(second.id)
    after = desk.editing.details(1)
    assert (after.case.answer, after.imported) == (before.case.answer, before.imported)
    desk.imports.undo(first.id)
    assert desk.cases() == []


def test_undo_keeps_every_case_that_an_agent_touched(desk, write):
    report = desk.import_file(write(KITCHEN))
    desk.editing.apply("publish", [1])
    desk.editing.apply("tag", [2], "noise")
    desk.imports.undo(report.id)
    assert [case.id for case in desk.cases()] == [1, 2]


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx"])
def test_a_bases_own_export_changes_nothing(desk, write, tmp_path, suffix):
    for rows in (KITCHEN, OFFICE, [ticket()], "title,answer\nNo id,Mail jo@b.example first.\n"):
        desk.import_file(write(rows), publish=True)
    desk.editing.create(desk.cases()[0].with_changes(title="Written here", answer="Ask Dr Okafor."))
    edit(desk, 2, title="Hums", answer="Oil it.")
    before = desk.cases()
    desk.export(tmp_path / f"out.{suffix}")
    assert desk.import_file(tmp_path / f"out.{suffix}").unchanged == len(before)
    assert desk.cases() == before


def test_after_a_move_numbers_edits_and_removals_stand(desk, other_base, write, tmp_path):
    files = [write(KITCHEN), write(OFFICE), write([ticket(id=9), ticket(NEW_FIX, id=10)])]
    for path in files:
        other_base.import_file(path, publish=True)
    edit(other_base, 2, answer="Oil the fan.")
    other_base.editing.apply("delete", [1])
    other_base.duplicates.merge(4, 5)
    other_base.editing.erase(7)
    other_base.import_file(write([ticket("Replace the toner.", id=9)]))
    other_base.export(tmp_path / "out.jsonl")
    assert all("title" in json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines())
    desk.import_file(tmp_path / "out.jsonl")
    assert desk.review.queue() == [6]
    assert sum(desk.import_file(path, publish=True).added for path in files) == 0
    assert [(case.id, case.answer) for case in desk.cases()] == [
        (case.id, case.answer) for case in other_base.cases()
    ]
    assert desk.shown_case(4).id == 5
    assert desk.editing.create(desk.cases()[0]).id == 8


def test_a_released_base_knows_its_sources(tmp_path, write):
    shutil.copyfile(Path(__file__).parent / "released" / "database-0005.sqlite3", tmp_path / FILE_NAME)
    with Helpdesk(tmp_path) as desk:
        assert desk.import_file(write([{"id": 77, "status": "deleted"}])).withdrawn == 1
        desk.export(tmp_path / "out.csv")
        assert desk.import_file(tmp_path / "out.csv").added == 0


def test_a_few_shared_titles_do_not_make_two_sources_one(desk, write):
    desk.import_file(write(KITCHEN))
    laptops = "id,title,answer\n1,Kettle leaks,Dry the keyboard.\n2,Fan is loud,Update the BIOS.\n3,No picture,Swap it.\n"
    assert desk.import_file(write(laptops)).added == 3
    assert desk.import_file(write([ticket(id=1, subject="Kettle leaks")])).added == 1


def test_two_accounts_stay_apart_and_an_export_without_its_account_finds_it(desk, write):
    for account, reply in (("acme", FIX), ("other", NEW_FIX)):
        url = f"https://{account}.zendesk.com/api/v2/tickets/1.json"
        desk.import_file(
            write(
                [
                    ticket(
                        reply,
                        url=url,
                        subject=account,
                        comments=[comment(CUSTOMER, account), comment(AGENT, reply)],
                    )
                ]
            ),
            True,
        )
    assert len(desk.cases()) == 2
    assert desk.import_file(write([{"id": 4507, "status": "deleted"}])).withdrawn == 1


def test_only_what_held_a_case_back_can_release_it(desk, write, tmp_path):
    desk.import_file(
        write("id,title,answer,visibility\n1,Refunds,Refund up to 200.,Internal\n"), publish=True
    )
    desk.import_file(write("id,title,answer\n1,Refunds,Refund up to 200.\n"), publish=True)
    solved = write([ticket(updated_at="2024-03-01T10:00:00Z")])
    desk.import_file(solved, publish=True)
    desk.export(tmp_path / "out.csv")
    desk.import_file(write([ticket(status="deleted", updated_at="2024-05-01T10:00:00Z")]))
    for older in (solved, tmp_path / "out.csv"):
        desk.import_file(older, publish=True)
    assert (len(desk.cases()), desk.count_shown()) == (2, 0)


def test_an_exported_table_neither_revives_an_erased_case_nor_drops_waiting_text(desk, write, tmp_path):
    desk.import_file(write("title,answer\nNo id,Mail jo@b.example first.\n"), publish=True)
    desk.import_file(write([ticket()]), publish=True)
    desk.import_file(write([ticket(NEW_FIX)]))
    desk.export(tmp_path / "out.csv")
    desk.editing.erase(1)
    report = desk.import_file(tmp_path / "out.csv")
    assert (report.skipped, report.unchanged, desk.review.queue()) == (1, 1, [2])


def test_a_row_with_only_an_id_and_a_status_withdraws_its_case(desk, write):
    desk.import_file(write(KITCHEN), publish=True)
    assert desk.import_file(write("id,title,answer,status\n2,,,Deleted\n")).withdrawn == 1


def test_a_small_export_does_not_put_a_signature_back(desk, write):
    tickets = [
        ticket(f"Clean the {part}.\n\nHappy printing from Zork", id=part) for part in ("drum", "tray", "lid")
    ]
    desk.import_file(write(tickets), publish=True)
    assert [desk.import_file(write(tickets[:1]), publish=True).unchanged for _ in range(2)] == [1, 1]
