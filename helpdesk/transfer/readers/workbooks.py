"""Excel workbooks. Each visible sheet that has the needed columns is read, row by row."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from itertools import chain
from pathlib import Path
from typing import Any

from helpdesk.errors import BadFile
from helpdesk.transfer.readers.records import ReadContext, Rows
from helpdesk.transfer.readers.tables import Line, read_table

_MAX_COLUMNS = 2_000  # a formatted empty row can claim 16,000


def read_workbook(path: Path, reading: ReadContext) -> Rows:
    from openpyxl import load_workbook

    reading.format = "an Excel workbook"
    refusals: dict[str, BadFile] = {}
    try:
        with (
            path.open("rb") as file,
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(file, read_only=True, data_only=True)) as book,
        ):
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in sheets:
                rows = read_table(_lines(sheet), reading)
                try:
                    first = [next(rows)]
                except StopIteration:
                    continue
                except BadFile as refusal:
                    refusals[sheet.title] = refusal
                    continue
                yield from chain(first, rows)
    except (KeyError, ValueError, SyntaxError, TypeError) as error:  # XML errors are SyntaxErrors
        raise BadFile(f"{path.name} is not a readable workbook: {error}.") from error
    if refusals and len(refusals) == len(sheets):
        raise max(refusals.values(), key=lambda refusal: len(str(refusal)))
    if refusals:
        reading.remark(f"Sheets without the needed columns, not imported: {', '.join(refusals)}.")


def _lines(sheet: Any) -> Iterator[Line]:
    from openpyxl.utils.escape import unescape

    def plain(cell: Any) -> Any:
        return (
            cell.isoformat() if isinstance(cell, date) else unescape(cell) if isinstance(cell, str) else cell
        )

    sheet.reset_dimensions()  # some programs write wrong ones
    for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        yield number, [plain(cell) for cell in cells[:_MAX_COLUMNS]]
