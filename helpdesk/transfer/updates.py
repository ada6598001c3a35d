"""What a record means for the case that it made before. What an agent decided stands."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from helpdesk.cases import SEARCHED_FIELDS, STANDING_FIELDS, Case, Revision, Status
from helpdesk.fields import Audience
from helpdesk.imported import ImportDetails, Origin, Proposal, digest, digests, set_by_agents
from helpdesk.transfer.readers.records import Record

_NEEDS_NO_REVIEW = ("notes", "created", "valid_until")  # customers read no words in these
_HELD_BY, _AS_OF = "held by", "as of"
_MADE_PRIVATE = "a reply in their answer has been made private"


@dataclass(frozen=True)
class Stored:
    case: Case
    notes: str
    origin: Origin
    details: ImportDetails
    history: list[Revision]


class Update(NamedTuple):
    edit: dict[str, Any]  # the fields that change now
    details: ImportDetails
    digests: dict[str, str]
    overruled: bool = False  # something else would have changed, but for an agent's decision


def given_values(record: Record) -> dict[str, Any]:
    return record.content.values() | {"notes": record.notes}


def new_digests(record: Record) -> dict[str, str]:
    if record.extras:
        return record.extras.origin.digests
    return digests(given_values(record)) | _standing(record)


def new_details(record: Record) -> ImportDetails:
    if record.extras:
        return record.extras.imported
    names = record.names if record.thread else ()
    return ImportDetails(record.thread, record.masks, record.hold or record.suspicion, names, record.doubts)


def may_publish(record: Record, publish: bool) -> bool:
    """A suspicion of personal data keeps a case from customers, and not from agents."""
    return publish and not (
        record.hold or (record.suspicion and record.content.audience is Audience.EVERYONE)
    )


def withdraw(record: Record, stored: Stored) -> Update:
    """It acts once, so an agent may publish the case again."""
    if _is_outdated(record, stored) or not _is_newly_held(record, stored):
        return Update({}, stored.details, stored.origin.digests)
    return Update(
        {"status": Status.DRAFT} if stored.case.is_published else {},
        stored.details._replace(hold=record.hold, proposal=None),
        stored.origin.digests | _standing(record),
    )


def update(record: Record, stored: Stored, publish: bool) -> Update:
    case, old, new = stored.case, stored.details, new_details(record)
    if _is_outdated(record, stored):
        return Update({}, old, stored.origin.digests)
    # A file without the column that said "Internal" does not say that it no longer is.
    stays_held = not record.hold and not set(stored.origin.digests.get(_HELD_BY, "").split("|")) <= {
        "",
        *record.witnesses,
    }
    is_own_export = bool(record.extras) or record.is_from_exported_table
    decided, changed = set_by_agents(stored.history), _changed(record, stored)
    edit = {name: value for name, value in changed.items() if name not in decided}
    rewritten = not decided.isdisjoint(SEARCHED_FIELDS)
    # The team stands behind the text that an agent approved, and not behind whatever its source says next.
    is_vouched_for = case.approved and "approved" in decided
    trusted = may_publish(record, publish) and not (record.extras or stays_held or is_vouched_for)
    closed = {"audience": Audience.AGENTS} if changed.get("audience") is Audience.AGENTS else {}
    edit |= closed  # like a withdrawal it acts at once, and only once
    overruled, proposal = len(edit) < len(changed), None
    hold = new.hold or (old.hold if rewritten or stays_held else "")
    if _lost_a_reply(old, new) and not (trusted and "answer" in edit):
        hold, withdrawn = hold or _MADE_PRIVATE, True
    else:
        withdrawn = _is_newly_held(record, stored) and not (
            is_own_export and bool(decided & {"status", "replaced_by"})
        )
    if case.is_published and withdrawn:
        edit["status"] = Status.DRAFT
    elif case.is_published and not trusted:
        waiting = {name: edit.pop(name) for name in list(edit) if name not in (*_NEEDS_NO_REVIEW, *closed)}
        proposal = Proposal(waiting, new._replace(proposal=None)) if waiting else None
    elif case.status is Status.DRAFT and trusted and not withdrawn:
        if rewritten or "status" in decided:
            overruled = True
        else:
            edit["status"] = Status.PUBLISHED
    if is_own_export and not edit and not proposal:
        return Update({}, old, stored.origin.digests, overruled)
    details = old.renewed(new, edit)._replace(hold=hold, proposal=proposal)
    kept = {name: stored.origin.digests[name] for name in ("hold", _HELD_BY)} if stays_held else {}
    return Update(edit, details, new_digests(record) | kept, overruled)


def _changed(record: Record, stored: Stored) -> dict[str, Any]:
    """The fields that the source has changed since it was last read, and those that still wait for review."""
    current = stored.case.values() | {"notes": stored.notes}
    waiting = stored.details.proposal.fields if stored.details.proposal else {}
    settled = ["answer"] if _repeats_replies_with_a_known_signature(stored.details, record) else []
    if record.unmasked and record.is_from_exported_table:  # an agent has passed that text as it is
        settled += [name for name in SEARCHED_FIELDS if getattr(record.unmasked, name) == current[name]]
    return {
        name: value
        for name, value in given_values(record).items()
        if (name in record.stated if name in STANDING_FIELDS else value or name == "question")
        and value != current[name]
        and name not in settled
        and (digest(value) != stored.origin.digests.get(name, "") or name in waiting)
    }


def _standing(record: Record) -> dict[str, str]:
    """What an origin remembers beside the digests of the fields."""
    return {"hold": digest(record.hold), _HELD_BY: "|".join(record.hold_rests_on), _AS_OF: record.as_of}


def _is_outdated(record: Record, stored: Stored) -> bool:
    """Whether it is from an older export than the base has seen."""
    if record.extras:
        return record.extras.history[-1].at < stored.case.updated
    return "" < record.as_of < stored.origin.digests.get(_AS_OF, "")


def _repeats_replies_with_a_known_signature(old: ImportDetails, record: Record) -> bool:
    """A small export has too few tickets to show what an author repeats."""
    before, now = (
        [message for message in thread if message.chosen] for thread in (old.thread, record.thread)
    )
    return [m.text for m in before] == [m.text for m in now] and any(m.signature for m in before)


def _is_newly_held(record: Record, stored: Stored) -> bool:
    return bool(record.hold) and digest(record.hold) != stored.origin.digests.get("hold", "")


def _lost_a_reply(old: ImportDetails, new: ImportDetails) -> bool:
    """Whether a message in the answer is now a private note."""
    private, public = ({m.text for m in new.thread if m.private == flag} for flag in (True, False))
    return any(message.chosen and message.text in private - public for message in old.thread)
