"""What every reader yields: a record to import, or a row that is rejected and why."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from helpdesk.cases import Content, ExportExtras, Mask, Message
from helpdesk.errors import HelpdeskError


@dataclass(frozen=True)
class Record:
    line: int  # or the position in the file, where it has no lines
    source_id: str
    content: Content
    created: str = ""  # as written, since only the whole column can settle 01/02/2024
    notes: str = ""
    hold: str = ""  # why it stays a draft even when the import publishes
    names: tuple[str, ...] = ()  # the requester's
    team: tuple[str, ...] = ()  # the team's own addresses
    thread: tuple[Message, ...] = ()
    masks: tuple[Mask, ...] = ()
    extras: ExportExtras | None = None  # from Helpdesk's own export
    merged: tuple["Record", ...] = ()  # likewise
    other_dates: Mapping[str, str] = field(default_factory=dict)  # by field, as written

    @property
    def written_dates(self) -> dict[str, str]:
        return {**self.other_dates, "created": self.created}


@dataclass(frozen=True)
class RejectedRow:
    line: int
    reason: str
    outcome: Literal["failed", "skipped"] = "failed"  # skipped rows are sound, but no solved case
    cells: dict[str, str] = field(default_factory=dict)
    # The id and title of an earlier import that must not stay published.
    withdraws: tuple[str, str] | None = None


Row = Record | RejectedRow
Rows = Iterator[Row]


@dataclass
class ReadContext:
    """The user's choices for one file, and what the readers have to say about it."""

    mapping: Mapping[str, str] = field(default_factory=dict)  # field -> column
    day_first: bool | None = None
    site: str = ""  # the host of a Stack Exchange dump
    accept: Collection[str] = ()  # further values of status or visibility that mean solved and public
    backlog: bool = False  # open tickets to be answered: they need no answer, and any status will do
    format: str = ""
    columns: list[str] = field(default_factory=list)
    used: dict[str, str] = field(default_factory=dict)  # field -> column
    remarks: list[str] = field(default_factory=list)

    def remark(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)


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
