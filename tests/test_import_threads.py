"""Which replies of a thread make the answer, and where a signature starts."""

import json

import pytest

from helpdesk.text.messages import own_words
from helpdesk.transfer.readers.json_files import from_item
from helpdesk.transfer.readers.records import ReadContext
from helpdesk.transfer.readers.threads import as_cases
from tests.tickets import AGENT, CUSTOMER, FIX, OTHER_AGENT, comment, zendesk


def records(*tickets):
    return list(as_cases(from_item(1, ticket, ReadContext()) for ticket in tickets))


def record(*thread, **more):
    return records(zendesk(*(comment(*message) for message in thread), **more))[0]


@pytest.mark.parametrize(
    "thread",
    [
        [
            (2, "Restart the router."),
            (1, "Nope, it keeps dropping."),
            (2, "The access point was faulty and is replaced."),
        ],
        [(2, "Update the driver."), (1, "Never mind, I fixed it by replacing the HDMI cable.")],
        [(2, "Delete data.db."), (2, "Ignore my last message. Run Repair.")],
        [
            (2, "Please visit our help centre while you wait."),
            (2, "The VAT rate was wrong and has been corrected."),
        ],
        [(2, "Clear the cache."), (1, "It worked yesterday but it is still failing."), (2, "Port 993.")],
        [(2, "Feel free to turn off Protected Mode under Settings > Security.")],
        [(2, "请重新启动打印机。")],
        [(2, "Thank you.\n\nTurn on ClearType.\nRestart the PC afterwards.")],
    ],
)
def test_the_reply_that_was_the_fix(thread):
    bystander = comment(3, "Please cancel our contract and send the invoice to me.")
    ticket = zendesk(*[comment(*message) for message in thread], assignee_id=2)
    ticket["comments"] += [bystander] * (thread[-1][0] == 2)
    assert next(as_cases([from_item(1, ticket, ReadContext())])).content.answer == thread[-1][1]


@pytest.mark.parametrize("staff", [{}, {"assignee_id": AGENT}])
@pytest.mark.parametrize(
    ("thread", "wanted"),
    [
        (
            [
                (AGENT, "Close the app."),
                (CUSTOMER, "Done."),
                (OTHER_AGENT, "Now delete sync.lock."),
                (CUSTOMER, "Thanks!"),
            ],
            [0, 2],
        ),
        (
            [
                (AGENT, "Step 1: Unplug it."),
                (AGENT, "Step 2: Hold reset."),
                (AGENT, "Step 3: Wait."),
                (AGENT, "Step 4: Plug it in."),
            ],
            [0, 1, 2, 3],
        ),
        (
            [
                (AGENT, "Do a factory reset."),
                (CUSTOMER, "All that did was wipe my settings."),
                (AGENT, FIX),
                (CUSTOMER, "Lovely."),
            ],
            [2],
        ),
        ([(AGENT, FIX), (CUSTOMER, "That fixed it! I didn't change anything else.")], [0]),
        (
            [
                (AGENT, FIX),
                (CUSTOMER, "It works. One more question: is there a dark mode?"),
                (AGENT, "Click Appearance and choose Dark."),
            ],
            [0],
        ),
        (
            [
                (AGENT, "Reinstall it."),
                (
                    CUSTOMER,
                    "No luck. It turned out that the paper size was set to A3, so I changed it myself.",
                ),
            ],
            [1],
        ),
    ],
)
def test_the_steps_of_one_fix_are_joined_and_nothing_else(thread, wanted, staff):
    assert record(*thread, **staff).content.answer == "\n\n".join(thread[at][1] for at in wanted)


@pytest.mark.parametrize(
    "reply", ["Yes, that's what I would recommend.", "Should be back now.", "As discussed on the call."]
)
def test_mere_chatter_is_held_unless_the_text_is_reviewed(desk, write, reply):
    path = write([zendesk(comment(AGENT, reply))])
    assert "no reply clearly holds the fix" in str(desk.import_file(path, publish=True))
    assert [(case.status, case.answer) for case in desk.cases()] == [("draft", reply)]
    desk.import_file(path, publish=True, reviewed=True)
    assert desk.cases()[0].status == "published"


def test_bots_are_left_out(desk, write):
    nag = "Add a label and fill in the sprint field."
    posts = [
        ("coderabbitai", nag),
        ("triage-bot", nag),
        ("someapp", f"<!-- auto-generated -->{nag}"),
        ("talbot", FIX),
    ]
    comments = [{"author": {"login": login}, "body": body} for login, body in posts]
    issue = {
        "number": 1,
        "title": "Stuck",
        "body": "No print.",
        "state": "CLOSED",
        "author": {"login": "jo"},
        "comments": comments,
    }
    desk.import_file(write(json.dumps([issue])))
    desk.import_file(
        write([zendesk(comment(AGENT, FIX), comment(-1, nag), comment(7, nag, via={"channel": "rule"}))])
    )
    desk.import_file(
        write(
            "Resumen,Clave de incidencia,Estado,Descripción,Comentario,Comentario\n"
            f"Atascada,HD-1,Resuelta,No imprime.,1/mar/24;a1;{FIX},2/mar/24;Automation for Jira;{nag}\n"
        )
    )
    assert [case.answer for case in desk.cases()] == [FIX] * 3


@pytest.mark.parametrize(
    "ending",
    [
        "Tom Reyes\nSupport Engineer, Acme Ltd",
        "Ingrid Solberg | Customer Success | +47 22 33 44 55",
        "Have a nice day,\nMaria Lopez\nAcme",
        "This message is confidential. If you are not the intended recipient, please delete it.",
    ],
)
def test_a_signature_needs_no_sign_off(ending):
    assert record((AGENT, f"{FIX}\n\n{ending}")).content.answer == FIX


@pytest.mark.parametrize(
    "ending",
    [
        "Incoming Server\nimap.acme.example\nPort 993",
        "Then send the unit to:\n\nAcme Returns Team\n12 Station Road",
        "Paper Size\nCustom Support Tray",
    ],
)
def test_an_ending_that_is_part_of_the_fix_stays(ending):
    assert record((AGENT, f"{FIX}\n\n{ending}")).content.answer == f"{FIX}\n\n{ending}"


def test_what_an_author_repeats_below_different_replies_is_a_signature_but_a_step_is_not():
    fixes = [f"Clean the {part}.\nThen restart the printer." for part in ("drum", "roller", "tray")]
    tickets = [zendesk(comment(AGENT, f"{fix}\n\nHappy printing from Zork\nInk that lasts")) for fix in fixes]
    assert [one.content.answer for one in records(*tickets)] == fixes
    assert "Ink that lasts" in records(tickets[0])[0].content.answer


@pytest.mark.parametrize(
    "afterthought", ["Important: back up the queue first.", "https://acme.example/kb/spooler"]
)
def test_what_follows_a_signature_stays(afterthought):
    assert (
        record((AGENT, f"{FIX}\n\nThanks,\nSam\n\n{afterthought}")).content.answer
        == f"{FIX}\n\n{afterthought}"
    )


@pytest.mark.parametrize(
    "text", ["Do this.\nThank you.\nOpen Device Manager\nReboot", "Run:\nSELECT 1;\n--\nDELETE FROM jobs;"]
)
def test_steps_below_a_line_like_a_sign_off_stay(text):
    assert record((AGENT, text)).content.answer == text


@pytest.mark.parametrize(
    "thread",
    [
        [(AGENT, FIX), (CUSTOMER, "Thanks, but it is still offline.")],
        [
            (AGENT, "I have escalated this to our engineers and will update you soon."),
            (CUSTOMER, "Great, thanks!"),
        ],
        [(AGENT, "I have refunded you in full as a one-time goodwill gesture."), (CUSTOMER, "Thanks!")],
    ],
)
def test_a_reply_that_solved_nothing_for_others_is_held(thread):
    assert record(*thread).suspicion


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
