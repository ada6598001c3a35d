"""The report of an import. Every row read is counted under exactly one outcome."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

_PRINTED = 20  # problems; more would scroll the headline away


class RowProblem(NamedTuple):
    line: int
    reason: str
    outcome: str  # "failed", "skipped", or "imported" for a row that went in with a flaw
    cells: dict[str, str]


@dataclass
class ImportReport:
    format: str = ""
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    failed: int = 0
    drafts: int = 0  # of the added
    masked: int = 0
    id: int | None = None  # for undoing; None for a dry run
    problems: list[RowProblem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def read(self) -> int:
        return self.added + self.updated + self.unchanged + self.skipped + self.failed

    def reject(self, line: int, reason: str, outcome: str, cells: dict[str, str]) -> None:
        self.failed += outcome == "failed"
        self.skipped += outcome == "skipped"
        self.problems.append(RowProblem(line, reason, outcome, cells))

    def headline(self) -> str:
        return (
            f"Read {self.read:,} {'row' if self.read == 1 else 'rows'} of {self.format}: {self.added:,} added, "
            f"{self.updated:,} updated, {self.unchanged:,} unchanged, {self.skipped:,} skipped, "
            f"{self.failed:,} failed."
        )

    def to_json(self) -> dict[str, Any]:
        problems = [{"line": p.line, "reason": p.reason, "outcome": p.outcome} for p in self.problems]
        return {"read": self.read, **vars(self), "problems": problems}

    def stored(self) -> dict[str, Any]:
        return vars(self)

    @classmethod
    def from_stored(cls, values: dict[str, Any]) -> "ImportReport":
        return replace(cls(**values), problems=[RowProblem(*problem) for problem in values["problems"]])

    def __str__(self) -> str:
        flaws = [p for p in self.problems if p.outcome != "skipped"]
        flaws += [p for p in self.problems if p.outcome == "skipped"]
        lines = [self.headline(), *(f"Line {p.line} {p.outcome}: {p.reason}" for p in flaws[:_PRINTED])]
        if len(flaws) > _PRINTED:
            lines.append(f"...and {len(flaws) - _PRINTED:,} more. With --json the report lists them all.")
        return "\n".join(lines + self.remarks)
