"""The JSON Lines that `helpdesk export` writes: a native row, and everything else under "helpdesk"."""

import base64
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import zip_longest

from helpdesk import pictures
from helpdesk.cases import CONTENT_FIELDS, LIVE, SEARCHED_FIELDS, STANDING_FIELDS, Content, Revision, Status
from helpdesk.imported import ExportExtras, ImportDetails, Origin, digests, last_given
from helpdesk.text.cleaning import clean
from helpdesk.transfer.readers.columns import as_text
from helpdesk.transfer.readers.records import ReadContext, Record, RejectedRow, Row, Source
from helpdesk.transfer.readers.tickets import Item, texts

FORMAT = 2  # format 1 has no numbers, origins or removed cases
_REMOVED_ON_A_LINE = 10_000


def as_items(records: Iterable[Record], removed: Sequence[Origin], last_number: int) -> Iterator[Item]:
    """The removed cases ride on the first lines, so that each line is a case wherever there are cases enough."""
    parts = [removed[at : at + _REMOVED_ON_A_LINE] for at in range(0, len(removed), _REMOVED_ON_A_LINE)]
    for record, part in zip_longest(records, parts):
        item: Item = _as_item(record) if record else {"helpdesk": {"format": FORMAT}}
        item["helpdesk"]["last_number"] = last_number
        if part:
            item["helpdesk"]["removed"] = list(map(_origin_as_json, part))
        yield item


def _as_item(record: Record) -> Item:
    kept = record.extras
    assert kept is not None
    extras = {
        "format": FORMAT,
        "number": kept.number,
        "origin": _origin_as_json(kept.origin),
        "source": kept.imported.to_json(),
        "confirmations": kept.confirmations,
        "pins": kept.pins,
        "images": {key: base64.b64encode(data).decode() for key, data in record.images.items()},
        "owner": kept.owner,
        "replaced_by": kept.replaced_by,
        "covered_by": kept.covered_by,
        "history": [vars(revision) for revision in kept.history],
        "merged": [_as_item(merged) for merged in record.merged],
    }
    return {
        "id": record.source_id,
        **record.content.values(),
        "status": kept.status,
        "notes": record.notes,
        "helpdesk": extras,
    }


def _origin_as_json(origin: Origin) -> Item:
    return {"source": origin.source, "key": origin.key, "digests": origin.digests}


def _origin(given: Item) -> Origin:
    digests = dict.fromkeys(SEARCHED_FIELDS, "") | {
        as_text(name): as_text(one) for name, one in given["digests"].items()
    }
    return Origin(as_text(given["source"]), as_text(given["key"]), digests)


def _questions(given: Iterable[Sequence[str]]) -> list[tuple[str, str, datetime]]:
    return [(as_text(text), as_text(author), datetime.fromisoformat(at)) for text, author, at in given]


def is_case(item: Item) -> bool:
    return isinstance(item.get("helpdesk"), dict)


def case(line: int, item: Item, reading: ReadContext) -> Row:
    extras = item["helpdesk"]
    if extras["format"] not in range(1, FORMAT + 1):
        return RejectedRow(
            line, f"It is in format {extras['format']}, of a newer Helpdesk. Upgrade to read it."
        )
    reading.remark(
        "The cases keep the status that they had when they were exported, and nothing was masked again."
    )
    reading.removed += map(_origin, extras.get("removed", ()))
    reading.last_number = max(reading.last_number, int(extras.get("last_number", 0)))
    if "history" not in extras:
        return RejectedRow(line, "It only lists the cases that were removed.", "skipped")
    return _record(line, item)


def _record(line: int, item: Item) -> Record:
    extras, source_id = item["helpdesk"], as_text(item["id"])
    given = {name: field.from_json(item[name]) for name, field in CONTENT_FIELDS.items() if name in item}
    cleaned = {
        name: clean(str(value or ""), keep_indent=True)
        for name, value in given.items()
        if CONTENT_FIELDS[name].is_text
    }
    content = Content(**given).with_changes(**cleaned, tags=texts(*item["tags"]))
    history = [
        Revision(
            version,
            datetime.fromisoformat(r["at"]),
            as_text(r["author"]),
            as_text(r["action"]),
            {
                name: CONTENT_FIELDS[name].from_json(v) if name in CONTENT_FIELDS else v
                for name, v in r["fields"].items()
            },
        )
        for version, r in enumerate(extras["history"], 1)
    ]
    if not history:
        raise ValueError("its history is empty")
    if "origin" in extras:
        origin = _origin(extras["origin"])
    else:  # its source is then named after the file
        origin = Origin("", source_id, digests(content.values() | last_given(history)))
    kept = ExportExtras(
        Status(item["status"]),
        ImportDetails.from_json(extras["source"]),
        _questions(extras["confirmations"]),
        history,
        int(extras.get("number") or 0),
        origin,
        as_text(extras.get("owner")),
        _questions(extras.get("pins", ())),
        int(extras.get("replaced_by") or 0),
        int(extras.get("covered_by") or 0),
    )
    if kept.status not in LIVE:
        raise ValueError(f"the status {kept.status} is never exported")
    return Record(
        line,
        source_id,
        content.checked(),
        as_text(item["created"]),
        as_text(item["notes"]),
        Source(origin.source),
        stated=given.keys() & STANDING_FIELDS,
        images={
            key: pictures.reencoded(base64.b64decode(data))
            for key, data in extras.get("images", {}).items()
            if re.fullmatch(pictures.KEY, key)
        },
        extras=kept,
        merged=tuple(_record(line, other) for other in extras["merged"]),
        key=origin.key,
    )
