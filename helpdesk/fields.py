"""The kinds of field that a case has, and how their values are checked, shown and read."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import Enum, StrEnum, auto
from typing import Any

from helpdesk.errors import InvalidInput

MAX_TAGS, MAX_TAG_LENGTH = 100, 200


class Audience(StrEnum):
    EVERYONE = "everyone"
    AGENTS = "agents"

    @classmethod
    def named(cls, name: str) -> "Audience":
        if name not in tuple(cls):
            raise InvalidInput("The audience must be everyone or agents.", "audience")
        return cls(name)


class Kind(Enum):
    LINE = auto()
    MARKDOWN = auto()
    TAGS = auto()
    DATE = auto()
    FLAG = auto()
    AUDIENCE = auto()


@dataclass(frozen=True)
class Field:
    kind: Kind
    limit: int = 0  # characters of a text
    searched: bool = False  # the indexes read it, so a change calls for a new analysis

    @property
    def is_text(self) -> bool:
        return self.kind in (Kind.LINE, Kind.MARKDOWN)

    def checked(self, name: str, value: Any) -> Any:
        if self.kind is Kind.TAGS:
            return check_tags(value)
        if self.kind is Kind.AUDIENCE:
            return Audience.named(value)
        if self.is_text and len(value) > self.limit:
            raise InvalidInput(
                f"The {name} has {len(value):,} characters; the limit is {self.limit:,}.", name
            )
        return value

    def from_text(self, name: str, text: str) -> Any:
        """The reverse of `as_text`."""
        if self.kind is Kind.TAGS:
            return tuple(tag.strip() for tag in text.split(","))
        if self.kind is Kind.FLAG:
            return text == as_text(True)
        if self.kind is Kind.AUDIENCE:
            return Audience.named(text)
        try:
            return self.from_json(text)
        except ValueError:
            raise InvalidInput("Write the date as 2024-03-25.", name) from None

    def from_json(self, value: Any) -> Any:
        if self.kind is Kind.DATE:
            return date.fromisoformat(value) if value else None
        if self.kind is Kind.AUDIENCE:
            return Audience.named(value)
        if self.kind is Kind.FLAG:
            return value is True
        return tuple(value) if self.kind is Kind.TAGS else value


def as_text(value: Any) -> str:
    """A field's value in a form or a cell."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, tuple) else str(value or "")


def check_tags(tags: Iterable[str]) -> tuple[str, ...]:
    distinct = tuple(dict.fromkeys(filter(None, tags)))
    if len(distinct) > MAX_TAGS or any(len(tag) > MAX_TAG_LENGTH for tag in distinct):
        raise InvalidInput(f"A case takes {MAX_TAGS} tags of {MAX_TAG_LENGTH} characters at most.", "tags")
    return distinct
