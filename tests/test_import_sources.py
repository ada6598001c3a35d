"""One small, model-written export for each source, with the traps that real ones hold."""

import csv
import gzip
import io
import json
import zipfile
from datetime import date, datetime
from email.message import EmailMessage

import pytest
from openpyxl import Workbook

from helpdesk.errors import BadFile
from helpdesk.text.messages import own_words
from tests.tickets import FIX, comment, zendesk


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in files.items():
            file.writestr(name, content)
    return archive.getvalue()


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
    assert not any("quokka" in visit().get(address).text for address in ("/cases/1", "/?q=printer+quokkka"))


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


def test_zendesk_articles(desk, write):
    article = {
        "id": 1,
        "title": "Reset",
        "body": "<ol><li>Hold <b>reset</b></li><li>Wait</li></ol>",
        "draft": False,
    }
    articles = [article, article | {"id": 2, "draft": True}, article | {"id": 3, "user_segment_id": 9}]
    desk.import_file(write(json.dumps({"articles": articles})), publish=True)
    assert [case.status for case in desk.cases()] == ["published", "draft", "draft"]
    assert desk.cases()[0].answer == "1. Hold **reset**\n2. Wait"


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"article": {"id": 5, "title": "Stuck", "body": f"<p>{FIX}</p>", "draft": False}}),
        json.dumps(
            [{"id": 3, "status": 2, "folder_id": 1, "title": "Stuck", "description": f"<p>{FIX}</p>"}]
        ),
        f"Questions,Answers\nStuck,{FIX}\n",
    ],
    ids=["one Zendesk article", "Freshdesk articles", "plural headers"],
)
def test_an_ordinary_file_is_read(desk, write, content):
    desk.import_file(write(content))
    assert [(case.headline, case.answer) for case in desk.cases()] == [("Stuck", FIX)]


@pytest.mark.parametrize(
    ("item", "advice"),
    [
        (
            {"id": 8, "subject": "S", "status": 5, "requester_id": 1, "responder_id": 2},
            "include=conversations",
        ),
        (
            {"title": "S", "body": "B", "comments": [{"authorAssociation": "OWNER", "body": FIX}]},
            "gh issue list",
        ),
    ],
)
def test_an_incomplete_export_gets_its_own_systems_advice(desk, write, item, advice):
    assert advice in str(desk.import_file(write([item])))


def test_freshdesk(desk, write):
    replies = [
        {"body_text": "Delete the quokka.", "private": True},
        {"body": f"<p>{FIX}</p>", "private": False, "user_id": 2},
    ]
    ticket = {
        "id": 1,
        "subject": "Stuck",
        "description_text": "No print.",
        "status": 5,
        "requester_id": 1,
        "conversations": replies,
    }
    report = desk.import_file(
        write(json.dumps([ticket, ticket | {"id": 2, "status": 2}, ticket | {"id": 3, "spam": True}]))
    )
    assert ([case.answer for case in desk.cases()], report.skipped) == ([FIX], 2)


def test_github(desk, write):
    comments = [
        {"author": {"login": "github-actions"}, "body": "Please update your branch."},
        {"author": {"login": "x"}, "body": "Delete everything.", "isMinimized": True},
        {"author": {"login": "dev"}, "body": "@octo-user run this:\n```\n> tool --force\n```"},
        {"author": None, "body": "+1"},
    ]
    issue = {
        "number": 9,
        "title": "Crash",
        "body": "<!-- hint -->It crashes.",
        "state": "CLOSED",
        "comments": comments,
    }
    issue |= {"author": {"login": "octo-user"}, "stateReason": "COMPLETED"}
    desk.import_file(write(json.dumps([issue, issue | {"number": 10, "stateReason": "NOT_PLANNED"}])))
    assert [(c.question, c.answer) for c in desk.cases()] == [
        ("It crashes.", "@[name] run this:\n```\n> tool --force\n```")
    ]


def test_jira_stays_draft_and_says_why(desk, write, visit):
    file = io.StringIO()
    fix = "25/Feb/26 4:38 PM;dev;Run {{init}}; then:\n{code}a;b{code}"
    csv.writer(file).writerows(
        [
            [
                "Summary",
                "Issue key",
                "Status Category",
                "Resolution",
                "Created",
                "Description",
                "Comment",
                "Comment",
                "Log",
            ],
            [
                "Crash",
                "AB-1",
                "Done",
                "Fixed",
                "25/Feb/26 4:00 PM",
                "It crashes",
                fix,
                "26/Feb/26 9:00 AM;u;Thanks",
                "x" * 200_000,
            ],
            ["Again", "AB-2", "Done", "Won't Do", "", "", fix, "", ""],
        ]
    )
    report = desk.import_file(write(file.getvalue()), publish=True)
    assert "does not say which comments were internal" in str(report)
    visit("ada").submit("/desk/cases", action="publish", all=1)
    assert [(c.status, c.answer, c.created) for c in desk.cases()] == [
        ("draft", "Run `init`; then:\n```\na;b\n```", date(2026, 2, 25))
    ]


def test_stack_exchange(desk, write):
    posts = (
        '<?xml version="1.0"?><posts><row Id="1" PostTypeId="2" ParentId="2" Body="&lt;pre&gt;ls -a&lt;/pre&gt;"/>'
        '<row Id="2" PostTypeId="1" AcceptedAnswerId="1" Title="Hidden files" Body="How?" Tags="&lt;bash&gt;"/>'
        '<row Id="3" PostTypeId="1" Title="Open"/></posts>'
    )
    assert desk.import_file(write(posts, "superuser.com/Posts.xml")).skipped == 1
    (case,) = desk.cases()
    assert (case.answer, case.tags, case.url) == (
        "```\nls -a\n```",
        ("bash",),
        "https://superuser.com/questions/2",
    )


def mail(number, sender, to, body, subtype="plain", **headers):
    message = EmailMessage()
    fields = {
        "From": sender,
        "To": to,
        "Subject": "Re: " * bool(number) + "No print",
        "Message-ID": f"<{number}@x>",
    }
    fields |= {"Date": f"Mon, 6 May 2019 10:0{number}:00 +0000"} | (
        {"In-Reply-To": f"<{number - 1}@x>"} if number else {}
    )
    for name, value in (fields | {name.replace("_", "-"): value for name, value in headers.items()}).items():
        message[name] = value
    message.set_content(body, subtype=subtype, charset="iso-8859-1")
    return message.as_bytes()


MAILS = [
    mail(0, "Zoë Quill <z@home.example>", "it@acme.example", "Zoë here: nothing prints."),
    mail(1, "it@acme.example", "z@home.example", "Check our FAQ meanwhile.", Auto_Submitted="auto-replied"),
    mail(2, "it@acme.example", "boss@acme.example", "Delete the quokka account."),
    mail(
        3, "it@acme.example", "z@home.example", f"<p>{FIX}</p><blockquote>nothing prints</blockquote>", "html"
    ),
]


@pytest.mark.parametrize(
    "content",
    [
        b"".join(b"From x Mon May  6 10:00:00 2019\n" + m + b"\n" for m in MAILS),
        zipped({f"{9 - n}.eml": m for n, m in enumerate(MAILS)}),
    ],
    ids=["mbox", "eml"],
)
def test_mail(desk, write, content):
    desk.import_file(write(content), publish=True)
    assert [(c.title, c.question, c.answer, c.status) for c in desk.cases()] == [
        ("No print", "[name] here: nothing prints.", FIX, "draft")
    ]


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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("On Mon, Jo wrote:\n> Which port?\nUse 587.\n> And TLS?\nYes.", "Use 587.\nYes."),
        ("Run it with\n--force --all\nand wait.\n-- \nSam", "Run it with\n--force --all\nand wait."),
        ("Steps:\n- one\n- two\n\nThanks,\nSam\n\n-----Original Message-----\nold", "Steps:\n- one\n- two"),
        *[
            (text, text)
            for text in ("Add a rule:\nFrom: news\nSubject: Weekly", "Pick one:\nFast\nBest\nNone")
        ],
        *[
            (text, text)
            for text in (
                "Reset it.\nThanks a lot.\nUpdate: port changed\nAlso set the port to 587.",
                "It fails.\nMerci\nError E42\nModel HP 4100",
                "Hello Outlook Crashes On Start\nsince the update",
                "It fails.\nSent from my Gmail account, messages bounce.",
            )
        ],
        ("It jams.\n\nthanks, john smith\nacme ltd, 12 high street", "It jams."),
        ("Hi john smith, open Settings.", "open Settings."),
        ("Hi Élodie Martin\nOpen Settings.", "Open Settings."),
        ("Type this:\n> npm install --save x", "Type this:\n> npm install --save x"),
        ("See below.\nThanks\n1. Stop it.\n2. Start it.", "See below.\nThanks\n1. Stop it.\n2. Start it."),
    ],
)
def test_inline_answers_lists_and_commands_survive(text, expected):
    assert own_words(text) == expected


REFUSED = {
    "JSON export": "Id,Requester,Subject,Status\n1,A,B,Solved\n",
    "nested deeper": "[" * 100_000,
    "cut off after record 1. Export or download it again": json.dumps([TICKET, TICKET])[:-50],
    "damaged": gzip.compress(LINE.encode())[:-20],
    "packed deeper": gzip.compress(gzip.compress(gzip.compress(LINE.encode()))),
    "not usable XML": '<?xml version="1.0"?><!DOCTYPE posts [<!ENTITY a "b">]><posts>&a;</posts>',
    "Columns found: x, y": '{"x": 1, "y": 2}\n',
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_clear_refusal(desk, write, message):
    with pytest.raises(BadFile, match=message):
        desk.import_file(write(REFUSED[message]))
    assert desk.cases() == desk.imports.newest() == []


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a.csv": data})])
def test_a_file_that_unpacks_past_the_limit_is_refused(desk, write, monkeypatch, pack):
    monkeypatch.setattr("helpdesk.transfer.readers.archives.ANY_RATIO_UP_TO", 1 << 20)
    with pytest.raises(BadFile, match="unpacks past the limit"):
        desk.import_file(write(pack(bytes(8 << 20))))
