"""Errors that a user can act on. Each message says what is wrong and what to do."""

from pathlib import Path


class HelpdeskError(Exception):
    """The base of every error that is shown as a message and not as a traceback."""


class InvalidInput(HelpdeskError, ValueError):
    """A value is missing, malformed or past a limit."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class BadFile(InvalidInput):
    """A file cannot be imported at all."""


class UnknownColumns(BadFile):
    """A table's columns need a mapping. Each interface adds how to give one."""


class NotFound(HelpdeskError, LookupError):
    """There is no such record, or the caller may not see it."""


class Refused(HelpdeskError):
    """This person may not sign in."""


class Conflict(HelpdeskError):
    """Someone else changed the record since it was read."""


class NotDelivered(HelpdeskError):
    """The team's mail server or webhook did not take a question."""


class OutOfTime(HelpdeskError):
    """Keyword search did not finish within its limit."""


class ModelMissing(HelpdeskError):
    """A language model is absent or damaged."""


class StorageError(HelpdeskError):
    """The database or the home folder cannot be used."""


class NoBase(StorageError):
    def __init__(self, place: str) -> None:
        super().__init__(
            f"There is no case base in {place}. Check the home folder's name, or import cases first."
        )


class DamagedDatabase(StorageError):
    def __init__(self, message: str, home: Path) -> None:
        super().__init__(message)
        self.home = home
