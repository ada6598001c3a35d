"""Zendesk tickets, packed in every way, with their private notes."""

import gzip
import json
from datetime import date

import pytest

from tests.tickets import FIX, comment, zendesk, zipped

TICKET = zendesk(
    comment(2, "Could you send us a screenshot?"),
    comment(2, "Restart the computer."),
    comment(1, "That didn't help."),
    comment(2, "The quokka contract has lapsed, do not mention it.", public=False),
    comment(2, f"Hi Priya,\n\n{FIX}\n\n> That didn't help.\n\nBest regards,\nSam\nAcme Support"),
    comment(1, "That worked, thanks!"),
    comment(2, "Request #12 was closed and merged into this request."),
    comment(2, "You're welcome! I am closing this ticket."),
)
LINE = json.dumps(TICKET) + "\n"
PACKED = {
    "lines": LINE,
    "list": json.dumps([TICKET], indent=1),
    "wrapped": json.dumps({"count": 1, "tickets": [TICKET], "next_page": None}),
    "pretty object": json.dumps(TICKET, indent=1),
    "utf-16": json.dumps([TICKET]).encode("utf-16"),
    "gzip": gzip.compress(LINE.encode()),
    "zip": zipped({"export/tickets.json": LINE, "__MACOSX/._tickets.json": "junk"}),
}


@pytest.mark.parametrize("form", PACKED)
def test_a_zendesk_ticket_becomes_its_fix(desk, write, form):
    report = desk.import_file(write(PACKED[form]), publish=True)
    (case,) = desk.cases()
    assert (report.format, report.read, case.status) == ("Zendesk tickets", 1, "published")
    assert (case.source_id, case.question, case.answer, case.created) == (
        "4507",
        "Nothing prints.",
        FIX,
        date(2019, 5, 6),
    )


@pytest.mark.parametrize(
    "comments",
    [
        [
            comment(2, "Known quokka fault in this batch of units", public=False),
            comment(2, f'{FIX} We noted "known quokka fault in this batch".'),
        ],
        [
            comment(2, "Delete the quokka folder twice.", public=False),
            comment(2, "Do this:\n\n> Delete the quokka folder twice."),
        ],
        [comment(2, "quokka", public=False), comment(2, f"{FIX} Code word: quokka")],
        [{"author_id": 2, "body": "Delete the quokka account."}, comment(2, FIX)],
    ],
)
def test_a_private_note_is_never_shown_or_searched(desk, write, visit, comments):
    report = desk.import_file(write([zendesk(*comments)]), publish=True)
    (case,) = desk.cases()
    assert case.answer == comments[-1]["body"]
    assert case.status == ("draft" if "quokka" in case.answer else "published")
    assert ("no `public` flag" in str(report)) == ("public" not in comments[0])
    assert desk.rank("quokka", "keyword") == desk.rank("quokka", "paper") == []
    assert not any("quokka" in visit().read(address).text for address in ("/cases/1", "/?q=printer+quokkka"))


def test_choosing_a_reply_that_relays_a_note_withdraws_the_case(desk, write):
    note = "the quokka contract has lapsed for good"
    comments = [
        comment(2, FIX),
        comment(1, "That worked."),
        comment(2, note, public=False),
        comment(2, f"Sorry, {note}."),
    ]
    desk.import_file(write([zendesk(*comments)]), publish=True)
    (case,) = desk.cases("published")
    desk.review.choose_replies(case.id, [4], case.version)
    assert desk.cases("published") == []


def test_a_note_that_repeats_the_question_holds_nothing_back(desk, write):
    problem = "the labels come out blank every time"
    comments = [
        comment(1, problem),
        comment(2, f"Says {problem}", public=False),
        comment(2, f"If {problem}: {FIX}"),
    ]
    desk.import_file(write([zendesk(comments=comments)]), publish=True)
    assert len(desk.cases("published")) == 1


@pytest.mark.parametrize(
    "start",
    [
        "Il giorno 4 mar 2024 alle 09:12 Ilse ha scritto:",
        "On 2024-01-01 at 11:00 the log shows:",
        "-----Ursprüngliche Nachricht-----",
        "Bob Ray (Acme)\nJan 1, 2024, 11:00 GMT",
        "Bob Ray wrote:",
    ],
)
def test_what_may_be_history_is_kept_and_held(desk, write, start):
    reply = f"{FIX}\n\n{start}\n> The account is overdue."
    desk.import_file(write([zendesk(comment(2, reply))]), publish=True)
    assert [(case.status, case.answer) for case in desk.cases()] == [("draft", reply)]


def test_every_zendesk_row_is_accounted_for(desk, write):
    rows = [
        zendesk(comment(2, FIX)),
        zendesk(comment(2, FIX)),
        zendesk(comment(2, FIX), id=2, status="open"),
        zendesk(comment(2, "Thanks!"), id=3),
        zendesk(comment(2, "", html_body='<p><img src="fix.png"></p>'), id=4),
        zendesk(id=5, comments={"error": "MaximumCommentsSizeExceeded"}),
        zendesk("not an object", id=6),
        zendesk(id=7, comments=[comment(1, "quokka", public=False), comment(2, FIX)]),
    ]
    report = desk.import_file(write(rows), publish=True)
    assert (report.read, report.added, report.skipped, report.failed) == (8, 3, 2, 3)
    assert "only an image" in str(report)
    assert [(case.status, case.question) for case in desk.cases()][1:] == [
        ("draft", "Nothing prints."),
        ("draft", ""),
    ]


def test_a_reply_that_turns_private_withdraws_its_case(desk, write):
    desk.import_file(write([zendesk(comment(2, FIX))]), publish=True)
    assert "Made drafts again" in str(
        desk.import_file(write([zendesk(comment(2, FIX, public=False))]), publish=True)
    )
    assert desk.cases()[0].status == "draft"


def test_only_a_known_public_value_publishes(desk, write):
    rows = 'title\tanswer\tVisibility\nA\t"Safe mode" is under Help.\tPublic\nB\tb\tAgents only\n'
    desk.import_file(write(rows), publish=True)
    assert [case.answer for case in desk.cases("published")] == ['"Safe mode" is under Help.']


def test_an_agent_can_choose_another_public_reply(desk, write, visit):
    desk.import_file(write(LINE))
    ada = visit("ada")
    assert "quokka contract" in ada.get("/desk/drafts").text
    ada.submit("/desk/cases/1/replies", version=1, reply=[2, 4])
    assert desk.cases()[0].answer == "Restart the computer."
