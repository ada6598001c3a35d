"""An article in Markdown, HTML or plain text: its heading is the title, and the rest the answer."""

import html
import re
from dataclasses import replace
from datetime import date
from pathlib import Path

from helpdesk.cases import FIELDS, Content
from helpdesk.text.cleaning import clean
from helpdesk.text.english.headers import PRIVATE_FOLDERS, UNFINISHED_FOLDERS
from helpdesk.transfer.readers import columns, front_matter, marks, markup, references, site_markup, standing
from helpdesk.transfer.readers.decoding import read_text
from helpdesk.transfer.readers.records import ReadContext, Record, RejectedRow, Row

SUFFIXES = references.ARTICLE_SUFFIXES
_LONGEST_TITLE = 150  # characters; a longer first line of a text file is already its content
_MARKUP_ALLOWANCE = 10  # a file may be this many times as long as an answer
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_HEADING = re.compile(r"#{1,2} +(.+)|(.+)\n=+$", re.M)


def article(line: int, path: Path, name: str, neighbours: references.Neighbours, reading: ReadContext) -> Row:
    """`name` is the path within the imported folder. It serves as the id."""
    source = clean(read_text(path, _MARKUP_ALLOWANCE * FIELDS["answer"].limit))
    fields: dict[str, str] = {}
    page_title, suspicion = "", ""
    if path.suffix.lower().startswith(".htm"):
        text = markup.from_html(source, with_images=True)
        if found := re.search(r"<title>([^<]+)", source, re.I):
            page_title = html.unescape(found[1])
    else:
        fields, text = front_matter.split(source, name)
        if path.suffix.lower() != ".txt":
            text, left_out, is_conditional = site_markup.plain(text, is_mdx=path.suffix.lower() == ".mdx")
            suspicion = "their site shows parts of them to some readers only" * is_conditional
            for tag in left_out:
                reading.leave_out(
                    "Template tags",
                    f"{tag} in {name}",
                    "They stand for something that is not in the article.",
                )
    title, text = _titled(markup.without_comments(text), path.suffix.lower() == ".txt")
    answer, images = references.resolved(text, name, neighbours, reading)
    if not answer:
        return RejectedRow(
            line, f"{name} has {'only an image' if markup.has_image(source) else 'no text'} below its title."
        )
    content = Content(
        title=fields.get("title") or title or page_title or re.sub(r"[-_]+", " ", path.stem),
        answer=answer,
        category=fields.get("category")
        or fields.get("categories", "").partition(",")[0]
        or references.without_order(Path(name).parent.name),
        tags=tuple(tag.strip() for tag in fields.get("tags", "").split(",")),
    )
    # Some sites give the day of publishing as "published".
    flags = {key: value for key, value in fields.items() if key != "published" or not _DAY.match(value)}
    folders = [
        marks.Mark("status" if columns.key(folder) in UNFINISHED_FOLDERS else "public", "folder", folder)
        for folder in Path(name).parent.parts
        if columns.key(folder) in UNFINISHED_FOLDERS | PRIVATE_FOLDERS
    ]
    record = Record(
        line,
        name,
        content,
        fields.get("date") or fields.get("created", ""),
        suspicion=suspicion,
        images=images,
    )
    # A mapping is for the tables beside the article, and must not switch its flags off.
    record, _ = columns.with_marks(
        record,
        list(flags),
        list(flags.values()),
        replace(reading, mapping={}),
        folders + _unlisted(name, fields),
    )
    return standing.as_article(replace(record, held_by=()))


def _unlisted(name: str, fields: dict[str, str]) -> list[marks.Mark]:
    """Why its site has no page for it: it is not due yet, or is only a part of other articles."""
    due, stem = fields.get("publishdate", ""), Path(name).stem
    found = [marks.Mark("status", "publishDate", due)] if due[:10] > date.today().isoformat() else []
    return found + [marks.Mark("status", "file", "partial")] * (stem.startswith("_") and stem != "_index")


def _titled(text: str, plain: bool) -> tuple[str, str]:
    if heading := _HEADING.match(text):
        return (heading[1] or heading[2]).strip(), text[heading.end() :].strip()
    first, _, rest = text.partition("\n")
    return (first, rest.strip()) if plain and rest.strip() and len(first) <= _LONGEST_TITLE else ("", text)
