"""Checks how a customer wants to be reached, since a mistyped address loses them for good."""

import re
from contextlib import suppress
from typing import NamedTuple

from helpdesk.errors import InvalidInput
from helpdesk.text.cleaning import clean
from helpdesk.text.english.people import is_name

MAX_CONTACT = 300
_ADDRESS = re.compile(r"[^\s<>,;:()]*@[^\s<>,;:()]*")
_NUMBER = re.compile(r"\d(?:[ ().\/-]{0,2}\d){6,14}")


class Contact(NamedTuple):
    text: str  # as it was given
    address: str  # its e-mail address, if it has one


def checked(given: str) -> Contact:
    """It may be empty. Otherwise it holds one e-mail address or a phone number, perhaps with a name."""
    from email_validator import EmailNotValidError, validate_email

    if len(given) > MAX_CONTACT:
        raise InvalidInput(f"Contact details take {MAX_CONTACT} characters at most.", "contact")
    text = " ".join(clean(given).split())
    addresses = _ADDRESS.findall(text)
    if len(addresses) == 1:
        with suppress(EmailNotValidError):
            valid = validate_email(addresses[0].rstrip("."), test_environment=True)
            return Contact(text, valid.ascii_email or valid.normalized)
    if not text or (not addresses and _NUMBER.search(text)):
        return Contact(text, "")
    raise InvalidInput("Give one e-mail address, such as name@example.com, or a phone number.", "contact")


def names_in(contact: str) -> list[str]:
    """What stands beside the address or the number, if that is a name."""
    rest = _NUMBER.sub("", _ADDRESS.sub("", contact)).strip(" <>,;:()+-")
    return [rest] if is_name(rest) else []
