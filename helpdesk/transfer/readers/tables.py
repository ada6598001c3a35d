"""CSV and its relatives, as people save them."""

import csv
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

from helpdesk.errors import BadFile
from helpdesk.transfer.readers import columns, jira
from helpdesk.transfer.readers.decoding import open_text
from helpdesk.transfer.readers.records import ReadContext, RejectedRow, Row, Rows, read_or_reject

Line = tuple[int, Sequence[Any] | RejectedRow]  # a row's number, as a spreadsheet shows it, and its cells

_SEPARATORS = ",;\t|"
_GUARDED = ("'=", "'+", "'-", "'@")  # as exports write text that a spreadsheet would take for a formula
_ABOVE_HEADER = 50  # rows
_MAX_CELL = 20_000_000
_TOP_CHARACTERS = 200_000  # in which each separator is tried; enough for a title and a wide header


def read_csv(path: Path, reading: ReadContext) -> Rows:
    reading.format = "CSV"
    _, separator = _best_separator(path, reading)
    with open_text(path) as file:
        yield from read_table(_lines(file, separator), reading)


def has_header(path: Path, reading: ReadContext) -> bool:
    return _best_separator(path, reading)[0][0]


def is_table(path: Path, reading: ReadContext) -> bool:
    """Of a .txt file: whether it has a known header, or tabs in the same number on its first lines, as Excel writes it."""
    with open_text(path) as file:
        rows = [
            row
            for row in csv.reader(file.read(_TOP_CHARACTERS).splitlines()[:_ABOVE_HEADER], delimiter="\t")
            if any(row)
        ]
    is_tabbed = len(rows) > 1 and len(rows[0]) > 1 and all(rows[0]) and len(rows[1]) == len(rows[0])
    return is_tabbed or has_header(path, reading)


def _best_separator(path: Path, reading: ReadContext) -> tuple[tuple[bool, int, int], str]:
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL))
    with open_text(path) as file:
        top = file.read(_TOP_CHARACTERS).splitlines()
    return max(
        ((_best_fit(csv.reader(top, delimiter=one), reading), one) for one in _SEPARATORS),
        key=lambda fit: fit[0],
    )


def read_table(lines: Iterable[Line], reading: ReadContext) -> Rows:
    """Finds the header below any title, and reads the rows under it."""
    filled = (line for line in lines if isinstance(line[1], RejectedRow) or any(map(_is_filled, line[1])))
    top = list(islice(filled, _ABOVE_HEADER))
    if not top:
        raise BadFile("The file is empty.")
    texts = [[] if isinstance(cells, RejectedRow) else list(map(columns.as_text, cells)) for _, cells in top]
    at = _header_position([number for number, _ in top], texts, reading)
    headers, reading.found_header_row = texts[at], top[at][0]
    read_row: Callable[[int, Sequence[Any]], Row]
    if jira.is_header(headers) and not reading.mapping and not reading.backlog:
        reading.format, read_row = "Jira issues", partial(jira.issue, headers=headers)
    else:
        columns.choose_columns(headers, reading)
        read_row = partial(columns.record, headers=headers, reading=reading)
    for line, cells in chain(top[at + 1 :], filled):
        if isinstance(cells, RejectedRow):
            yield cells
            continue
        if reading.format == "CSV" and any(map(_is_filled, cells[len(headers) :])):
            row: Row = RejectedRow(
                line, f"It has {len(cells)} cells under {len(headers)} headers. Is a quote missing?"
            )
        elif list(cells) == top[at][1]:
            row = RejectedRow(line, "It repeats the header.", "skipped")
        else:
            row = read_or_reject(read_row, line, cells)
        yield columns.with_cells(row, headers, cells)


def _header_position(numbers: list[int], rows: list[list[str]], reading: ReadContext) -> int:
    if reading.header_row is None:
        # Values may read like column names too, but a header never stands below a row with every cell filled.
        fits = [_fit(row, reading) for row in rows]
        widest = max(sum(map(bool, row)) for row in rows)
        first_full = next(at for at, row in enumerate(rows) if sum(map(bool, row)) == widest)
        return max(range(first_full + 1), key=lambda at: fits[at])
    if reading.header_row not in numbers:
        raise BadFile(f"Row {reading.header_row} is empty or too far down to be the header. Choose another.")
    return numbers.index(reading.header_row)


def _lines(file: Iterable[str], separator: str) -> Iterator[Line]:
    latest = ""

    def remembered() -> Iterator[str]:
        nonlocal latest
        for latest in file:  # noqa: UP028
            yield latest

    reader = csv.reader(remembered(), delimiter=separator, strict=True, skipinitialspace=True)
    for number in count(1):
        first = reader.line_num + 1
        try:
            yield number, [cell[1:] if cell.startswith(_GUARDED) else cell for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            if reader.line_num > first or "end of data" in str(error):  # where the next row starts is unknown
                raise BadFile(
                    f"The quotes of the row at line {first} do not pair up. Mend that row, or save the file again as CSV."
                ) from error
            # Many programs write tab-separated files without any quoting.
            cells = latest.rstrip("\r\n").split(separator)
            rejected = RejectedRow(number, f"It is not valid CSV: {error}.", cells=[("text", latest.strip())])
            yield number, cells if separator == "\t" else rejected


def _is_filled(cell: Any) -> bool:
    return bool(cell.strip()) if isinstance(cell, str) else cell is not None


def _best_fit(rows: Iterable[list[str]], reading: ReadContext) -> tuple[bool, int, int]:
    """How well a separator splits the file: by the known columns, and then by the rows of one width."""
    filled = list(islice((row for row in rows if any(row)), _ABOVE_HEADER))
    is_enough, known, _ = max((_fit(row, reading) for row in filled), default=(False, 0, 0))
    return is_enough, known, max(Counter(len(row) for row in filled if len(row) > 1).values(), default=0)


def _fit(cells: Sequence[str], reading: ReadContext) -> tuple[bool, int, int]:
    """How much a row looks like the header."""
    found = columns.matched(cells, reading)
    return (
        columns.is_enough(found, reading) or jira.is_header(cells),
        len(found),
        min(2, sum(map(bool, cells))),
    )
