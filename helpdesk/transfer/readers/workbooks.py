"""Excel workbooks. Each visible sheet that has the needed columns is read, row by row."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from helpdesk.errors import BadFile
from helpdesk.transfer.readers.records import ReadContext, RejectedRow, Row, Rows, in_source
from helpdesk.transfer.readers.tables import Line, read_table
from helpdesk.transfer.spreadsheets import CONTINUED

_MAX_COLUMNS = 2_000  # a formatted empty row can claim 16,000
_NO_RESULT = re.compile(rb"</f>(?:<v ?/>|<v></v>|</c>)")


def read_workbook(path: Path, reading: ReadContext) -> Rows:
    from openpyxl import load_workbook

    reading.format = "an Excel workbook"
    try:
        with warnings.catch_warnings(action="ignore"), ExitStack() as stack:

            def load(results: bool) -> Any:
                file = stack.enter_context(path.open("rb"))
                return stack.enter_context(closing(load_workbook(file, read_only=True, data_only=results)))

            book, formulas = load(results=True), load(results=False) if _lacks_results(path) else None
            sheets = {
                sheet.title: _joined(_lines(sheet, formulas[sheet.title] if formulas else None))
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            }
            yield from _read_sheets(path.name, sheets, reading)
    except BadFile:
        raise
    except (KeyError, ValueError, SyntaxError, TypeError) as error:  # XML errors are SyntaxErrors
        raise BadFile(
            f"{path.name} is not a readable workbook ({error}). Save it again in Excel, or as CSV."
        ) from error


def _read_sheets(book: str, sheets: dict[str, Iterator[Line]], reading: ReadContext) -> Rows:
    reading.sheets = list(sheets)
    chosen = [name for name in sheets if reading.sheet.casefold() in ("", name.casefold())]
    if not chosen:
        raise BadFile(f"There is no sheet {reading.sheet!r}. Sheets found: {', '.join(sheets)}.")
    refusals: dict[str, BadFile] = {}
    headers = {}
    for name in chosen:
        rows, reading.columns, reading.used = read_table(sheets[name], reading), [], {}
        try:
            first = [next(rows)]
        except StopIteration:
            first = []
        except BadFile as refusal:
            first, refusals[name] = [], refusal
        headers[name] = (reading.columns, reading.used, reading.found_header_row)
        for row in chain(first, rows):
            yield row if len(sheets) == 1 else _of_sheet(row, book, name)
    # A preview offers one sheet's columns for mapping: the first that was read, or else the widest.
    shown = max(chosen, key=lambda name: (name not in refusals, name in refusals and len(headers[name][0])))
    reading.columns, reading.used, reading.found_header_row = headers[shown]
    if shown in refusals:
        raise refusals[shown]
    if refusals:
        reading.remark(f"Sheets without the needed columns, not imported: {', '.join(refusals)}.")


def _of_sheet(row: Row, book: str, sheet: str) -> Row:
    """Each sheet counts its own rows, and perhaps its own ids."""
    row = in_source(row, f"{book}: {sheet}")
    return replace(row, reason=f"{sheet}: {row.reason}") if isinstance(row, RejectedRow) else row


def _lacks_results(path: Path) -> bool:
    """Programs write formulas without calculating them. Read as empty, one under "Internal" would publish its row."""
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                with archive.open(name) as file:
                    if any(map(_NO_RESULT.search, iter(partial(file.read, 1 << 24), b""))):
                        return True
    return False


def _lines(sheet: Any, formulas: Any) -> Iterator[tuple[int, list[Any]]]:
    """A formula without a result stands for itself."""
    from openpyxl.utils.escape import unescape

    def plain(cell: Any, formula: Any) -> Any:
        value = formula if cell.value is None and cell.data_type == "n" else cell.value
        return (
            value.isoformat()
            if isinstance(value, date)
            else unescape(value)
            if isinstance(value, str)
            else value
        )

    for one in filter(None, (sheet, formulas)):
        one.reset_dimensions()  # some programs write wrong ones
    written = formulas.iter_rows(values_only=True) if formulas else repeat(())
    for number, (cells, own) in enumerate(zip(sheet.iter_rows(), written, strict=False), 1):
        yield number, list(map(plain, cells[:_MAX_COLUMNS], chain(own, repeat(None))))


def _joined(lines: Iterator[tuple[int, list[Any]]]) -> Iterator[Line]:
    """With the texts whole that an export spread over several columns."""
    owners: dict[int, int] = {}
    for number, cells in lines:
        if number == 1:
            names = {
                at: str(name).removesuffix(CONTINUED)
                for at, name in enumerate(cells)
                if str(name).endswith(CONTINUED)
            }
            owners = {at: cells.index(name) for at, name in names.items() if name in cells}
        for at, owner in owners.items() if number > 1 else ():
            if at < len(cells) and cells[at] is not None:
                cells[owner] = f"{cells[owner] or ''}{cells[at]}"
        yield number, [cell for at, cell in enumerate(cells) if at not in owners]
