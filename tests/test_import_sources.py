"""One small, model-written export for each source, with the traps that real ones hold."""

import csv
import io
import json
from datetime import date
from email.message import EmailMessage

import pytest

from tests.tickets import FIX, zipped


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
