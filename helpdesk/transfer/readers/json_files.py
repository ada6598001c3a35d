"""JSON Lines and JSON. Both stream, and each object goes to the reader that knows its shape."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TextIO

import ijson

from helpdesk.errors import BadFile
from helpdesk.text.english.headers import LIST_KEYS, SINGLE_KEYS
from helpdesk.transfer.readers import columns, freshdesk, github, own_export, zendesk
from helpdesk.transfer.readers.decoding import open_text
from helpdesk.transfer.readers.records import ReadContext, RejectedRow, Row, Rows, read_or_reject
from helpdesk.transfer.readers.tickets import Item

MAX_DEPTH = 64
MAX_LINE = 50_000_000  # characters
_SHAPES: list[tuple[str, Callable[[Item], bool], Callable[[int, Item, ReadContext], Row]]] = [
    ("Zendesk articles", zendesk.is_article, zendesk.article),
    ("Freshdesk articles", freshdesk.is_article, freshdesk.article),
    ("Freshdesk tickets", freshdesk.is_ticket, freshdesk.ticket),
    ("Zendesk tickets", zendesk.is_ticket, zendesk.ticket),
    ("GitHub issues", github.is_issue, github.issue),
]
_TOP_CHARACTERS, _TOP_LINES = 1_000_000, 3  # that show whether each line is a record, even below a title
_MOST_KEYS = 200  # gathered for the column mapping
_TRIED_RECORDS = 1_000


def read_json(path: Path, reading: ReadContext) -> Rows:
    reading.format = "JSON"
    names: dict[str, None] = {}
    flat = usable = 0
    with open_text(path) as file:
        for line, item in _lines(file) if _has_one_a_line(file) else _document(file, path.name):
            if not isinstance(item, dict):
                yield item if isinstance(item, RejectedRow) else RejectedRow(line, "It is not a JSON object.")
                continue
            item = _unwrapped(item)
            if len(names) < _MOST_KEYS and not item.keys() <= names.keys():
                names |= dict.fromkeys(item)
                reading.columns = list(names)  # for a preview, which stops early
                reading.used = {
                    f: reading.columns[at] for f, at in columns.matched(reading.columns, reading).items()
                }
            flat, usable = flat + 1, usable + (_reader(item, reading) is not None)
            yield from_item(line, item, reading)
            if flat == _TRIED_RECORDS and not usable:
                columns.choose_columns(list(names), reading, unique=False)  # which refuses without reading on
    if flat and (not usable or reading.format == "JSON"):
        columns.choose_columns(list(names), reading, unique=False)


def _unwrapped(item: Item) -> Item:
    name = next(iter(item), "")
    return item[name] if len(item) == 1 and name in SINGLE_KEYS and isinstance(item[name], dict) else item


def from_item(line: int, item: Item, reading: ReadContext) -> Row:
    return read_or_reject(_reader(item, reading) or _flat, line, item, reading)


def _reader(item: Item, reading: ReadContext) -> Callable[[int, Item, ReadContext], Row] | None:
    if own_export.is_case(item):
        reading.format, reading.columns = "Helpdesk's own export", []
        return own_export.case
    if columns.is_enough(columns.matched(tuple(item), reading), reading) and (
        reading.backlog or not isinstance(item.get("comments"), list)
    ):
        return _flat
    for name, fits, read in _SHAPES:
        if fits(item):
            reading.format, reading.columns = name, []
            return read
    return None


def _flat(line: int, item: Item, reading: ReadContext) -> Row:
    cells = list(item.values())
    shown = [", ".join(map(str, cell)) if isinstance(cell, list) else cell for cell in cells]
    return columns.with_cells(columns.record(line, cells, tuple(item), reading), tuple(item), shown)


def _has_one_a_line(file: TextIO) -> bool:
    """Whether one of the first lines is a whole record, and not a list of them."""
    top = [line for line in file.read(_TOP_CHARACTERS).split("\n") if line.strip()][:_TOP_LINES]
    file.seek(0)
    if not top or top[0].lstrip().startswith("[") or top[0].strip() == "{":
        return False
    for _, item in _lines(iter(top)):
        if isinstance(item, dict):
            return not any(isinstance(item.get(name), list) for name in LIST_KEYS)
    return len(top) > 1 and all(line.startswith("{") for line in top)


def _lines(source: Any) -> Iterator[tuple[int, Any]]:
    lines = iter(partial(source.readline, MAX_LINE + 1), "") if hasattr(source, "readline") else source
    for number, text in enumerate(lines, 1):
        if len(text) > MAX_LINE:
            raise BadFile(f"Line {number} is longer than the limit of {MAX_LINE:,} characters.")
        try:
            yield from [(number, json.loads(text))] if text.strip() else []
        except (ValueError, RecursionError) as error:
            reason = "it is nested too deeply" if isinstance(error, RecursionError) else error
            yield (
                number,
                RejectedRow(
                    number, f"It is not valid JSON: {reason}.", cells=[("text", text[:2_000].strip())]
                ),
            )


class _AsBytes:
    def __init__(self, file: TextIO) -> None:
        self.read = lambda size: file.read(size).encode()


def _document(file: TextIO, name: str) -> Iterator[tuple[int, Any]]:
    """The items of the top-level list, or of a list under a name such as "tickets"; else the object itself."""
    count = depth = 0
    key, list_depth, had_list = "", 0, False
    outer, item = ijson.ObjectBuilder(), ijson.ObjectBuilder()
    try:
        for event, value in ijson.basic_parse(_AsBytes(file), multiple_values=True, use_float=True):
            depth += (event in ("start_map", "start_array")) - (event in ("end_map", "end_array"))
            if depth > MAX_DEPTH:
                raise BadFile(f"{name} is nested deeper than the limit of {MAX_DEPTH} levels.")
            if list_depth and depth < list_depth:
                list_depth = 0
            elif list_depth:
                item.event(event, value)
                if depth == list_depth:
                    yield (count := count + 1), item.value
                    item = ijson.ObjectBuilder()
            elif event == "start_array" and (depth == 1 or (depth == 2 and key in LIST_KEYS)):
                list_depth, had_list = depth, True
            else:
                key = value if event == "map_key" and depth == 1 else key
                outer.event(event, value)
                if depth == 0:
                    yield from [] if had_list else [(count := count + 1, outer.value)]
                    outer, had_list = ijson.ObjectBuilder(), False
    except ijson.JSONError as error:
        cause = str(error).splitlines()[0]
        if "premature EOF" in cause or "Incomplete" in cause:
            message = f"{name} is cut off after record {count}. Export or download it again, and choose the whole file."
        else:
            message = (
                f"{name} is not valid JSON after record {count} ({cause}). Mend it there, or export it again."
            )
        raise BadFile(message) from error
