"""Maps a table's columns to a case's fields, and one row to a record."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from helpdesk.cases import Content
from helpdesk.errors import BadFile
from helpdesk.importers import markup
from helpdesk.importers.records import LeftOut, Reading, Record, Row
from helpdesk.text.cleaning import clean
from helpdesk.text.words import fold

# The first name that a table has wins. Names that may hold private text, such as "comments", are
# absent on purpose: only the user can map them.
_NAMES = {
    "id": "id, source id, case id, ticket id, case number, ticket number, case no, ticket no, issue key, number, key",
    "title": "title, subject, summary, headline, short description, case title, ticket subject, ticket title, topic",
    "question": "question, description, problem, problem description, issue description, ticket description, "
    "issue, request, details, symptom, symptoms, query, body",
    "answer": "answer, solution, resolution notes, resolution details, close notes, resolution,"
    " fix, reply, response, agent response, agent reply, answer text",
    "category": "category, product, type, ticket type, section",
    "tags": "tags, tag, labels, keywords",
    "created": "created, created at, created on, created date, date created, creation date, created time, date, "
    "opened, opened at",
    "url": "url, link",
    "notes": "notes, internal notes, private notes, internal note, private note",
    "status": "status, state",
    "public": "public, is public, published, visible, visibility",
    "private": "private, is private, internal, confidential, draft",
    "requester": "requester, requester name, customer, customer name, reporter, contact name",
}
FIELDS = tuple(_NAMES)
_UNSOLVED = (
    "new",
    "open",
    "reopen",
    "pending",
    "hold",
    "onhold",
    "inprogress",
    "waiting",
    "awaiting",
    "unresolved",
    "unsolved",
    "cancel",
    "spam",
)
_NOT_PUBLIC = ("draft", "archived", "private", "internal", "deleted", "unpublished")
# Any other value of a visibility column holds the row back.
_PUBLIC = frozenset(
    ["", "true", "yes", "y", "1", "x", "public", "published", "visible", "everyone", "all", "external"]
)
_NOT_PRIVATE = frozenset(["", "false", "no", "n", "0", "public"])


@lru_cache(maxsize=4096)
def key(header: str) -> str:
    return re.sub(r"[\W_]", "", fold(header[:200]))


_KEYS = {field: [key(name) for name in names.split(",")] for field, names in _NAMES.items()}


def matched(headers: Sequence[str], reading: Reading) -> dict[str, int]:
    """Each field's column. A field mapped to "" is left out."""
    return _matched(tuple(headers), (*reading.mapping.items(), *[("status", "")] * reading.backlog))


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


def is_enough(columns: Mapping[str, int], reading: Reading) -> bool:
    return ("answer" in columns or reading.backlog) and ("title" in columns or "question" in columns)


def settle(headers: Sequence[str], reading: Reading, unique: bool = True) -> dict[str, int]:
    """The columns to read, or an error that lists those found."""
    columns = matched(headers, reading)
    reading.columns = list(dict.fromkeys(filter(None, map(clean, headers))))
    reading.used = {field: clean(headers[at]) for field, at in columns.items()}
    found = ", ".join(name[:40] for name in reading.columns[:40]) or "none"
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
        raise BadFile(
            f"No column was recognised as {missing}. Columns found: {found}. "
            'Rename the columns, or map them, as in: --map "title=Headline" --map "answer=What we did".'
        )
    keys = [key(header) for header in headers]
    if twice := [headers[at] for at in columns.values() if unique and keys.count(keys[at]) > 1]:
        raise BadFile(f"Two columns are named {twice[0]!r}. Rename one of them.")
    if ignored := [name for name in reading.columns if name not in reading.used.values()]:
        reading.remark(f"Columns not imported: {', '.join(name[:40] for name in ignored[:40])}.")
    return columns


def record(line: int, cells: Sequence[Any], columns: Mapping[str, int]) -> Row:
    values = {field: cells[at] for field, at in columns.items() if at < len(cells)}
    tags = values.pop("tags", None)
    if nested := [field for field, value in values.items() if isinstance(value, list | dict)]:
        if set(nested) - {"requester", "status"}:
            return LeftOut(line, f"The {nested[0]} is a list or an object, not text.")
        values = {field: value for field, value in values.items() if field not in nested}
    text = dict.fromkeys(FIELDS, "") | {field: as_text(value) for field, value in values.items()}
    status, title = key(text["status"]), " ".join(text["title"].split())
    if status.startswith(_UNSOLVED):
        return LeftOut(
            line,
            f"Its status is {text['status']}, so it is not solved.",
            "skipped",
            withdraws=(text["id"], title) if status == "spam" else None,
        )
    names = tags if isinstance(tags, list) else re.split(r"[,;|\n]", as_text(tags))
    content = Content(
        title=title,
        question=markup.from_cell(text["question"]),
        answer=markup.from_cell(text["answer"]),
        category=text["category"],
        tags=tuple(map(as_text, names)),
        url=text["url"],
    )
    if markup.has_image(text["answer"]) and not markup.without_images(content.answer):
        return LeftOut(line, "The answer is only an image.")
    hidden = is_hidden(text["status"], text["public"], text["private"])
    hold = "the file marks them as not public" if hidden else ""
    return Record(
        line,
        text["id"],
        content,
        text["created"],
        text["notes"],
        hold,
        tuple(filter(None, [text["requester"]])),
    )


def is_hidden(status: str, public: str, private: str) -> bool:
    return (
        key(status).startswith(_NOT_PUBLIC) or key(public) not in _PUBLIC or key(private) not in _NOT_PRIVATE
    )


def as_text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # spreadsheets hold the id 17 as 17.0
    return "" if value is None else clean(str(value))
