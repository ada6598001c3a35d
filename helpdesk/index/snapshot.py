"""A file copy of the in-memory index, which makes a large base start in a moment. It can always be deleted."""

import os
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FILE_NAME = "index.npz"
Arrays = dict[str, NDArray[Any]]


def save(home: Path, arrays: Arrays) -> None:
    scratch = home / f"{FILE_NAME}.{os.getpid()}"
    try:
        with suppress(OSError):  # without room for it, the next start is merely slower
            scratch.touch(0o600)
            with scratch.open("wb") as file:
                np.savez(file, allow_pickle=False, **arrays)
            scratch.replace(home / FILE_NAME)
    finally:
        scratch.unlink(missing_ok=True)


def load(home: Path) -> Arrays:
    """Nothing, if it is absent or its checksums fail."""
    try:
        with np.load(home / FILE_NAME) as arrays:
            return dict(arrays)
    except (OSError, ValueError, EOFError, zipfile.BadZipFile, NotImplementedError):
        return {}


def discard(home: Path) -> None:
    for path in home.glob(f"{FILE_NAME}*"):
        path.unlink(missing_ok=True)
