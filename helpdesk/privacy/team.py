"""Whether an e-mail address, a phone number or a test card is the team's own, and so part of the fix."""

from collections.abc import Collection
from functools import lru_cache

from helpdesk.privacy import phones
from helpdesk.privacy.findings import Finding, before, sentence_before
from helpdesk.text.english import personal as english
from helpdesk.text.english.people import is_given_name
from helpdesk.text.english.wordnet import wordnet

# Characters before an address or a number; further cues are about something else.
_NEAR, _IN_THE_SENTENCE, _IN_THE_PARAGRAPH = 30, 60, 200
_SHORTEST_WORD = 4  # as a mailbox; shorter ones are initials
_LOCAL_DIGITS = 7  # a customer may have given the number without its area code


def is_the_teams(text: str, finding: Finding, team: Collection[str], customers: str | None) -> bool:
    """`customers` is what the customer wrote, in small letters; it is given only when `text` is the team's own."""
    value = text[finding.start : finding.end].lower()
    lead = sentence_before(text, finding.start, _IN_THE_SENTENCE)
    if finding.kind == "email":
        return _is_teams_address(value, lead, team, customers)
    if finding.kind == "card":
        return customers is not None and bool(
            english.TEST_CARD.search(before(text, finding.start, _IN_THE_PARAGRAPH))
        )
    return finding.kind == "phone" and _is_teams_phone(value, lead, team, customers)


_digits_of = lru_cache(maxsize=1)(phones.digits)  # every number in a reply asks again


def _is_teams_address(address: str, lead: str, team: Collection[str], customers: str | None) -> bool:
    mailbox, at, domain = address.partition("@")
    if address in team or at + domain in team:
        return True
    if english.SUPPORT_MAILBOX.match(address):
        return customers is not None or not english.SAYS_MINE.search(lead[-_NEAR:])
    if (
        customers is None
        or domain in customers
        or english.FOR_ANYONE.match(domain)
        or english.SAYS_YOURS.search(lead)
    ):
        return False
    is_a_word = len(mailbox) >= _SHORTEST_WORD and wordnet().has(mailbox) and not is_given_name(mailbox)
    return mailbox in english.ROLE_MAILBOXES or (is_a_word and bool(english.SAYS_WRITE_TO.search(lead)))


def _is_teams_phone(number: str, lead: str, team: Collection[str], customers: str | None) -> bool:
    if phones.is_toll_free(number) or any(phones.is_same(number, contact) for contact in team):
        return True
    ours = english.SAYS_OURS.search(lead)
    if customers is None or not ours or english.YOU.search(ours[0]):
        return False
    return phones.digits(number)[-_LOCAL_DIGITS:] not in _digits_of(customers)
