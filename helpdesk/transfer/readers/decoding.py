"""Turns bytes into text, in the encodings that people save in."""

from pathlib import Path
from typing import TextIO

import chardet

from helpdesk.errors import BadFile

_SAMPLE = 1 << 20  # bytes; more is surer, and slower
# Unicode, and the common code pages. With rarer Latin ones, such as cp850, Windows-1252 is mistaken for them.
_ENCODINGS = (
    "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be "
    "cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp874 cp932 cp949 gb18030 big5 "
    "cp866 koi8-r"
)


def encoding_of(data: bytes) -> str | None:
    """None if the bytes are no text."""
    return chardet.detect(data, max_bytes=_SAMPLE, include_encodings=_ENCODINGS.split())["encoding"]


def open_text(path: Path) -> TextIO:
    with path.open("rb") as file:  # only a block that is not plain ASCII says anything about the encoding
        blocks = iter(lambda: file.read(_SAMPLE // 2) + file.readline(_SAMPLE // 2), b"")
        encoding = encoding_of(next((block for block in blocks if not block.isascii()), b""))
    if encoding is None:
        raise BadFile(f"{path.name} is not text. Save it as CSV in UTF-8, or as xlsx.")
    return path.open(encoding="utf-8-sig" if encoding == "utf-8" else encoding, newline="")


def read_text(path: Path, limit: int) -> str:
    with open_text(path) as file:
        text = file.read(limit + 1)
    if len(text) > limit:
        raise BadFile(f"{path.name} is longer than the limit of {limit:,} characters.")
    return text
