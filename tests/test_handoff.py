"""Passed-on questions, against a real mail server and a real receiver on loopback; and the settings for them."""

import base64
import email
import email.policy
import hmac
import json
import socket
import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from werkzeug import Request, Response
from werkzeug.serving import make_server

from helpdesk import Helpdesk
from helpdesk.errors import InvalidInput

BOTH_DATABASES = True
QUESTION = "My kettle leaks"


@pytest.fixture(autouse=True)
def base(fill):
    fill(("Kettle leaks", "Replace the seal."))


@pytest.fixture
def mails(desk):
    received = []

    async def keep(_server, _session, envelope):
        received.append(
            (envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default))
        )
        return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(SimpleNamespace(handle_DATA=keep), "127.0.0.1", port)
    server.start()
    desk.site.change(
        {"handoff_address": "team@acme.example", "smtp_host": "127.0.0.1", "smtp_port": str(port)}
    )
    yield received
    server.stop()


@pytest.fixture
def receiver(desk):
    state = SimpleNamespace(status=200, calls=[])

    @Request.application
    def receive(request):
        state.calls.append((request.headers, request.get_data(as_text=True)))
        return Response(status=state.status, headers={"Location": "/elsewhere"})

    server = make_server("127.0.0.1", 0, receive)
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    desk.site.change({"webhook_url": f"http://127.0.0.1:{server.port}/in", "webhook_secret": "quillfeather"})
    yield state
    server.shutdown()
    server.server_close()


def pass_on(desk, question=QUESTION, contact="jo@customer.example"):
    desk.feedback.pass_on(desk.feedback.log(desk.ask(question)), question, contact)
    desk.outbox.send_due()


def test_a_mail_holds_the_question_and_what_was_tried(desk, mails):
    desk.site.change({"url": "https://help.acme.example"})
    pass_on(desk)
    ((recipients, mail),) = mails
    assert (recipients, mail["Subject"], mail["Reply-To"]) == (
        ["team@acme.example"],
        QUESTION,
        "jo@customer.example",
    )
    assert "https://help.acme.example/cases/1-kettle-leaks" in mail.get_content()


@pytest.mark.parametrize(
    "trick",
    ["\r\nBcc: x@evil.example", " =?utf-8?q?=0D=0ABcc:_x@evil.example?=", "\u2028Bcc: x@evil.example"],
)
def test_a_customer_adds_no_header_and_no_recipient(desk, mails, trick):
    with pytest.raises(InvalidInput):
        pass_on(desk, contact=f"jo@customer.example{trick}")
    pass_on(desk, QUESTION + trick)
    ((recipients, mail),) = mails
    assert recipients == ["team@acme.example"] and "Bcc" not in mail


def test_a_webhook_is_signed(desk, receiver):
    pass_on(desk)
    ((headers, body),) = receiver.calls
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.{body}".encode()
    assert (
        headers["webhook-signature"]
        == "v1," + base64.b64encode(hmac.digest(b"quillfeather", signed, "sha256")).decode()
    )
    assert (json.loads(body)["question"], json.loads(body)["tried"][0]["title"]) == (QUESTION, "Kettle leaks")


@pytest.mark.parametrize("status", [307, 503])
def test_a_question_waits_until_the_receiver_takes_it(desk, receiver, visit, status):
    receiver.status = status
    pass_on(desk)
    assert f"the status {status}" in visit("ada").get("/desk/inbox").text
    receiver.status = 200
    with Helpdesk(desk.home) as restarted:
        restarted.outbox.retry()
    first, second = (body for _, body in receiver.calls)
    assert first == second and desk.outbox.count_failing() == 0


def test_the_contact_is_checked_and_repeated_to_its_owner_alone(desk, visit):
    customer = visit()
    refused = customer.submit("/contact", q=QUESTION, contact="jo@customer")
    assert refused.status_code == 400 and QUESTION in refused.text
    thanks = customer.submit("/contact", q=QUESTION, contact="jo@customer.example").location
    assert "jo@customer.example" in customer.get(thanks).text
    assert "jo@customer.example" not in visit().get(thanks).text
    assert "jo@customer.example" in visit("ada").get("/desk/inbox").text


def test_an_admin_changes_settings_and_sends_a_test(mails, visit):
    admin = visit("ada")
    assert (
        "was sent by mail"
        in admin.submit("/desk/settings", follow=True, name="Acme Help", action="test").text
    )
    assert "Acme Help" in visit().get("/").text and len(mails) == 1
    assert admin.submit("/desk/settings", accent="red;}").status_code == 400
    assert visit("bo").submit("/desk/settings", name="Mine").status_code == 403


def test_a_variable_wins_over_the_page(desk):
    desk.site.change({"name": "From the page", "accent": "#112233"})
    with Helpdesk(desk.home, replace(desk.settings, name="From the variable")) as served:
        assert (served.site.settings().name, served.site.settings().accent) == (
            "From the variable",
            "#112233",
        )


def test_a_secret_is_in_no_page_and_no_backup(desk, receiver, visit, tmp_path):
    desk.back_up(tmp_path / "backup")
    assert b"quillfeather" not in (tmp_path / "backup").read_bytes()
    assert "quillfeather" not in visit("ada").get("/desk/settings").text


def test_a_password_does_not_follow_to_another_mail_server(desk):
    desk.site.change({"smtp_host": "mail.acme.example", "smtp_password": "quillfeather"})
    desk.site.change({"name": "Acme", "smtp_password": ""})
    assert desk.site.settings().smtp_password == "quillfeather"
    desk.site.change({"smtp_host": "mail.other.example"})
    assert desk.site.settings().smtp_password == ""


def test_the_case_that_did_not_help_and_a_correction_are_passed_on(desk, receiver):
    token = desk.feedback.write_to_the_team(QUESTION, "jo@customer.example", read=[1])
    desk.feedback.pass_on(token, QUESTION, "jörg@müller.example")
    desk.outbox.send_due()
    first, second = (json.loads(body) for _, body in receiver.calls)
    assert first["reference"] == second["reference"] and second["email"] == "jörg@müller.example"
    assert [case["title"] for case in first["tried"]] == ["Kettle leaks"] and second["tried"] == first[
        "tried"
    ]
