"""Masks a case's text, and keeps what agents need to put a mask back."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain

from rapidfuzz.distance import Postfix, Prefix

from helpdesk.cases import CONTENT_FIELDS, SEARCHED_FIELDS, Content, Mask
from helpdesk.errors import Conflict
from helpdesk.privacy import names as naming
from helpdesk.privacy import patterns, phones
from helpdesk.privacy.patterns import Finding
from helpdesk.privacy.secrets import secrets
from helpdesk.text.english import personal as english

_LABELS = [name for name, field in CONTENT_FIELDS.items() if field.is_text and not field.searched]
_CONTEXT = 40  # characters kept on each side of a mask, to find its place again
# Characters before an address or a number; further cues are about something else.
_NEAR, _IN_THE_SENTENCE = 30, 60
_LOCAL_DIGITS = 7  # a customer may have given the number without its area code


def mask_case(
    content: Content, names: Sequence[str] = (), team: Collection[str] = ()
) -> tuple[Content, list[Mask]]:
    """names: the requester's. team: addresses, @domains and numbers to keep."""
    names = [*names, *naming.of_requester(content.title, content.question, content.answer)]
    customers = f"{content.title} {content.question} {' '.join(names)}"
    texts, masks = {}, []
    for field in SEARCHED_FIELDS:
        text = getattr(content, field)
        found = [
            finding
            for finding in _findings(text, names)
            if not _is_the_teams(text, finding, team, customers if field == "answer" else None)
        ]
        found += naming.signature(text) if field == "question" and names else ()
        texts[field], own = _applied(text, found, field)
        masks += own

    def is_clean(label: str) -> bool:
        return not any(_findings(label, names))

    # Nobody reads a label with a gap in it, or follows such a link, so these are left out whole.
    labels = {name: "" for name in _LABELS if (text := getattr(content, name)) and not is_clean(text)}
    tags = tuple(filter(is_clean, content.tags))
    return (
        content.with_changes(**texts, **labels, tags=tags)
        if masks or labels or tags != content.tags
        else content
    ), masks


def mask_text(text: str) -> str:
    """A lone text, such as a customer's question, masked for good."""
    return _applied(text, _findings(text, naming.of_requester("", text, "")), "")[0]


def unmask(text: str, mask: Mask) -> str:
    """The text may have been edited since, so the placeholder whose surroundings fit best is taken."""
    places = list(re.finditer(re.escape(mask.placeholder), text))
    if not places:
        raise Conflict(f"The {mask.field} no longer has a {mask.placeholder} to restore.")

    def fit(place: re.Match[str]) -> int:
        before, after = _around(text, *place.span())
        return Postfix.similarity(before, mask.before) + Prefix.similarity(after, mask.after)

    place = max(places, key=fit)
    return text[: place.start()] + mask.text + text[place.end() :]


def _findings(text: str, names: Sequence[str]) -> Iterator[Finding]:
    return chain(secrets(text), patterns.emails(text), patterns.numbers(text), naming.find(text, names))


def _is_the_teams(text: str, finding: Finding, team: Collection[str], customers: str | None) -> bool:
    """`customers` is what the customer wrote; it is given only when `text` is the team's own."""
    start, end, kind = finding
    value = text[start:end].lower()
    if kind == "email":
        return _is_teams_address(value, patterns.before(text, start, _NEAR), team, customers)
    return kind == "phone" and _is_teams_phone(
        value, patterns.before(text, start, _IN_THE_SENTENCE), team, customers
    )


def _is_teams_address(address: str, lead: str, team: Collection[str], customers: str | None) -> bool:
    if address in team or address[address.find("@") :] in team:
        return True
    if english.SUPPORT_MAILBOX.match(address):
        return customers is not None or not english.SAYS_MINE.search(lead)
    return (
        customers is not None
        and bool(english.ROLE_MAILBOX.match(address))
        and address not in customers.lower()
    )


def _is_teams_phone(number: str, lead: str, team: Collection[str], customers: str | None) -> bool:
    if phones.is_toll_free(number) or any(phones.is_same(number, contact) for contact in team):
        return True
    ours = english.SAYS_OURS.search(lead)
    if customers is None or not ours or english.YOU in ours[0].lower().split():
        return False
    return phones.digits(number)[-_LOCAL_DIGITS:] not in phones.digits(customers)


def _applied(text: str, findings: Iterable[Finding], field: str) -> tuple[str, list[Mask]]:
    merged: list[Finding] = []
    for start, end, kind in sorted(findings, key=lambda finding: (finding[0], -finding[1])):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]), merged[-1][2])
        else:
            merged.append((start, end, kind))
    parts, places, at, length = [], [], 0, 0
    for start, end, kind in merged:
        parts += [text[at:start], f"[{kind}]"]
        length += start - at + len(kind) + 2
        places.append((length - len(kind) - 2, length))
        at = end
    result = "".join(parts) + text[at:]
    return result, [
        Mask(field, kind, text[start:end], *_around(result, *place))
        for (start, end, kind), place in zip(merged, places, strict=True)
    ]


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    return text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
