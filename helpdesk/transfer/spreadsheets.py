"""Writes tables in which no cell becomes a formula."""

import csv
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, chain, count
from pathlib import Path
from typing import TextIO

Cells = Sequence[str]

_FORMULA = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")
_EXCEL_CELL = 32_767  # UTF-16 units, of which a character takes up to two
CONTINUED = " (continued)"  # ends the name of a column in which a long text carries on


def write_csv(file: TextIO, headers: Cells, rows: Iterable[Cells]) -> None:
    # Quoting every cell also keeps a program that splits at semicolons from starting a new one.
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(map(_as_text, headers))
    writer.writerows(map(_as_text, row) for row in rows)


def write_csv_file(path: Path, headers: Cells, rows: Iterable[Cells]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to see UTF-8
        write_csv(file, headers, rows)


def write_workbook(path: Path, headers: Cells, rows: Callable[[], Iterable[Cells]]) -> None:
    """The rows are read twice, since the header has to name every column in which a text carries on."""
    from xlsxwriter import Workbook

    further = [0] * len(headers)
    for row in rows():
        further = [max(most, len(_parts(text)) - 1) for most, text in zip(further, row, strict=True)]
    starts = list(accumulate(further, initial=len(headers)))
    with Workbook(path, {"constant_memory": True}) as book:
        sheet = book.add_worksheet("Cases")
        extra = (name + CONTINUED for name, most in zip(headers, further, strict=True) for _ in range(most))
        sheet.write_row(0, 0, [*headers, *extra])
        for number, row in enumerate(rows(), 1):
            for column, text in enumerate(row):
                for place, part in zip(chain([column], count(starts[column])), _parts(text), strict=False):
                    sheet.write_string(number, place, part)


def _parts(text: str) -> list[str]:
    size = _EXCEL_CELL // 2
    if len(text) <= size or len(text.encode("utf-16-le")) <= 2 * _EXCEL_CELL:
        return [text]
    return [text[at : at + size] for at in range(0, len(text), size)]


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file, readable by its owner only, that takes the path's place once it is whole."""
    scratch = path.with_name(
        f".{path.name}.{secrets.token_hex(4)}.partial"
    )  # two may write to one name at once
    try:
        scratch.touch(0o600)
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA) else cell
