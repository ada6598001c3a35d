"""What a source's status and visibility fields allow. Only values known to mean solved and public are published."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from helpdesk.text.english import headers as english
from helpdesk.text.words import fold

ALLOWED = {"status": english.SOLVED, "public": english.PUBLIC, "private": english.NOT_PRIVATE}
UNKNOWN = "which is not known to mean solved and public"
_SHOWN = 40  # characters of a name or a value, in a reason


class Mark(NamedTuple):
    field: str  # one of `ALLOWED`
    name: str  # of the column or key, as it is written
    value: str

    @property
    def key(self) -> str:
        """Signs that negate or doubt stay, and so does a value of signs alone, such as a tick."""
        return re.sub(r"[^\w!?]|_", "", fold(self.value)) or self.value.rstrip("\ufe0f")

    @property
    def shown(self) -> str:
        return self.value[:_SHOWN] or english.EMPTY

    @property
    def is_unsolved(self) -> bool:
        return self.field == "status" and bool(english.UNSOLVED.fullmatch(self.key))


def against(marks: Iterable[Mark], accepted: Collection[str]) -> list[Mark]:
    """Those that speak against publishing. `accepted` are the values that the user vouches for."""
    vouched = {value.strip().casefold() for value in accepted}
    return [
        mark for mark in marks if mark.key not in ALLOWED[mark.field] and mark.shown.casefold() not in vouched
    ]


def reason_to_hold(marks: list[Mark]) -> str:
    named = " and ".join(f"their {mark.name[:_SHOWN]} is “{mark.shown}”" for mark in marks)
    return named and f"{named}, {UNKNOWN}"
