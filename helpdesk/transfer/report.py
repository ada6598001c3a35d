"""The report of an import. Every row read is counted under exactly one outcome."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from helpdesk.transfer.readers import marks
from helpdesk.transfer.readers.records import Cells

_PRINTED = 20  # problems; more would scroll the headline away
_NAMED = 10  # of the things that were left out for one reason
_MOST_REASONS = 12  # for holding back; a column of free text would give one for each row


class RowProblem(NamedTuple):
    line: int
    reason: str
    outcome: str  # "failed", "skipped", or "imported" for a row that went in with a flaw
    cells: Cells  # only of a failed row, which the user will mend


@dataclass
class ImportReport:
    format: str = ""
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    failed: int = 0
    drafts: int = 0  # of the added
    # The drafts by why they were held back, commonest first.
    holds: dict[str, int] = field(default_factory=dict)
    waiting: int = 0  # of the updated: published cases whose new text waits for review
    withdrawn: int = 0
    overruled: int = 0  # cases in which an agent's decision was kept
    masked: int = 0
    pictures: int = 0  # that the rows came with
    sources: list[str] = field(default_factory=list)
    id: int | None = None  # for undoing; None for a dry run
    problems: list[RowProblem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def read(self) -> int:
        return self.added + self.updated + self.unchanged + self.skipped + self.failed

    @property
    def has_unknown_marks(self) -> bool:
        return any(reason.endswith(marks.UNKNOWN) for reason in self.holds)

    def reject(self, line: int, reason: str, outcome: str, cells: Cells = ()) -> None:
        self.failed += outcome == "failed"
        self.skipped += outcome == "skipped"
        self.problems.append(RowProblem(line, reason, outcome, cells if outcome == "failed" else ()))

    def headline(self) -> str:
        return (
            f"Read {self.read:,} {'row' if self.read == 1 else 'rows'} of {self.format}: {self.added:,} added, "
            f"{self.updated:,} updated, {self.unchanged:,} unchanged, {self.skipped:,} skipped, "
            f"{self.failed:,} failed."
        )

    def problems_as_table(self) -> tuple[list[str], list[list[str]]]:
        """The headers and the rows. A failed row has its own columns, so that it can be mended and imported."""
        rows = [dict(_numbered(problem.cells)) for problem in self.problems]
        columns = list(dict.fromkeys(column for row in rows for column in row))
        return ["line", "outcome", "reason", *(name for name, _ in columns)], [
            [str(p.line), p.outcome, p.reason, *(row.get(column, "") for column in columns)]
            for p, row in zip(self.problems, rows, strict=True)
        ]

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
        lines = [self.headline(), *(f"Row {p.line} {p.outcome}: {p.reason}" for p in flaws[:_PRINTED])]
        if len(flaws) > _PRINTED:
            lines.append(f"...and {len(flaws) - _PRINTED:,} more. With --json the report lists them all.")
        source = [f"Source: {', '.join(self.sources[:_PRINTED])}."] if self.sources else []
        return "\n".join(lines + self.remarks + source)


def _numbered(cells: Cells) -> Iterator[tuple[tuple[str, int], str]]:
    """Jira has many columns of one name."""
    seen: Counter[str] = Counter()
    for name, text in cells:
        seen[name] += 1
        yield (name, seen[name]), text


def remarks_on_left_out(left_out: Mapping[tuple[str, str], list[str]]) -> list[str]:
    return [
        f"{kind} left out: {len(own):,}. {reason} ({'; '.join(own[:_NAMED])}{'; …' * (len(own) > _NAMED)})"
        for (kind, reason), own in left_out.items()
    ]


def remarks_on(report: ImportReport) -> list[str]:
    """They name no option, since the desk shows them too."""
    holds = list(report.holds.items())
    remarks = [
        f"Kept as drafts until an agent has looked: {count:,}, because {reason}."
        if reason
        else f"Added as drafts, which customers cannot see: {count:,}."
        for reason, count in holds[:_MOST_REASONS]
    ]
    counted = {
        "Kept as drafts for further reasons: {:,}.": sum(count for _, count in holds[_MOST_REASONS:]),
        "Published cases whose new text waits for review, while the old stays live: {:,}.": report.waiting,
        "Made drafts again, since their source no longer has them as solved and public: {:,}.": report.withdrawn,
        "Cases in which an agent's edit or decision was kept: {:,}.": report.overruled,
        "Pictures kept: {:,}. Customers see only those that a published case's text shows.": report.pictures,
        "Personal details and secrets masked: {:,}. Agents can see and restore each.": report.masked,
    }
    return remarks + [text.format(count) for text, count in counted.items() if count]
