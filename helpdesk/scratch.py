"""Scratch folders for unmasked files. Each is locked while in use, so that a killed process's can be told apart."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

_PREFIX, _LOCK = "helpdesk-scratch-", "in-use"


@contextmanager
def folder() -> Iterator[Path]:
    remove_abandoned()
    with tempfile.TemporaryDirectory(prefix=_PREFIX) as name, FileLock(Path(name, _LOCK)):
        (files := Path(name, "files")).mkdir()
        yield files


def remove_abandoned() -> None:
    for files in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/files"):
        with suppress(Timeout, OSError):  # it is in use, or another user's
            with FileLock(files.parent / _LOCK, timeout=0):
                shutil.rmtree(files)
            shutil.rmtree(files.parent)
