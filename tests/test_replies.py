"""Replies to tickets, and what agents tell the search about logged questions."""

import csv
import io
from datetime import timedelta

import pytest

from helpdesk.casebook.sendable import BLANK, sendable
from helpdesk.errors import InvalidInput
from helpdesk.visibility import today


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Hi Sam,\nRestart the router. Let me know how it goes.\nThanks,\nJo", "Restart the router."),
        ("@kim as Pat said, turn off the VPN (see picture).", "Turn off the VPN."),
        (
            "[name], clear the cache. I have refunded your order. Please mark this as solved.",
            "Clear the cache.",
        ),
        (
            "try this: - exit the app - copy the folder - start it",
            "Try this:\n- exit the app\n- copy the folder\n- start it",
        ),
        ("Right-click the folder - Properties - Repair", "Right-click the folder - Properties - Repair"),
        (
            "Do you have an antivirus. Disable that function.",
            "Do you have an antivirus. Disable that function.",
        ),
        (
            "Find the file. On my PC it is in C:\\Users\\me\\Mail",
            "Find the file. On my PC it is in C:\\Users\\me\\Mail",
        ),
        ("@Matt thanks, you were right. Hi [name], call me on [phone]. Reset it.", "Reset it."),
        ("Is the light red? If so, replace the fuse.", "Is the light red? If so, replace the fuse."),
        (
            "Sign in as [email], and reset it. Your old number was [phone].",
            f"Sign in as {BLANK}, and reset it.",
        ),
        (
            "Run this:\n```\nrm -r cache\n# thanks\n```\nDo not unplug it.",
            "Run this:\n```\nrm -r cache\n# thanks\n```\nDo not unplug it.",
        ),
    ],
)
def test_an_old_reply_keeps_its_advice_and_loses_its_remarks(old, new):
    assert sendable(old)[:2] == (new, False)


def test_a_reply_is_made_of_the_ticked_cases(desk, fill):
    fill(
        {
            "id": "a",
            "title": "Descale the kettle",
            "answer": "1. Fill it with **vinegar**.\n2. Boil it.",
            "approved": True,
        },
        {"id": "b", "title": "Kettle slow", "answer": "I fixed it by cleaning the filter."},
    )
    desk.replies.set_courtesies("Dear {customer},", "Yours, {agent} at {team}")
    with pytest.raises(InvalidInput, match="nmae"):
        desk.replies.set_courtesies("Hi {nmae}", "")
    reply = desk.replies.write(
        "My kettle is slow.\nThanks,\nMaria",
        [1, 2],
        lambda case: f"https://h.example/{case.id}",
        "ada.king@h.example",
    )
    assert (reply.greeting, reply.sign_off) == ("Dear Maria,", "Yours, Ada King at Helpdesk")
    assert reply.parts[0].text.endswith("2. Boil it.\n\nRead more: [Descale the kettle](https://h.example/1)")
    assert reply.parts[1].text.endswith("solved it like this:\n\n> I fixed it by cleaning the filter.")
    assert desk.replies.write("My kettle is slow.", [1], str).greeting == "Dear,"


def test_the_page_has_no_markup_as_text_and_confirming_keeps_no_personal_details(desk, fill, visit):
    fill(
        {
            "id": "a",
            "title": "Two-factor",
            "answer": "## On Android\nOpen [the app](/cases/9).",
            "approved": True,
        }
    )
    page = visit("ada").get("/desk/answer/reply?q=two-factor&use=1").text
    assert "<p><strong>On Android</strong></p>" in page and 'href="http://localhost/cases/9"' in page
    assert (
        visit().post("/api/v1/ask", json={"question": "two-factor"}).json["groups"][0]["preview"]
        == "On Android Open the app."
    )
    desk.confirm("Two-factor fails. Mail me at jo@example.com", 1)
    assert desk.confirmations.newest()[0].text.endswith("at [email]")


def test_any_case_can_be_confirmed_and_a_new_one_starts_from_the_ticket(desk, fill, visit):
    fill(("Fan hums", "Tighten the cover."), publish=False)
    agent = visit("ada")
    address = agent.submit("/desk/answer", q="Llama will not eat\nMail me at jo@example.com").location
    assert 'name="case" value="1"' in agent.get(f"{address}&find=c0").text
    editor = agent.get(address.replace("/answer", "/cases/new")).text
    assert 'value="Llama will not eat"' in editor and "jo@example.com" not in editor


@pytest.fixture
def asked(desk, fill):
    fill(("Kettle leaks", "Replace the seal."), ("Fan hums", "Tighten the cover."))
    for question in ("my kettle leaks", "kettle shows error E-205", "=llama()"):
        desk.feedback.log(desk.ask(question))
    return desk.insights.asked(desk.insights.period())[::-1]


def test_insights_tell_sure_doubtful_and_unanswered_apart(desk, asked):
    assert [(one.outcome, one.shown) for one in asked] == [
        ("sure", [1]),
        ("doubtful", [1]),
        ("unanswered", []),
    ]
    assert desk.insights.days()[-1][1:] == (3, 1, 1, 1, 0, 0)
    assert len(desk.insights.gaps()) == 2
    assert desk.insights.gaps(desk.insights.period(last=today() - timedelta(days=1))) == []


def test_marking_the_right_case_teaches_once_and_closes_the_gap(desk, asked):
    for case_id in (1, 2):
        desk.confirmations.mark_right_case(asked[2].id, case_id)
    assert [one.case_id for one in desk.confirmations.newest()] == [2]
    assert [gap.questions[0].id for gap in desk.insights.gaps()] == [asked[1].id]


def test_the_export_has_the_period_and_no_formula(asked, visit):
    agent = visit("ada")
    rows = list(csv.reader(io.StringIO(agent.get("/desk/insights/questions.csv?days=7").text)))
    assert [row[1:3] + row[5:6] for row in rows[1:3]] == [
        ["'=llama()", "unanswered", ""],
        ["kettle shows error E-205", "doubtful", "c0: Kettle leaks"],
    ]
    assert len(agent.get("/desk/insights/questions.csv?to=2020-01-01").text.splitlines()) == 1
    assert agent.get("/desk/insights?from=2020-02-01&to=2020-01-01").status_code == 400
