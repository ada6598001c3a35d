"""Approved answers: when they lead, pins, and the way from a common fix to an answer that stands for it."""

from dataclasses import replace

import numpy as np
import pytest

from helpdesk import Content
from helpdesk.algorithms import clusters
from helpdesk.cases import Status
from helpdesk.errors import InvalidInput

BOTH_DATABASES = True

QUEUE = [
    (
        "Documents sit in the queue",
        "Cancel every job in the print queue and restart the Print Spooler service.",
    ),
    (
        "Printer stopped after a huge PDF",
        "Hi, a job is stuck. Cancel every job in the print queue, then restart the Print Spooler.",
    ),
    (
        "Error 0x7e21 when printing",
        "Restart the Print Spooler service after you cancel every job in the print queue.",
    ),
]
OTHERS = [
    (
        "Printer is offline since the new router",
        "Run Wireless Setup on the printer, and join the new network.",
    ),
    ("Kettle leaks", "Replace the seal under the lid."),
    ("Cannot log in to my account", "Reset your password from the sign-in page."),
]


def approved(desk, title, answer, **fields):
    return desk.editing.create(
        Content(title=title, answer=answer, approved=True, **fields), "", Status.PUBLISHED
    )


def speakers(desk, question, method="semantic", **scope):
    return [group.speaker.id for group in desk.ask(question, method, **scope).groups]


def change(desk, case_id, **fields):
    case = desk.editing.details(case_id).case
    desk.editing.save(case.id, case.version, case.with_changes(**fields), "", case.status)


@pytest.fixture
def answer(desk, fill):
    """The draft of the one common fix."""
    fill(*QUEUE, *OTHERS)
    (fix,) = desk.common_fixes.described(desk.common_fixes.every())
    assert sorted(fix.case_ids) == [1, 2, 3] and not fix.text.startswith("Hi")
    return desk.common_fixes.draft(fix.statement.id).answer


def approve(desk, case):
    desk.bulk.apply("publish", [case.id])
    return desk.bulk.apply("approve", [case.id])


def test_it_speaks_for_the_cases_with_its_fix(desk, fill, visit):
    fill(*QUEUE, *OTHERS)
    own = approved(
        desk,
        "Clear the spooler",
        "Cancel every job in the print queue. Then restart the Print Spooler. Thank you!",
    )
    first = desk.ask("Printer stopped after a huge PDF").groups[0]
    assert (first.speaker, first.label, len(first.cases) > 1) == (own, own.title, True)
    assert [passage.text for passage in first.summary] == [own.answer]
    assert "The team’s answer" in visit().get("/?q=Printer stopped after a huge PDF").text


def test_it_leads_when_it_fits_and_only_then(desk, fill):
    cases = fill(*QUEUE, *OTHERS)
    own = approved(desk, "Print jobs are stuck in the queue", "Install firmware 4.2 from the Update menu.")
    assert speakers(desk, "my documents are stuck in the print queue")[0] == own.id
    assert len(speakers(desk, "my documents are stuck in the print queue")) > 1
    assert speakers(desk, "printer went offline with our new router")[0] == cases["c3"].id


@pytest.mark.parametrize(
    ("title", "answer", "ticket"),
    [
        (
            "How to reset your password",
            "Open the reset page, and enter your address.",
            "I typed the wrong password and now I'm locked",
        ),
        ("Upgrade to version 9", "Download the installer and run it.", "Upgrade to version 9 fails"),
    ],
)
def test_it_does_not_crowd_out_the_case_that_is_about_this_very_question(desk, fill, title, answer, ticket):
    fill((ticket, "Wait for fifteen minutes, then switch off the proxy."), *QUEUE, *OTHERS[:2])
    own = approved(desk, title, answer)
    assert (speakers(desk, ticket)[0], speakers(desk, title)[0]) == (1, own.id)


def test_opposite_advice_is_no_common_fix(desk, fill):
    fill(
        ("VPN drops", "Turn on IPv6 in the VPN settings."),
        ("VPN keeps dropping", "Turn off IPv6 in the VPN settings."),
    )
    assert desk.common_fixes.every() == []


def test_articles_arrive_approved_and_tickets_do_not(desk, write, tmp_path):
    write("# Kettle leaks\nReplace the seal.", "docs/a.md")
    write("---\napproved: false\n---\n# Fan hums\nTighten the cover.", "docs/b.md")
    desk.import_file(tmp_path / "docs")
    desk.import_file(write("Title;Answer;APPROVED\nLamp;Change the bulb.;Yes\nOven;Reset it.;\n", "t.csv"))
    assert [case.approved for case in desk.cases()] == [True, False, True, False]


def test_new_text_for_what_an_agent_approved_waits_for_review(desk, fill):
    row = {"id": "1", "title": "Kettle leaks", "answer": "Replace the seal."}
    fill(row)
    desk.bulk.apply("approve", [1])
    case = fill(row | {"answer": "Replace the seal, or buy a new kettle."})["1"]
    assert (case.answer, case.approved, desk.review.count_waiting_texts()) == (row["answer"], True, 1)


def test_a_pin_covers_paraphrases_while_its_answer_is_approved(desk, fill):
    cases = fill(*QUEUE, *OTHERS)
    notice = approved(
        desk, "Service notice", "Our identity provider is being replaced. Use the link that we mailed you."
    )
    with pytest.raises(InvalidInput, match="approved"):
        desk.pins.pin("I cannot log in to my account", cases["c5"].id)
    pin = desk.pins.pin("I cannot log in to my account", notice.id)
    answer = desk.ask("unable to sign in to my account")
    assert (answer.groups[0].speaker, answer.doubtful) == (notice, False)
    assert notice.id not in speakers(desk, "my kettle leaks")
    desk.pins.remove(pin)
    assert speakers(desk, "unable to sign in to my account")[0] == cases["c5"].id


@pytest.mark.parametrize(
    ("pinned", "other"),
    [
        ("The oven shows error E205", "The oven shows error E206"),
        ("Copy photos from my phone to my laptop", "Copy photos from my laptop to my phone"),
        ("I cannot get into my account", "I cannot close my account"),
        ("I cannot sign in to Gmail", "I cannot sign in to Yahoo"),
    ],
)
def test_a_pin_does_not_cover_what_only_looks_alike(desk, fill, pinned, other):
    fill((other, "Hold the button for ten seconds."), *OTHERS)
    notice = approved(desk, "Service notice", "Call us on Monday.")
    desk.pins.pin(pinned, notice.id)
    assert (speakers(desk, pinned)[0], desk.ask(pinned).doubtful, speakers(desk, other)[0]) == (
        notice.id,
        False,
        1,
    )


def test_a_question_has_one_pin(desk):
    first, second = (approved(desk, title, "Call us.") for title in ("Notice", "Newer notice"))
    desk.pins.pin("Where is my parcel?", first.id)
    desk.pins.pin("where is my parcel", second.id)
    assert [pin.case_id for pin in desk.pins.every()] == [second.id]


def test_a_draft_changes_nothing_until_it_is_approved(desk, answer):
    desk.bulk.apply("publish", [answer.id])
    assert desk.count_shown() == 7
    assert desk.common_fixes.draft(1).answer.id == answer.id


@pytest.mark.parametrize("method", ["semantic", "paper", "keyword"])
def test_their_wording_finds_the_answer_and_their_replies_do_not_show(desk, answer, visit, method):
    approve(desk, answer)
    for question in ("Printer stopped after a huge PDF", "0x7e21"):
        found = [hit.case.id for hit in desk.rank(question, method)]
        assert found[0] == answer.id and {1, 2, 3}.isdisjoint(found) and len(found) == len(set(found))
    assert visit().get("/cases/2").location.startswith(f"/cases/{answer.id}-")
    assert (desk.count_shown(), desk.common_fixes.every()) == (4, [])


@pytest.mark.parametrize(
    ("action", "hidden"),
    [("undo", 0), ("unapprove", 0), ("unpublish", 0), ("delete", 0), ("for-agents", 0), ("archive", 3)],
)
def test_the_cases_come_back_with_the_approval(desk, answer, action, hidden):
    outcome = approve(desk, answer)
    desk.bulk.undo(outcome.versions) if action == "undo" else desk.bulk.apply(action, [answer.id])
    found = {hit.case.id for hit in desk.rank("print queue", limit=20)}
    assert len({1, 2, 3} - found) == hidden


def test_erasing_the_answer_gives_its_cases_back(desk, answer):
    approve(desk, answer)
    desk.editing.erase(answer.id)
    assert desk.count_shown() == 6


def test_a_case_that_is_left_out_stays_out(desk, answer):
    desk.replacing.leave_out(answer.id, 3)
    approve(desk, answer)
    assert desk.replacing.stands_for(answer.id) == ([2, 1], [])
    assert desk.common_fixes.every() == []


def test_a_later_case_with_the_fix_is_offered_to_the_answer(desk, answer, fill):
    approve(desk, answer)
    later = fill(("Nothing prints", "Cancel every job in the print queue and restart the Print Spooler."))[
        "c7"
    ]
    assert desk.common_fixes.draft(later.id).answer.id == answer.id
    assert later.id in desk.replacing.stands_for(answer.id).replaced


def test_a_category_finds_the_answer_by_its_own_category(desk, answer):
    change(desk, answer.id, category="Printers")
    approve(desk, answer)
    assert speakers(desk, "Printer stopped after a huge PDF", category="printers") == [answer.id]


def test_coverage_counts_the_questions_that_its_cases_led(desk, answer):
    for question in ("documents sit in the print queue", "kettle leaks", "how do I feed a llama"):
        desk.feedback.log(desk.ask(question))
    assert desk.insights.coverage() == (3, 0, 0, 0)
    assert desk.common_fixes.of(1).served == 1
    approve(desk, answer)
    assert desk.insights.coverage() == (3, 1, 1, 3)


def test_an_export_carries_it_all_to_another_base(desk, answer, other_base, tmp_path):
    approve(desk, answer)
    desk.accounts.add("ada", "a long password")
    desk.bulk.apply("assign", [answer.id], "Ada")
    desk.pins.pin("my llama will not eat", answer.id)
    desk.export(tmp_path / "all.jsonl")
    other_base.editing.create(Content(title="Lamp", answer="Change the bulb."))  # so the numbers differ
    other_base.import_file(tmp_path / "all.jsonl")
    moved = other_base.ask("my llama will not eat").groups[0].speaker
    assert (moved.title, moved.approved, other_base.editing.details(moved.id).owner) == (
        answer.title,
        True,
        "ada",
    )
    assert other_base.count_shown() == 4
    other_base.bulk.apply("unapprove", [moved.id])
    assert other_base.count_shown() == 7


def test_an_exported_table_shows_no_replaced_case_again(desk, answer, other_base, tmp_path):
    approve(desk, answer)
    desk.export(tmp_path / "all.csv")
    other_base.import_file(tmp_path / "all.csv", publish=True)
    before = [replace(case, version=0) for case in desk.cases()]
    assert desk.import_file(tmp_path / "all.csv", publish=True).unchanged == 7
    assert (other_base.count_shown(), [replace(case, version=0) for case in desk.cases()]) == (4, before)


def test_clusters_are_found_from_a_sample_too(monkeypatch):
    monkeypatch.setattr(clusters, "_SAMPLE", 40)
    random = np.random.default_rng(0)
    texts = [
        [f"{row % 4} {word}" for word in range(8)] + list(map(str, random.integers(0, 10**6, 3)))
        for row in range(200)
    ]
    found = clusters.by_average_link(clusters.tf_idf([*texts, [], ["alone"]]), 0.2)
    assert sorted(sorted(rows.tolist()) for rows in found) == [
        list(range(first, 200, 4)) for first in range(4)
    ]
