"""Recognises a file's format from its content, and hands it to its reader."""

import csv
import lzma
import re
import zipfile
import zlib
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path

from helpdesk import pictures, scratch
from helpdesk.errors import BadFile
from helpdesk.text.cleaning import clean
from helpdesk.transfer.readers import archives, articles, threads
from helpdesk.transfer.readers.decoding import open_text
from helpdesk.transfer.readers.json_files import read_json
from helpdesk.transfer.readers.records import ReadContext, RejectedRow, Row, Rows, in_source, read_or_reject
from helpdesk.transfer.readers.references import Neighbours
from helpdesk.transfer.readers.stack_exchange import read_posts
from helpdesk.transfer.readers.tables import is_table, read_csv
from helpdesk.transfer.readers.workbooks import read_workbook

MAX_PACKING = 2  # archives within archives
_DATA = (".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".ndjson", ".xml", ".zip", ".gz", ".bz2", ".xz")
_MAIL = re.compile(
    r"(?:Received|Return-Path|Delivered-To|MIME-Version|Message-ID|From|Date|Subject|To|X-[\w-]+): .*\r?\n(?:[\w-]+:|\s)",
    re.I,
)
_SITE = re.compile(
    r"(?:[\w-]+\.)*(?:stackexchange|stackoverflow|superuser|serverfault|askubuntu|mathoverflow)\.(?:com|net)"
)
_HIDDEN = re.compile(r"(?:^|/)(?:\.|__MACOSX|~\$)")
_DAMAGE = (
    UnicodeError,
    csv.Error,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    NotImplementedError,
)
_MAIL_START, _TEXT_START = 2_000, 4_096  # how much of a file shows its format


def read(path: Path, reading: ReadContext) -> Generator[Row, None, None]:
    site = _SITE.search(str(path.absolute()))  # Stack Exchange names each dump after its site
    reading.site = reading.site or (site[0] if site else "")
    try:
        yield from threads.as_cases(
            in_source(row, clean(path.resolve().name)) for row in _any(path, reading, 0)
        )
    except OSError as error:
        raise BadFile(f"{path.name} cannot be read: {error.strerror or error}.") from error
    except _DAMAGE as error:
        raise BadFile(f"{path.name} is damaged ({error}). Export or download it again.") from error


def _any(path: Path, reading: ReadContext, packing: int) -> Rows:
    if path.is_dir():
        yield from _folder(path, reading, packing)
        return
    if path.stat().st_size > archives.MAX_BYTES:
        raise BadFile(f"{path.name} is larger than the limit of {archives.MAX_BYTES >> 30} GB. Split it.")
    with path.open("rb") as file:
        head = file.read(8)
    is_zip, opener = head.startswith(b"PK\x03\x04"), archives.opener(head)
    members = archives.checked_members(path) if is_zip else []
    if "xl/workbook.xml" in members:
        yield from read_workbook(path, reading)
    elif "[Content_Types].xml" in members or "mimetype" in members:
        raise BadFile(
            f"{path.name} is a Word, PowerPoint or OpenDocument file, which cannot be read. "
            "Save a table as xlsx or CSV, and an article as HTML or plain text."
        )
    elif is_zip or opener:
        if packing >= MAX_PACKING:
            raise BadFile(f"{path.name} is packed deeper than the limit of {MAX_PACKING} archives.")
        with scratch.folder() as folder:
            unpacked = archives.decompress(path, opener, folder) if opener else archives.unzip(path, folder)
            yield from _any(unpacked, reading, packing + 1)
    elif head.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"7z\xbc\xaf")):
        raise BadFile(
            f"{path.name} is an old Office, PDF or 7z file. Save it as xlsx or CSV, or unpack it first."
        )
    else:
        yield from _text(path, reading)


def _text(path: Path, reading: ReadContext) -> Rows:
    suffix = path.suffix.lower()
    with path.open("rb") as file:  # each mail names its own encoding
        start = file.read(_MAIL_START).decode("latin-1")
    if _is_named_as_mail(path) or (
        suffix not in articles.SUFFIXES and _MAIL.match(re.sub(r"^From \S.*\n", "", start))
    ):
        from helpdesk.transfer.readers.mail import read_mail

        return read_mail([path], reading)
    if suffix in articles.SUFFIXES and not (suffix == ".txt" and is_table(path, reading)):
        reading.format = "articles"
        return iter([read_or_reject(articles.article, 1, path, path.name, Neighbours.of_one(path), reading)])
    with open_text(path) as file:
        start = file.read(_TEXT_START).lstrip()
    if re.match(r'\{|\[\s*(?:[\[{\]"\d]|$)|[^\n,;\t]*\s+\{"', start):  # perhaps below a title
        return read_json(path, reading)
    return (
        read_posts(path, reading)
        if re.match(r"<(?:\?xml|posts|!DOCTYPE)", start)
        else read_csv(path, reading)
    )


def _is_named_as_mail(path: Path) -> bool:
    """Apple Mail exports a folder "Inbox.mbox" that holds a file "mbox"."""
    return path.suffix.lower() in (".mbox", ".eml") or path.name == "mbox"


def _folder(folder: Path, reading: ReadContext, packing: int) -> Rows:
    every = {
        path: path.relative_to(folder).as_posix()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not path.is_symlink()
    }
    files = {path: name for path, name in every.items() if not _HIDDEN.search(name)}
    if not files:
        raise BadFile("The folder or archive has no files.")
    if len(files) == 1 and packing:
        yield from _any(next(iter(files)), reading, packing)
        return
    if mails := [path for path in files if _is_named_as_mail(path)]:
        from helpdesk.transfer.readers.mail import read_mail

        yield from read_mail(mails, reading)
    neighbours = Neighbours(  # GitBook and VuePress keep their pictures in hidden folders
        {
            name: path
            for path, name in every.items()
            if path in files or path.suffix.lower() in pictures.SUFFIXES
        }
    )
    for number, (path, name) in enumerate(files.items(), 1):
        if path.suffix.lower() in articles.SUFFIXES and mails:
            reason = (
                f"{name} lies among mail, as an index or an attachment does. Import articles on their own."
            )
            yield RejectedRow(number, reason, "skipped")
        elif path.suffix.lower() in articles.SUFFIXES:
            reading.format = reading.format or "articles"
            yield read_or_reject(articles.article, number, path, name, neighbours, reading)
        elif path.suffix.lower() in _DATA:
            yield from _member(number, path, name, reading, packing)
        elif not _is_named_as_mail(path) and path.suffix.lower() not in pictures.SUFFIXES:
            yield RejectedRow(number, f"{name} is of no kind that holds cases.", "skipped")


def _member(number: int, path: Path, name: str, reading: ReadContext, packing: int) -> Rows:
    """Exports come with files of users and organisations, which hold no cases and are passed over."""
    held: list[RejectedRow] | None = []  # until the file has shown that it has a case
    try:
        for row in _any(path, reading, packing):
            row = in_source(row, clean(name))
            row = replace(row, reason=f"{name}: {row.reason}") if isinstance(row, RejectedRow) else row
            if held is not None and isinstance(row, RejectedRow):
                held.append(row)
            else:
                yield from [*(held or []), row]
                held = None
        yield from held or []
    except BadFile as error:
        if held is None:
            raise BadFile(f"{name}: {error}") from error
        yield RejectedRow(number, f"{name}: {error}")
