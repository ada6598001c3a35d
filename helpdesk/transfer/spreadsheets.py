"""Writes tables in which no cell becomes a formula."""

import csv
import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

Cells = Sequence[str]

_FORMULA = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")
_EXCEL_CELL, _CUT = 32_767, " [cut short]"


def write_csv(file: TextIO, headers: Cells, rows: Iterable[Cells]) -> None:
    # Quoting every cell also keeps a program that splits at semicolons from starting a new one.
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(map(_as_text, headers))
    writer.writerows(map(_as_text, row) for row in rows)


def write_csv_file(path: Path, headers: Cells, rows: Iterable[Cells]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to see UTF-8
        write_csv(file, headers, rows)


def write_workbook(path: Path, headers: Cells, rows: Iterable[Cells]) -> None:
    from xlsxwriter import Workbook

    cut = 0
    with Workbook(path, {"constant_memory": True}) as book:
        sheet = book.add_worksheet("Cases")
        sheet.write_row(0, 0, headers)
        for number, row in enumerate(rows, 1):
            for column, text in enumerate(row):
                sheet.write_string(
                    number,
                    column,
                    text if len(text) <= _EXCEL_CELL else text[: _EXCEL_CELL - len(_CUT)] + _CUT,
                )
                cut += len(text) > _EXCEL_CELL
    if cut:
        logging.getLogger("helpdesk").warning(
            "Texts cut short to fit Excel's cells: %d. They are whole in .csv and .jsonl.", cut
        )


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file, readable by its owner only, that takes the path's place once it is whole."""
    scratch = path.with_name(f".{path.name}.partial")
    try:
        scratch.unlink(missing_ok=True)
        scratch.touch(0o600)
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA) else cell
