"""Unpacks zip, gzip, bzip2 and xz files into a scratch folder, within limits."""

import bz2
import gzip
import lzma
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from helpdesk.errors import BadFile

MAX_BYTES = 20 << 30  # of a file, and of what it unpacks to
MAX_RATIO, ANY_RATIO_UP_TO = 200, 100 << 20  # text packs to about a tenth
MAX_MEMBERS = 500_000

_STREAMS: dict[bytes, Callable[[Path], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh91AY": bz2.open,
    b"\xfd7zXZ": lzma.open,
}


def opener(head: bytes) -> Callable[[Path], IO[bytes]] | None:
    return next((open_ for magic, open_ in _STREAMS.items() if head.startswith(magic)), None)


def checked_members(path: Path) -> list[str]:
    """A zip's names. Reading never yields more than the declared sizes, so those can be trusted."""
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
    if len(members) > MAX_MEMBERS:
        raise BadFile(f"{path.name} holds more than the limit of {MAX_MEMBERS:,} files.")
    if any(member.flag_bits & 1 for member in members):
        raise BadFile(f"{path.name} is protected by a password. Unpack it first.")
    _check_size(path, sum(member.file_size for member in members))
    return [member.filename for member in members]


def unzip(path: Path, folder: Path) -> Path:
    with zipfile.ZipFile(path) as archive:
        archive.extractall(folder)  # which confines names such as "../x" to the folder
    return folder


def decompress(path: Path, open_: Callable[[Path], IO[bytes]], folder: Path) -> Path:
    target = folder / path.stem
    with open_(path) as source, target.open("wb") as file:
        while block := source.read(1 << 20):
            _check_size(path, file.tell() + len(block))
            file.write(block)
    return target


def _check_size(path: Path, unpacked: int) -> None:
    if unpacked > min(MAX_BYTES, max(ANY_RATIO_UP_TO, MAX_RATIO * path.stat().st_size)):
        raise BadFile(
            f"{path.name} unpacks past the limit: {MAX_BYTES >> 30} GB, and {MAX_RATIO} times its own size."
        )
