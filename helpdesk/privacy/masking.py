"""Masks a case's text, and keeps what agents need to put a mask back."""

import re
from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from helpdesk.cases import CONTENT_FIELDS, SEARCHED_FIELDS, Content
from helpdesk.errors import Conflict
from helpdesk.imported import Doubt, Mask
from helpdesk.pictures import ADDRESS
from helpdesk.privacy import detection
from helpdesk.privacy import names as naming
from helpdesk.privacy.findings import Finding, merged, outside

_LABELS = [name for name, field in CONTENT_FIELDS.items() if field.is_text and not field.searched]
_CONTEXT = 40  # characters kept on each side of a mask, to find its place again
_PLAIN_SIGNS = str.maketrans(
    "\u00a0\u202f\u2010\u2011\u2012\u2013", "  ----"
)  # one for one, so positions hold
_OWN_LINK = re.compile(
    rf"(?<=\]\()(?:{ADDRESS.pattern}|article:[0-9a-f]{{12}})(?=[#)])"
)  # they only look like secrets
_MOST_DOUBTS = 30  # that an agent is shown for one case


class Masked(NamedTuple):
    content: Content
    masks: tuple[Mask, ...]
    doubts: tuple[Doubt, ...]  # the likeliest first


def mask_case(content: Content, names: Sequence[str] = (), team: Collection[str] = ()) -> Masked:
    """names: of people who are known to be in it. team: addresses, @domains and numbers to keep."""
    texts = {field: getattr(content, field) for field in SEARCHED_FIELDS}
    plain = {
        field: _OWN_LINK.sub(lambda link: " " * len(link[0]), text.translate(_PLAIN_SIGNS))
        for field, text in texts.items()
    }
    names = [*names, *naming.of_requester(*plain.values())]
    found = detection.findings(plain, names, team)
    masks: list[Mask] = []
    doubts: dict[tuple[str, str], Doubt] = {}
    for field, text in texts.items():
        sure = merged(finding for finding in found[field] if finding.chance >= detection.MASKED)
        for start, end, kind, chance in outside(found[field], sure):
            doubts.setdefault((field, text[start:end]), Doubt(field, kind, text[start:end], chance))
        texts[field], own = _applied(text, sure, field)
        masks += own
    known = naming.KnownNames(names)

    def is_clean(label: str) -> bool:
        return not any(chain(detection.by_shape(label), known.find(label, by_customer=True)))

    # Nobody reads a label with a gap in it, or follows such a link, so these are left out whole.
    labels = {name: "" for name in _LABELS if (text := getattr(content, name)) and not is_clean(text)}
    likeliest = sorted(doubts.values(), key=lambda doubt: -doubt.chance)[:_MOST_DOUBTS]
    return Masked(
        content.with_changes(**texts, **labels, tags=tuple(filter(is_clean, content.tags))),
        tuple(masks),
        tuple(likeliest),
    )


def mask_text(text: str, names: Sequence[str] = ()) -> str:
    """A lone text, such as a customer's question, masked for good."""
    return mask_case(Content(question=text), names).content.question


def mask_words(content: Content, words: str, kind: str) -> tuple[Content, list[Mask]]:
    """Masks these words wherever they stand."""
    texts, masks = {}, []
    for field in SEARCHED_FIELDS:
        text = getattr(content, field)
        texts[field], own = _applied(text, list(detection.repeats(text, {words: kind})), field)
        masks += own
    return content.with_changes(**texts), masks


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


def _applied(text: str, findings: Sequence[Finding], field: str) -> tuple[str, list[Mask]]:
    parts, places, at, length = [], [], 0, 0
    for start, end, kind, _ in findings:
        parts += [text[at:start], f"[{kind}]"]
        length += start - at + len(kind) + 2
        places.append((length - len(kind) - 2, length))
        at = end
    result = "".join(parts) + text[at:]
    return result, [
        Mask(field, kind, text[start:end], *_around(result, *place))
        for (start, end, kind, _), place in zip(findings, places, strict=True)
    ]


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    return text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
