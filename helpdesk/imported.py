"""What is known about an imported case beside its content. It is for agents only."""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from helpdesk.cases import CONTENT_FIELDS, Revision, Status

DESK = "desk"  # the source of the cases that agents write
LONGEST_SOURCE = 200  # characters of its name
# The actions of the revisions whose values came from a source, and not from an agent.
IMPORTED, UPDATED, WITHDRAWN = "imported", "updated by an import", "withdrawn by an import"
PROPOSED, ACCEPTED, REVERTED = "given new text to review", "updated after review", "reverted with its import"
_FROM_A_SOURCE = (IMPORTED, UPDATED, WITHDRAWN, PROPOSED, ACCEPTED, REVERTED)


class Message(NamedTuple):
    author: str
    text: str
    from_customer: bool
    private: bool = False
    has_image: bool = False
    chosen: bool = False  # as part of the answer
    signature: str = ""  # the first line of an ending that its author repeats across tickets


class Mask(NamedTuple):
    field: str
    kind: str
    text: str  # what was masked
    before: str  # the masked text on both sides, by which its placeholder is found again
    after: str

    @property
    def placeholder(self) -> str:
        return f"[{self.kind}]"


class Doubt(NamedTuple):
    """Words that may be personal. They are left in the text, for an agent to judge."""

    field: str
    kind: str
    text: str
    chance: float


class Proposal(NamedTuple):
    """New text for a published case, which waits for review."""

    fields: dict[str, Any]
    details: "ImportDetails"


class ImportDetails(NamedTuple):
    thread: tuple[Message, ...] = ()
    masks: tuple[Mask, ...] = ()
    hold: str = ""  # why an agent has to look before it is published
    names: tuple[str, ...] = ()  # the requester's
    doubts: tuple[Doubt, ...] = ()
    proposal: Proposal | None = None

    def renewed(self, new: "ImportDetails", fields: Collection[str]) -> "ImportDetails":
        """The details once these fields have their new text. The other fields keep their masks and replies."""
        thread = new.thread
        if "answer" not in fields:
            chosen = {message.text: message for message in self.thread if message.chosen}
            thread = (
                tuple(
                    m._replace(chosen=False) if m.private or m.text not in chosen else chosen[m.text]
                    for m in thread
                )
                or self.thread
            )
        doubts = [
            *(d for d in self.doubts if d.field not in fields),
            *(d for d in new.doubts if d.field in fields),
        ]
        return new._replace(
            thread=thread,
            masks=(
                *(m for m in self.masks if m.field not in fields),
                *(m for m in new.masks if m.field in fields),
            ),
            doubts=tuple(sorted(doubts, key=lambda doubt: -doubt.chance)),
        )

    def to_json(self) -> dict[str, Any]:
        proposal = self.proposal and {
            "fields": self.proposal.fields,
            "details": self.proposal.details.to_json(),
        }
        return self._asdict() | {"proposal": proposal}

    @classmethod
    def from_json(cls, given: Mapping[str, Any]) -> "ImportDetails":
        proposal = None
        if waiting := given.get("proposal"):
            fields = {
                name: CONTENT_FIELDS[name].from_json(value) for name, value in waiting["fields"].items()
            }
            proposal = Proposal(fields, cls.from_json(waiting["details"]))
        return cls(
            tuple(Message(*message) for message in given["thread"]),
            tuple(Mask(*mask) for mask in given["masks"]),
            str(given["hold"]),
            tuple(map(str, given["names"])),
            tuple(Doubt(*doubt) for doubt in given.get("doubts", ())),
            proposal,
        )


class Origin(NamedTuple):
    """A case's identity. It outlives the case, so that no import brings an erased one back."""

    source: str
    key: str  # the id in that source or, for a row without one, a digest of its problem
    digests: dict[
        str, str
    ]  # of each field as the source last gave it; and since when, and why, the source holds it back
    case_id: int | None = None  # None once the case is erased
    id: int = 0


class ExportExtras(NamedTuple):
    """What an export carries beside a case's content."""

    status: Status
    imported: ImportDetails
    confirmations: Sequence[tuple[str, str, datetime]]  # question, author, time
    history: Sequence[Revision]
    number: int | None  # the case's id in the base that it left
    origin: Origin
    owner: str = ""
    pins: Sequence[tuple[str, str, datetime]] = ()  # like the confirmations
    # Both are numbers in the base that it left.
    replaced_by: int | None = None
    covered_by: int | None = None


def digest(value: object) -> str:
    return hashlib.blake2b(str(value).encode(), digest_size=6).hexdigest() if value else ""


def digests(values: Mapping[str, object]) -> dict[str, str]:
    return {name: digest(value) for name, value in values.items()}


def set_by_agents(history: Iterable[Revision]) -> set[str]:
    """The fields that an agent set last. Moving to another base repeats every field, and does not count."""
    last = {
        name: revision.action
        for revision in history
        for name in revision.fields
        if revision.action != IMPORTED or revision.version == 1
    }
    return {name for name, action in last.items() if action not in _FROM_A_SOURCE}


def last_given(history: Iterable[Revision]) -> dict[str, Any]:
    """Each field as the case began, or as its source last changed it."""
    given = (
        revision for revision in history if revision.version == 1 or revision.action in (UPDATED, ACCEPTED)
    )
    return {name: value for revision in given for name, value in revision.fields.items()}
