"""How long work reports its progress."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]  # stage, done, total if known


def no_progress(stage: str, done: int, total: int | None) -> None:
    """For a caller that does not watch."""
