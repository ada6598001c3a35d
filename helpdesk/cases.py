"""A case: one solved problem."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date, datetime
from enum import StrEnum
from typing import Any, NamedTuple, Self

from helpdesk.errors import InvalidInput

LIMITS = {"title": 1_000, "question": 1_000_000, "answer": 1_000_000, "notes": 1_000_000}
LIMITS |= {"category": 200, "url": 2_000, "source_id": 300}
MAX_TAGS, MAX_TAG_LENGTH = 100, 200


class Status(StrEnum):
    DRAFT = "draft"
    PUBLISHED = "published"  # the only status that customers ever see
    ARCHIVED = "archived"
    DELETED = "deleted"
    MERGED = "merged"


@dataclass(frozen=True, kw_only=True)
class Content:
    """What customers see of a published case. Private notes are deliberately not part of it."""

    title: str = ""
    question: str = ""
    answer: str = ""
    category: str = ""
    tags: tuple[str, ...] = ()
    created: date | None = None
    url: str = ""

    @property
    def headline(self) -> str:
        """The title or, without one, the start of the question."""
        if self.title:
            return self.title
        line = self.question.partition("\n")[0]
        return line if len(line) <= 100 else line[:100].rsplit(" ", 1)[0] + "…"

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in CONTENT_FIELDS}

    def but(self, **changes: Any) -> "Content":
        return Content(**self.values() | changes)

    def checked(self) -> Self:
        if not self.answer:
            raise InvalidInput("The case has no answer.", "answer")
        if not self.title and not self.question:
            raise InvalidInput("The case has neither a title nor a question.", "title")
        for name in ("title", "question", "answer", "category", "url"):
            check_length(name, getattr(self, name))
        tags = check_tags(self.tags)
        return self if tags == self.tags else replace(self, tags=tags)


CONTENT_FIELDS = tuple(field.name for field in fields(Content))


@dataclass(frozen=True, kw_only=True)
class Case(Content):
    id: int
    source_id: str  # its number in the system that it came from, which is the number people know
    status: Status
    version: int
    updated: datetime
    merged_into: int | None = None
    also: str = ""  # the wordings of published cases merged into it, which find it too


def check_tags(tags: Iterable[str]) -> tuple[str, ...]:
    distinct = tuple(dict.fromkeys(filter(None, tags)))
    if len(distinct) > MAX_TAGS or any(len(tag) > MAX_TAG_LENGTH for tag in distinct):
        raise InvalidInput(f"A case takes {MAX_TAGS} tags of {MAX_TAG_LENGTH} characters at most.", "tags")
    return distinct


def check_length(name: str, text: str) -> str:
    if len(text) > LIMITS[name]:
        raise InvalidInput(f"The {name} has {len(text):,} characters; the limit is {LIMITS[name]:,}.", name)
    return text


@dataclass(frozen=True)
class Revision:
    version: int
    at: datetime
    author: str
    action: str
    fields: dict[str, Any]  # only those that changed
    import_id: int | None = None


class Message(NamedTuple):
    author: str
    text: str
    from_customer: bool
    private: bool = False
    has_image: bool = False
    chosen: bool = False  # as part of the answer


class Mask(NamedTuple):
    field: str
    kind: str
    text: str  # what was masked
    before: str  # the masked text on both sides, by which its placeholder is found again
    after: str

    @property
    def placeholder(self) -> str:
        return f"[{self.kind}]"


class Source(NamedTuple):
    """What an import knew about a case. It is for agents only."""

    thread: Sequence[Message] = ()
    masks: Sequence[Mask] = ()
    hold: str = ""  # why an agent has to look before it is published
    names: Sequence[str] = ()  # the requester's


class Keepsakes(NamedTuple):
    """What an export carries beside a case's content."""

    status: Status
    source: Source
    confirmations: Sequence[tuple[str, str, datetime]]  # question, author, time
    history: Sequence[Revision]


@dataclass(frozen=True)
class Filter:
    """A selection of cases for agents. Without a status it holds drafts, published and archived cases."""

    words: str = ""
    status: Status | None = None
    category: str = ""
    tag: str = ""
    import_id: int | None = None
    source_id: str = ""
