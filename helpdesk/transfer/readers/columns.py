"""Maps a table's columns to a case's fields, and one row to a record."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, repeat, zip_longest
from typing import Any

from helpdesk.cases import CONTENT_FIELDS, SEARCHED_FIELDS, STANDING_FIELDS, Content
from helpdesk.errors import BadFile, UnknownColumns
from helpdesk.fields import Kind
from helpdesk.text.cleaning import clean
from helpdesk.text.english import headers as english
from helpdesk.text.words import fold
from helpdesk.transfer.readers import marks, markup, standing
from helpdesk.transfer.readers.marks import Mark
from helpdesk.transfer.readers.records import ReadContext, Record, RejectedRow, Row, withdrawal

FIELDS = ("id", *CONTENT_FIELDS, "notes", "status", "public", "private", "requester")
_LISTED = 40  # column names in a message, and characters of each


@lru_cache(maxsize=4096)
def key(header: str) -> str:
    return re.sub(r"[\W_]", "", fold(header[:200]))


def _keys(field: str) -> list[str]:
    """A field's own name is never another's alias."""
    aliases = list(map(key, english.COLUMN_NAMES.get(field, field).split(",")))
    if field in SEARCHED_FIELDS:
        aliases += [alias + english.PLURAL for alias in aliases]
    return [alias for alias in aliases if alias == key(field) or alias not in map(key, FIELDS)]


_KEYS = {field: _keys(field) for field in FIELDS}
_MARK_FIELDS = {name: field for field in marks.ALLOWED for name in _KEYS[field]}


def matched(headers: Sequence[str], reading: ReadContext) -> dict[str, int]:
    """Each field's column. A field mapped to "" is left out."""
    mapping = {**reading.mapping, "status": ""} if reading.backlog else reading.mapping
    return _matched(tuple(headers), tuple(mapping.items()))


@lru_cache(maxsize=64)  # every object of a JSON file asks again
def _matched(headers: tuple[str, ...], pairs: tuple[tuple[str, str], ...]) -> dict[str, int]:
    keys, mapping = [key(header) for header in headers], dict(pairs)
    chosen = {field: keys.index(key(name)) for field, name in mapping.items() if name and key(name) in keys}
    for field, names in _KEYS.items():
        free = (
            keys.index(name) for name in names if name in keys and keys.index(name) not in chosen.values()
        )
        if field not in mapping and (column := next(free, None)) is not None:
            chosen[field] = column
    return chosen


def marks_of(headers: Sequence[str], cells: Sequence[Any], reading: ReadContext) -> list[Mark]:
    """From every column of status or visibility, since a file may have both Internal and Confidential."""
    mapped = {at: field for field, at in matched(headers, reading).items()}
    found = []
    for at, (header, cell) in enumerate(zip(headers, chain(cells, repeat("")), strict=False)):
        name = key(header.partition("(")[0])
        field = mapped.get(at) or _MARK_FIELDS.get(name)
        if (field or name) == "audience":
            # Empty, it leaves the choice to the import.
            if _mark_text(cell) and reading.mapping.get("public") != "":
                found.append(Mark("public", clean(header), _mark_text(cell)))
        elif (
            field is None
            and isinstance(cell, str | bool)
            and english.says_private(name, key(str(cell)[:_LISTED]))
        ):
            found.append(Mark("public", clean(header), _mark_text(cell)))
        elif (
            field in marks.ALLOWED
            and reading.mapping.get(field) != ""
            and not (reading.backlog and field == "status")
        ):
            found.append(Mark(field, clean(header), _mark_text(cell)))
    return found


def _mark_text(cell: Any) -> str:
    """JSON often has a status as {"name": "Draft"}."""
    return as_text(cell.get("name", cell) if isinstance(cell, dict) else cell)


def is_enough(columns: Mapping[str, int], reading: ReadContext) -> bool:
    return ("answer" in columns or reading.backlog) and ("title" in columns or "question" in columns)


def choose_columns(headers: Sequence[str], reading: ReadContext, unique: bool = True) -> dict[str, int]:
    """The columns to read, or an error that lists those found."""
    columns = matched(headers, reading)
    reading.columns = list(dict.fromkeys(filter(None, map(clean, headers))))
    reading.used = {field: clean(headers[at]) for field, at in columns.items()}
    found = ", ".join(name[:_LISTED] for name in reading.columns[:_LISTED]) or "none"
    for field, name in reading.mapping.items():
        if field not in FIELDS:
            raise BadFile(f"There is no field {field!r} to map. The fields are: {', '.join(FIELDS)}.")
        if name and field not in columns:
            raise BadFile(f"There is no column {name!r}. Columns found: {found}.")
    if (
        not is_enough(columns, reading)
        and {"requester", "subject", "status"} <= set(map(key, headers))
        and "question" not in columns
    ):
        raise BadFile(
            "This looks like Zendesk's CSV export, which has no descriptions or comments. Use its JSON export."
        )
    if not is_enough(columns, reading):
        missing = (
            "the answer" if "answer" not in columns and not reading.backlog else "the title or the question"
        )
        raise UnknownColumns(
            f"No column was recognised as {missing}. Columns found: {found}. Rename the columns, or map them."
        )
    keys = [key(header) for header in headers]
    if twice := [headers[at] for at in columns.values() if unique and keys.count(keys[at]) > 1]:
        raise BadFile(f"Two columns are named {twice[0]!r}. Rename one of them.")
    read = {*reading.used.values(), *(mark.name for mark in marks_of(headers, (), reading))}
    if ignored := [name for name in reading.columns if name not in read]:
        reading.remark(f"Columns not imported: {', '.join(name[:_LISTED] for name in ignored[:_LISTED])}.")
    return columns


def record(line: int, cells: Sequence[Any], headers: Sequence[str], reading: ReadContext) -> Row:
    columns = matched(headers, reading)
    values = {
        field: cells[at]
        for field, at in columns.items()
        if at < len(cells) and field not in (*marks.ALLOWED, *STANDING_FIELDS)
    }
    tags = values.pop("tags", None)
    if nested := [field for field, value in values.items() if isinstance(value, list | dict)]:
        if set(nested) - {"requester"}:
            return RejectedRow(line, f"The {nested[0]} is a list or an object, not text.")
        values = {field: value for field, value in values.items() if field not in nested}
    text = dict.fromkeys(FIELDS, "") | {field: as_text(value) for field, value in values.items()}
    title = " ".join(text["title"].split())
    names = tags if isinstance(tags, list) else re.split(r"[,;|\n]", as_text(tags))
    content = content_from(text | {"title": title}, names)
    read = Record(
        line,
        text["id"],
        content,
        text["created"],
        text["notes"],
        columns=_keys_of(tuple(headers)),
        names=tuple(filter(None, [text["requester"]])),
    )
    read, against = with_marks(read, headers, cells, reading)
    if status := next((mark for mark in against if mark.is_unsolved), None):
        whose = f"The status of {text['id'][:_LISTED]}" if text["id"] else "Its status"
        return withdrawal(read, f"{whose} is {status.value}, so it is not solved.")
    if not any(text.values()):
        return RejectedRow(line, "Its mapped columns are empty.", "skipped")
    if markup.has_image(text["answer"]) and not markup.without_images(content.answer):
        return RejectedRow(line, "The answer is only an image.")
    return read


def with_marks(
    record: Record,
    headers: Sequence[str],
    cells: Sequence[Any],
    reading: ReadContext,
    further: Sequence[Mark] = (),
) -> tuple[Record, list[Mark]]:
    """The record with its approval, audience, expiry and hold; and the marks that hold it back."""
    given = {
        field: Mark(field, headers[at], _mark_text(cells[at]) if at < len(cells) else "")
        for field, at in matched(headers, reading).items()
        if field in STANDING_FIELDS
    }
    record = standing.with_cells(record, given)
    if against := standing.against(record, [*marks_of(headers, cells, reading), *further], reading):
        record = replace(
            record, hold=marks.reason_to_hold(against), held_by=tuple(key(mark.name) for mark in against)
        )
    return record, against


@lru_cache(maxsize=64)
def _keys_of(headers: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(key, headers))


def with_cells(row: Row, headers: Sequence[str], cells: Sequence[Any]) -> Row:
    """A row that fails goes back to the user as it came."""
    return replace(row, cells=list(zip_longest(headers, map(as_text, cells), fillvalue="")))


def content_from(texts: Mapping[str, str], tags: Iterable[Any]) -> Content:
    """Without its dates, which only the whole column can settle."""
    values: dict[str, Any] = {"tags": tuple(map(as_text, tags))}
    for name, field in CONTENT_FIELDS.items():
        if name in texts and field.is_text:
            text = markup.from_cell(texts[name]) if field.kind is Kind.MARKDOWN else texts[name]
            values[name] = text
    return Content(**values)


def as_text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # spreadsheets hold the id 17 as 17.0
    return "" if value is None else clean(str(value))
