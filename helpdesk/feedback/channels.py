"""The ways by which a passed-on question reaches the team's ticket system: mail, and a signed webhook."""

import base64
import hmac
import json
import smtplib
import ssl
import textwrap
import time
from collections.abc import Callable
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate
from typing import TypedDict

from helpdesk.errors import NotDelivered
from helpdesk.settings import Settings
from helpdesk.text.messages import problem_text

_TIMEOUT_SECONDS = 15
_SUBJECT_CHARACTERS = 100
_TLS_FROM_THE_START = 465  # the port
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_ENCODED_SECRET = "whsec_"


class Tried(TypedDict):
    number: str
    title: str
    url: str


class Handoff(TypedDict):
    """The webhook's body."""

    id: str  # the same in every attempt
    reference: str  # the same for a question and for a correction of its contact
    type: str  # "question.passed_on", "question.contact_corrected" or "test"
    at: str
    question: str
    contact: str
    email: str
    tried: list[Tried]


def configured(settings: Settings) -> list[str]:
    return [
        name
        for name, target in (("mail", settings.handoff_address), ("webhook", settings.webhook_url))
        if target
    ]


def send_mail(handoff: Handoff, settings: Settings) -> None:
    """To the team's address alone. The customer's is only where replies go."""
    if not (settings.handoff_address and settings.smtp_host):
        raise NotDelivered("The address to send to, or the mail server, is not set.")
    sender, server = settings.smtp_sender or settings.handoff_address, settings.smtp_host
    try:
        with _connection(settings) as smtp:
            if settings.smtp_user:
                smtp.login(settings.smtp_user, settings.smtp_password)
            smtp.send_message(_mail(handoff, sender, settings), sender, [settings.handoff_address])
    except smtplib.SMTPAuthenticationError:
        raise NotDelivered(f"{server} did not accept the user and password.") from None
    except smtplib.SMTPRecipientsRefused:
        raise NotDelivered(f"{server} refused the address {settings.handoff_address}.") from None
    except smtplib.SMTPNotSupportedError as error:
        raise NotDelivered(
            f"{server} lacks what this needs: {error} Check the port and the encryption."
        ) from None
    except smtplib.SMTPResponseException as error:
        raise NotDelivered(f"{server} refused the mail, with the code {error.smtp_code}.") from None
    except ssl.SSLError:
        raise NotDelivered(
            f"The encrypted connection to {server} failed. Check its certificate and the port."
        ) from None
    except (OSError, UnicodeError):
        raise NotDelivered(f"{server} cannot be reached on port {settings.smtp_port}.") from None


def _connection(settings: Settings) -> smtplib.SMTP:
    host, port = settings.smtp_host, settings.smtp_port
    if settings.smtp_tls and port == _TLS_FROM_THE_START:
        return smtplib.SMTP_SSL(host, port, timeout=_TIMEOUT_SECONDS, context=ssl.create_default_context())
    smtp = smtplib.SMTP(host, port, timeout=_TIMEOUT_SECONDS)
    if settings.smtp_tls and host not in _THIS_MACHINE:
        try:
            smtp.starttls(context=ssl.create_default_context())
        except OSError:
            smtp.close()
            raise
    return smtp


def _mail(handoff: Handoff, sender: str, settings: Settings) -> EmailMessage:
    mail = EmailMessage()
    # "=?" would start an encoded word, which could hide a line break.
    first_line = problem_text(handoff["question"]).partition("\n")[0].replace("=?", "= ?")
    subject = textwrap.shorten(first_line, _SUBJECT_CHARACTERS, placeholder="…")
    is_correction = handoff["type"] == "question.contact_corrected"
    mail["Subject"] = "Corrected contact details: " * is_correction + subject
    mail["From"], mail["To"] = Address(settings.name, addr_spec=sender), settings.handoff_address
    mail["Date"], mail["Message-ID"] = formatdate(), f"<{handoff['id']}@{sender.rpartition('@')[2]}>"
    mail["References"] = f"<{handoff['reference']}@{sender.rpartition('@')[2]}>"
    if handoff["email"] and handoff["email"].isascii() and "=?" not in handoff["email"]:
        mail["Reply-To"] = handoff["email"]
    tried = [f"- {case['title']} (case {case['number']}): {case['url']}" for case in handoff["tried"]]
    lines = [handoff["question"], "", f"Contact: {handoff['contact'] or 'none was given'}", ""]
    lines += (
        ["The customer was shown these already:", *tried] if tried else ["The customer was shown no cases."]
    )
    mail.set_content("\n".join(lines), cte="quoted-printable")
    return mail


def send_webhook(handoff: Handoff, settings: Settings) -> None:
    """Signed as the Standard Webhooks specification has it."""
    import requests

    if not (settings.webhook_url and settings.webhook_secret):
        raise NotDelivered("The webhook's address or its signing secret is not set.")
    body, stamp = json.dumps(handoff), str(int(time.time()))
    signature = hmac.digest(
        _key(settings.webhook_secret), f"{handoff['id']}.{stamp}.{body}".encode(), "sha256"
    )
    headers = {
        "Content-Type": "application/json",
        "webhook-id": handoff["id"],
        "webhook-timestamp": stamp,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    try:  # the address may hold a secret, so no message repeats it
        with requests.post(
            settings.webhook_url,
            body,
            headers=headers,
            timeout=_TIMEOUT_SECONDS,
            allow_redirects=False,
            stream=True,
        ) as reply:
            status = reply.status_code
    except requests.Timeout:
        raise NotDelivered(f"The webhook did not answer within {_TIMEOUT_SECONDS} seconds.") from None
    except (OSError, ValueError):
        raise NotDelivered("The webhook cannot be reached. Check its address and its certificate.") from None
    if not 200 <= status < 300:
        raise NotDelivered(f"The webhook answered with the status {status}.")


def _key(secret: str) -> bytes:
    try:
        return (
            base64.b64decode(secret.removeprefix(_ENCODED_SECRET))
            if secret.startswith(_ENCODED_SECRET)
            else secret.encode()
        )
    except ValueError:
        raise NotDelivered(
            f"A signing secret that starts with {_ENCODED_SECRET} has to go on in base64."
        ) from None


SENDERS: dict[str, Callable[[Handoff, Settings], None]] = {"mail": send_mail, "webhook": send_webhook}
