"""What every reader yields: a record to import, or a row that is left out and why."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from helpdesk.cases import Content


@dataclass(frozen=True)
class Record:
    line: int  # or the position in the file, where it has no lines
    source_id: str
    content: Content
    created: str = ""  # as written, since only the whole column can settle 01/02/2024
    notes: str = ""
    hold: str = ""  # why it stays a draft even when the import publishes


@dataclass(frozen=True)
class LeftOut:
    line: int
    reason: str
    outcome: Literal["failed", "skipped"] = "failed"  # skipped rows are sound, but no solved case
    cells: dict[str, str] = field(default_factory=dict)


Row = Record | LeftOut
Rows = Iterator[Row]


@dataclass
class Reading:
    """The user's choices for one file, and what the readers have to say about it."""

    mapping: Mapping[str, str] = field(default_factory=dict)  # field -> column
    day_first: bool | None = None
    format: str = ""
    columns: list[str] = field(default_factory=list)
    used: dict[str, str] = field(default_factory=dict)  # field -> column
    remarks: list[str] = field(default_factory=list)

    def remark(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)
