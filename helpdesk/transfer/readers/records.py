"""What every reader yields: a record to import, or a row that is rejected and why."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from helpdesk.cases import CONTENT_FIELDS, STANDING_FIELDS, Content
from helpdesk.errors import HelpdeskError
from helpdesk.fields import Audience
from helpdesk.imported import Doubt, ExportExtras, Mask, Message, Origin

Cells = Sequence[tuple[str, str]]  # a row as its file has it: each column's name and text


class Source(NamedTuple):
    name: str = ""
    is_system: bool = False  # a ticket system, whose ids are its own; otherwise it is named after a file


NO_SOURCE = Source()
EXPORTED_COLUMNS = (
    "id",
    *(name for name in CONTENT_FIELDS if name not in STANDING_FIELDS),
    "status",
    "notes",
    *STANDING_FIELDS,
)
_EXPORTED_KEYS = tuple(name.replace("_", "") for name in EXPORTED_COLUMNS)


@dataclass(frozen=True)
class Record:
    line: int  # or the position in the file, where it has no lines
    source_id: str
    content: Content
    created: str = ""  # as written, since only the whole column can settle 01/02/2024
    notes: str = ""
    source: Source = NO_SOURCE
    # Why it stays a draft even when the import publishes: what its source says, and what we only suspect.
    hold: str = ""
    suspicion: str = ""
    # The columns, or the ticket system, that the hold rests on. Only a record that has them all can lift it.
    held_by: tuple[str, ...] = ()
    columns: Collection[str] = ()
    as_of: str = ""  # when its source last changed it, in ISO form
    names: tuple[str, ...] = ()  # the requester's
    agents: tuple[str, ...] = ()  # the names of those who replied
    staff: tuple[str, ...] = ()  # the authors in the thread who are known to be of the team
    team: tuple[str, ...] = ()  # the team's own addresses
    thread: tuple[Message, ...] = ()  # from which `threads.as_cases` makes the question and the answer
    cells: Cells = ()
    other_dates: Mapping[str, str] = field(default_factory=dict)  # by field, as written
    stated: Collection[
        str
    ] = ()  # the standing fields that its source speaks of; it leaves the others as they are
    # By key; those that its text does not show stay private.
    images: Mapping[str, bytes] = field(default_factory=dict)
    # From Helpdesk's own export.
    extras: ExportExtras | None = None
    merged: tuple["Record", ...] = ()
    # From checking and masking.
    key: str = ""  # see `Origin`
    unmasked: Content | None = None  # where masking changed it
    masks: tuple[Mask, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    @property
    def is_from_exported_table(self) -> bool:
        """Those of the first version end before the standing fields."""
        return self.columns in (_EXPORTED_KEYS, _EXPORTED_KEYS[: -len(STANDING_FIELDS)])

    @property
    def witnesses(self) -> Collection[str]:
        """What it can vouch for. An exported table only repeats what the base once held."""
        if self.source.is_system:
            return ("(ticket system)",)
        return ("(exported table)",) if self.is_from_exported_table else self.columns

    @property
    def hold_rests_on(self) -> Collection[str]:
        as_a_whole = self.hold and (self.source.is_system or self.is_from_exported_table)
        return self.witnesses if as_a_whole else self.held_by

    @property
    def written_dates(self) -> dict[str, str]:
        return {**self.other_dates, "created": self.created}


@dataclass(frozen=True)
class RejectedRow:
    line: int
    reason: str
    outcome: Literal["failed", "skipped"] = "failed"  # skipped rows are sound, but no solved case
    cells: Cells = ()
    withdraws: Record | None = None  # whose case, if there is one, must not stay published


Row = Record | RejectedRow
Rows = Iterator[Row]


@dataclass
class ReadContext:
    """The user's choices for one file, and what the readers have to say about it."""

    mapping: Mapping[str, str] = field(default_factory=dict)  # field -> column
    day_first: bool | None = None
    site: str = ""  # the host of a Stack Exchange dump
    accept: Collection[str] = ()  # further values of status or visibility that mean solved and public
    sheet: str = ""  # of a workbook; by default, all that have the needed columns
    header_row: int | None = None
    audience: Audience = Audience.EVERYONE  # for agents, it overrules what the rows say
    backlog: bool = False  # open tickets to be answered: they need no answer, and any status will do
    format: str = ""
    sheets: list[str] = field(default_factory=list)
    found_header_row: int | None = None
    columns: list[str] = field(default_factory=list)
    used: dict[str, str] = field(default_factory=dict)  # field -> column
    remarks: list[str] = field(default_factory=list)
    left_out: dict[tuple[str, str], list[str]] = field(default_factory=dict)  # by kind and reason
    # From Helpdesk's own export: the cases that were deleted or erased, and the highest id that it gave out.
    removed: list[Origin] = field(default_factory=list)
    last_number: int = 0

    def remark(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)

    def leave_out(self, kind: str, which: str, reason: str) -> None:
        self.left_out.setdefault((kind, reason), []).append(which)


def withdrawal(record: Record, reason: str) -> RejectedRow:
    """A row that makes no case, and takes back the one that it made before."""
    held = replace(record, hold="their source no longer has them as solved and public", cells=())
    return RejectedRow(record.line, reason, "skipped", withdraws=held)


def in_source(row: Row, name: str) -> Row:
    """The row in a source of this name, unless it has one."""
    if isinstance(row, RejectedRow):
        withdrawn = row.withdraws
        return (
            replace(row, withdraws=replace(withdrawn, source=Source(name)))
            if withdrawn and not withdrawn.source.name
            else row
        )
    if row.source.name:
        return row
    return replace(
        row, source=Source(name), merged=tuple(replace(one, source=Source(name)) for one in row.merged)
    )


def read_or_reject(read: Callable[..., Row], line: int, *arguments: Any) -> Row:
    """One record of an unexpected shape fails alone, and spares each reader a check on every field."""
    try:
        return read(line, *arguments)
    except HelpdeskError as error:
        return RejectedRow(line, str(error))
    except RecursionError:
        return RejectedRow(line, "It is nested too deeply.")
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        return RejectedRow(
            line, f"It does not have the expected shape ({type(error).__name__}: {str(error)[:100]})."
        )
