"""Answers a file of open tickets."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from helpdesk.answers import Answer
from helpdesk.cases import Content, Scope
from helpdesk.context import Context
from helpdesk.errors import InvalidInput
from helpdesk.search import pipeline
from helpdesk.search.methods import Method
from helpdesk.transfer.readers import formats
from helpdesk.transfer.readers.decoding import open_text
from helpdesk.transfer.readers.records import ReadContext, Record, RejectedRow, Row
from helpdesk.transfer.readers.tables import has_header

COLUMNS = ("id", "question", "matched", "label", "summary", "cases", "error")


class Answered(NamedTuple):
    id: str  # the ticket's own, or else its line
    answer: Answer | None
    error: str = ""

    def to_json(self) -> dict[str, object]:
        return {"id": self.id, **(self.answer.to_json() if self.answer else {"error": self.error})}

    def cells(self) -> list[str]:
        """The first group's label and summary, and the numbers of all cases."""
        if not self.answer or not self.answer.groups:
            return [self.id, self.answer.question if self.answer else "", "no", "", "", "", self.error]
        first, numbers = (
            self.answer.groups[0],
            [case.source_id for group in self.answer.groups for case in group.cases],
        )
        summary = "\n\n".join(passage.text for passage in first.summary)
        matched = "doubtful" if self.answer.doubtful else "yes"
        return [self.id, self.answer.question, matched, first.label, summary, " ".join(numbers), ""]


def tickets(path: Path, mapping: dict[str, str]) -> list[Row]:
    """A table or JSON with a title or a question; or a .txt file with one question on each line."""
    reading = ReadContext(mapping, backlog=True)
    if path.suffix.lower() == ".txt" and not has_header(path, reading):
        with open_text(path) as file:
            return [
                Record(line, "", Content(question=text)) for line, text in enumerate(file, 1) if text.strip()
            ]
    return list(formats.read(path, reading))


def answered(context: Context, rows: list[Row], method: Method, scope: Scope) -> Iterator[Answered]:
    for row in rows:
        if isinstance(row, RejectedRow):
            yield Answered(str(row.line), None, row.reason)
            continue
        try:
            answer = pipeline.ask(
                context, f"{row.content.title}\n{row.content.question}", method, scope
            ).answer
        except InvalidInput as error:
            yield Answered(row.source_id or str(row.line), None, str(error))
        else:
            yield Answered(row.source_id or str(row.line), answer)
