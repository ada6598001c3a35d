"""Everything in a case that is, or may be, personal.

Shapes and labels come first, and are sure. Other names and codes get a chance from a logistic regression on their
signs, which `benchmarks.masking` fits. Whatever is masked in one place is then masked in all.
"""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain

from helpdesk.privacy import addresses, identifiers, patterns, people
from helpdesk.privacy import names as naming
from helpdesk.privacy.findings import PLACEHOLDER, Candidate, Finding, blanked, merged, outside
from helpdesk.privacy.secrets import secrets
from helpdesk.privacy.team import is_the_teams
from helpdesk.text.english.identifiers import BIRTH
from helpdesk.text.english.people import is_ordinary
from helpdesk.text.english.people_cues import THIRD_PERSON
from helpdesk.text.english.vocabulary import COMMONEST_WORDS
from helpdesk.text.signs import log_odds, weights
from helpdesk.text.words import plain_words

MASKED = 0.6  # the chance from which words are masked; a lower one damages more fixes
# From these they hold their case back: in any case, in one that names somebody, and in one with other personal
# details. Lower ones make more work for agents.
_DOUBTFUL, _DOUBTFUL_AMONG_NAMES, _DOUBTFUL_AMONG_DETAILS = 0.27, 0.08, 0.03
_UNMASKED = MASKED - 0.01
_SHOWS_A_PERSON = ("a relation", "addressed", "given name and surname", "acts like a person")
# A value is masked wherever it recurs only if it is long enough to be no other number or word.
_SHORTEST_REPEATED, _MOST_REPEATED = 5, 200

_BESIDE = 12  # characters from a sure finding, as a postcode is from its street

Texts = Mapping[str, str]  # the title, the question and the answer


def findings(texts: Texts, names: Sequence[str], team: Collection[str]) -> dict[str, list[Finding]]:
    """By field. They may overlap."""
    found = by_rules(texts, names, team)
    for field, candidate in candidates(texts, found):
        found[field].append(Finding(candidate.start, candidate.end, candidate.kind, _chance(candidate)))
    masked = {
        texts[field][f.start : f.end]: f.kind for field in texts for f in found[field] if f.chance >= MASKED
    }
    further = naming.KnownNames(value for value, kind in masked.items() if kind == "name")
    values = [
        (value, kind)
        for value, kind in masked.items()
        if kind != "name" and len(value) >= _SHORTEST_REPEATED and not is_ordinary(value.lower())
    ]
    for field, text in texts.items():
        found[field] += chain(
            further.find(text, field != "answer"), repeats(text, dict(values[:_MOST_REPEATED]))
        )
    least = (
        _DOUBTFUL_AMONG_DETAILS
        if set(masked.values()) - {"name"}
        else _DOUBTFUL_AMONG_NAMES
        if masked
        else _DOUBTFUL
    )
    return {field: [finding for finding in own if finding.chance >= least] for field, own in found.items()}


def by_rules(texts: Texts, names: Sequence[str], team: Collection[str]) -> dict[str, list[Finding]]:
    """What is the team's own, or is masked already, has a chance of 0."""
    customers = f"{texts['title']} {texts['question']} {' '.join(names)}".lower()
    known, speaks_of_birth = naming.KnownNames(names), any(map(BIRTH.search, texts.values()))
    found = {}
    for field, text in texts.items():
        by_customer = field != "answer"
        own = [
            finding._replace(chance=0)
            if is_the_teams(text, finding, team, None if by_customer else customers)
            else finding
            for finding in by_shape(text)
        ]
        own += addresses.addresses(text, by_customer)
        own += (Finding(*mask.span(), "mask", 0) for mask in PLACEHOLDER.finditer(text))
        labelled = chain(
            identifiers.labelled(text, by_customer),
            identifiers.dates(text, speaks_of_birth),
            identifiers.user_names(text, by_customer),
            known.find(text, by_customer),
        )
        # A label knows the kind better than a shape does, and of two equal findings the first names the mask.
        found[field] = outside(labelled, merged(finding for finding in own if not finding.chance)) + own
    if names:
        found["question"][:0] = naming.signature(texts["question"])
    return found


def candidates(texts: Texts, found: Mapping[str, Sequence[Finding]]) -> list[tuple[str, Candidate]]:
    """Those that the rules left open, with the signs of their case. Personal details seldom come alone."""
    kinds = {finding.kind for own in found.values() for finding in own if finding.chance == 1}
    words = {field: set(plain_words(text)) for field, text in texts.items()}
    of_the_case = {
        "always": 1,
        "the case is not English": all(map(COMMONEST_WORDS.isdisjoint, words.values())),
        "the case has details": bool(kinds - {"name"}),
        "the case has a name": "name" in kinds,
        "the case has an address": "address" in kinds,
        "the case has he or she": any(map(THIRD_PERSON.search, texts.values())),
    }
    result = []
    for field, text in texts.items():
        covers = merged(found[field])
        ends = {finding.end + gap for finding in covers if finding.chance for gap in range(_BESIDE)}
        name_edges = {
            edge for finding in covers if finding.kind == "name" for edge in (finding.start, finding.end)
        }
        # A name may be partly known, but a code that overlaps a finding is that finding with its neighbours.
        codes = identifiers.candidates(blanked(text, covers))
        for candidate in chain(outside(people.candidates(text), covers), codes):
            own = plain_words(text[candidate.start : candidate.end])
            overlaps = any(edge in name_edges for edge in (candidate.start, candidate.end))
            recurs = {other for other in texts if other != field and words[other].issuperset(own)}
            candidate.signs.update(
                of_the_case,
                **{
                    "in the answer": field == "answer",
                    "only in the answer": field == "answer" and not recurs,
                    "in the title": field == "title" or "title" in recurs,
                    "in problem and fix": bool(recurs) if field == "answer" else "answer" in recurs,
                    "beside a finding": candidate.start in ends,
                    "joins a name": overlaps
                    or candidate.start - 1 in name_edges
                    or candidate.end + 1 in name_edges,
                },
            )
            result.append((field, candidate))
    return result


def _chance(candidate: Candidate) -> float:
    signs = candidate.signs
    chance = 1 / (1 + math.exp(-log_odds(signs, weights(model_of(candidate)))))
    if candidate.kind != "name":
        may_be_needed = (signs["in the answer"] or signs["in problem and fix"]) and not signs["six digits"]
        return min(chance, _UNMASKED) if may_be_needed and not signs["after a label"] else chance
    if signs["after a title"] or (signs["a relation"] and signs["given name"] and not signs["ordinary word"]):
        return 1
    # Alexa and Jenkins are names too. What the fix uses is masked only where the words show a person.
    is_used = signs["in problem and fix"] or (signs["in the answer"] and not signs["last words"])
    may_be_needed = is_used and not any(map(signs.get, _SHOWS_A_PERSON))
    return min(chance, _UNMASKED) if may_be_needed else chance


def model_of(candidate: Candidate) -> str:
    return "names" if candidate.kind == "name" else "codes"


def by_shape(text: str) -> Iterator[Finding]:
    return chain(secrets(text), patterns.emails(text), patterns.numbers(text), patterns.in_links(text))


def repeats(text: str, kinds: Mapping[str, str]) -> Iterator[Finding]:
    for value, kind in kinds.items():
        for match in re.finditer(rf"(?<!\w){re.escape(value)}(?!\w)", text) if value in text else ():
            yield Finding(*match.span(), kind)
