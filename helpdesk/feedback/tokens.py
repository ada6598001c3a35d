"""The token that comes with an answer. Signed, it shows that this question was asked, and which case led."""

import base64
import hmac
import secrets
from typing import NamedTuple

from helpdesk.errors import InvalidInput

LONGEST_TOKEN = 64
_SIGNATURE_BYTES = 15


class Asking(NamedTuple):
    id: str  # in the question log
    lead: int  # the case on the first card, or 0 if the answer was doubtful
    counts: bool  # an agent's own questions and votes do not


def signature(secret: str, *parts: object) -> str:
    message = "\0".join(map(str, ("question log", *parts))).encode(errors="replace")
    return base64.urlsafe_b64encode(
        hmac.digest(secret.encode(), message, "sha256")[:_SIGNATURE_BYTES]
    ).decode()


def issue(secret: str, asking: Asking, question: str) -> str:
    body = f"{asking.id}.{asking.lead}.{asking.counts:d}"
    return f"{body}.{signature(secret, body, question)}"


def verify(secret: str, token: str, question: str) -> Asking:
    body, _, signed = token.rpartition(".")
    if not secrets.compare_digest(
        signed.encode(errors="replace"), signature(secret, body, question).encode()
    ):
        raise InvalidInput(
            "This does not belong to an answer that we gave. Please ask the question again.", "token"
        )
    id_, lead, counts = body.split(".")
    return Asking(id_, int(lead), counts == "1")
