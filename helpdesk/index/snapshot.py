"""A file copy of the in-memory index, which makes a large base start in a moment. It can always be deleted."""

import os
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpdesk.fields import Audience

FILE_NAME = "index.npz"
Arrays = dict[str, NDArray[Any]]


def path(home: Path, audience: Audience) -> Path:
    return home / (FILE_NAME if audience is Audience.EVERYONE else f"{audience}-{FILE_NAME}")


def save(target: Path, arrays: Arrays) -> None:
    scratch = target.with_name(f"{target.name}.{os.getpid()}")
    try:
        with suppress(OSError):  # without room for it, the next start is merely slower
            scratch.touch(0o600)
            with scratch.open("wb") as file:
                np.savez(file, allow_pickle=False, **arrays)
            scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def load(target: Path) -> Arrays:
    """Nothing, if it is absent or its checksums fail."""
    try:
        with np.load(target) as arrays:
            return dict(arrays)
    except (OSError, ValueError, EOFError, zipfile.BadZipFile, NotImplementedError):
        return {}


def discard(target: Path) -> None:
    for file in target.parent.glob(f"{target.name}*"):
        file.unlink(missing_ok=True)
