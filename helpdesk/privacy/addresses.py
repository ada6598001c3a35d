"""Street addresses and postcodes."""

import re
from collections.abc import Iterator

from helpdesk.privacy.findings import Finding, before, sentence_before, without_links
from helpdesk.text.english import addresses as english
from helpdesk.text.english.vocabulary import STOP_WORDS

_IN_THE_SENTENCE = 100  # characters before an address in which a word shows whose it is
_BESIDE = 45  # characters between a word such as "road" and its number
_NUMBER_OR_HOUSE = re.compile(r"\d|(?i:cottage|house|hall|farm|lodge),")
_UNSURE = 0.4  # the chance that an address in a reply is the customer's, where no word says whose it is
_PLACES_IT = re.compile(r"\b(?:at|to|is|from|of|address:?) $|(?:^|[\n,:] ?)$", re.I)


def addresses(text: str, by_customer: bool) -> Iterator[Finding]:
    """A reply often gives the team's own address, which is then part of the fix, and has a chance of 0."""
    text = without_links(text)
    if not re.search(r"\d", text):
        return
    previous_end, chance = -_IN_THE_SENTENCE, 1.0
    for start, end in sorted(_spans(text)):
        if not by_customer and start >= previous_end:
            lead = sentence_before(text, start, _IN_THE_SENTENCE) or before(text, start, _IN_THE_SENTENCE)
            chance = (
                1 if english.THE_CUSTOMERS.search(lead) else 0 if english.THE_TEAMS.search(lead) else _UNSURE
            )
        previous_end = max(previous_end, end)
        yield Finding(start, end, "address", chance)


def _spans(text: str) -> Iterator[tuple[int, int]]:
    for match in english.STREET.finditer(text) if _may_have_a_street(text) else ():
        if _is_a_street(text, match):
            yield match.span()
    for match in english.POSTCODE.finditer(text):
        yield match.span("labelled") if match["labelled"] else match.span()
    if english.POSTCODE_HINT.search(text):
        yield from (match.span() for match in english.BY_ITS_POSTCODE.finditer(text))
    yield from (match.span("place") for match in english.LIVES_AT.finditer(text))


def _may_have_a_street(text: str) -> bool:
    """A quick look that spares most texts the slow pattern."""
    hints = english.STREET_HINT.finditer(text.lower())
    return any(
        hint[0][-1].isdigit()
        or _NUMBER_OR_HOUSE.search(text, max(0, hint.start() - _BESIDE), hint.end() + _BESIDE)
        for hint in hints
    )


def _is_a_street(text: str, match: re.Match[str]) -> bool:
    """ "2 Google Drive" and "3 times the way" have the shape too."""
    if match["small"] and not STOP_WORDS.isdisjoint(match["small"].lower().split()):
        return False
    is_placed = bool(_PLACES_IT.search(before(text, match.start(), 10)))
    has_postcode = any(map(str.isdigit, match["town"] or ""))
    if match["small_everyday"]:
        return has_postcode or (is_placed and not english.OF_A_COMPUTER.search(match[0]))
    return not match["everyday"] or has_postcode or not english.OF_A_COMPUTER.search(match[0])
