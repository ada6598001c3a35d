"""The JSON Lines that `helpdesk export` writes: a native row, and everything else under "helpdesk"."""

from datetime import datetime

from helpdesk.cases import (
    CONTENT_FIELDS,
    LIVE,
    Content,
    ExportExtras,
    ImportDetails,
    Mask,
    Message,
    Revision,
    Status,
)
from helpdesk.transfer.readers.columns import as_text
from helpdesk.transfer.readers.records import ReadContext, Record, RejectedRow, Row
from helpdesk.transfer.readers.tickets import Item, texts

FORMAT = 1


def as_item(record: Record) -> Item:
    kept = record.extras
    assert kept is not None
    extras = {
        "format": FORMAT,
        "source": {
            "thread": kept.imported.thread,
            "masks": kept.imported.masks,
            "hold": kept.imported.hold,
            "names": kept.imported.names,
        },
        "confirmations": kept.confirmations,
        "history": [vars(revision) for revision in kept.history],
        "merged": [as_item(merged) for merged in record.merged],
    }
    return {
        "id": record.source_id,
        **record.content.values(),
        "status": kept.status,
        "notes": record.notes,
        "helpdesk": extras,
    }


def is_case(item: Item) -> bool:
    return isinstance(item.get("helpdesk"), dict)


def case(line: int, item: Item, reading: ReadContext) -> Row:
    extras = item["helpdesk"]
    if extras["format"] != FORMAT:
        return RejectedRow(
            line, f"It is in format {extras['format']}, of a newer Helpdesk. Upgrade to read it."
        )
    reading.remark(
        "The cases keep the status that they had when they were exported, and nothing was masked again."
    )
    return _record(line, item)


def _record(line: int, item: Item) -> Record:
    extras, source = item["helpdesk"], item["helpdesk"]["source"]
    given = {name: field.from_json(item[name]) for name, field in CONTENT_FIELDS.items() if name in item}
    cleaned = {name: as_text(value) for name, value in given.items() if CONTENT_FIELDS[name].is_text}
    content = Content(**given).with_changes(**cleaned, tags=texts(*item["tags"]))
    kept = ExportExtras(
        Status(item["status"]),
        ImportDetails(
            [Message(*m) for m in source["thread"]],
            [Mask(*m) for m in source["masks"]],
            as_text(source["hold"]),
            list(texts(*source["names"])),
        ),
        [
            (as_text(text), as_text(author), datetime.fromisoformat(at))
            for text, author, at in extras["confirmations"]
        ],
        [
            Revision(
                version,
                datetime.fromisoformat(r["at"]),
                as_text(r["author"]),
                as_text(r["action"]),
                dict(r["fields"]),
            )
            for version, r in enumerate(extras["history"], 1)
        ],
    )
    if kept.status not in LIVE:
        raise ValueError(f"the status {kept.status} is never exported")
    merged = tuple(_record(line, other) for other in extras["merged"])
    return Record(
        line,
        as_text(item["id"]),
        content.checked(),
        as_text(item["created"]),
        as_text(item["notes"]),
        extras=kept,
        merged=merged,
    )
