"""Opens a file as text, in the encodings that people save in."""

from functools import partial
from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes

from helpdesk.errors import BadFile

_SAMPLE = 4 << 20  # bytes; more is surer, and slower
_HIGH_BYTES = bytes(range(128, 256))
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_MESS = 10  # the detector's limit for odd characters; this high, it never refuses logs and code


def open_text(path: Path) -> TextIO:
    with path.open("rb") as file:  # only a block that is not plain ASCII says anything about the encoding
        sample = next((block for block in iter(partial(file.read, _SAMPLE), b"") if not block.isascii()), b"")
    whole_characters = sample.rstrip(_HIGH_BYTES) if len(sample) == _SAMPLE else sample
    match = from_bytes(
        whole_characters, cp_isolation=_ENCODINGS, threshold=_MESS, preemptive_behaviour=False
    ).best()
    if match is None:
        raise BadFile(f"{path.name} is not text in UTF-8, UTF-16 or Windows-1252.")
    return path.open(encoding=match.encoding.replace("utf_8", "utf-8-sig"), newline="")


def read_text(path: Path, limit: int) -> str:
    with open_text(path) as file:
        text = file.read(limit + 1)
    if len(text) > limit:
        raise BadFile(f"{path.name} is longer than the limit of {limit:,} characters.")
    return text
