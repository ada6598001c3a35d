"""A case: one solved problem."""

import re
from dataclasses import dataclass, fields, replace
from datetime import date, datetime
from enum import StrEnum
from typing import Annotated, Any, Self, get_args

from helpdesk.errors import InvalidInput
from helpdesk.fields import Audience, Field, Kind, as_text

_LONGEST_TEXT = 1_000_000
_HEADLINE_CHARACTERS, _SLUG_CHARACTERS = 100, 80


class Status(StrEnum):
    DRAFT = "draft"
    PUBLISHED = "published"
    ARCHIVED = "archived"
    DELETED = "deleted"
    MERGED = "merged"


LIVE = (Status.DRAFT, Status.PUBLISHED, Status.ARCHIVED)  # those that agents can edit


@dataclass(frozen=True, kw_only=True)
class Content:
    """What customers see of a published case. Private notes are deliberately not part of it.

    This is the one list of a case's fields. The table, the API, forms, imports, masking and exports follow it.
    """

    title: Annotated[str, Field(Kind.LINE, 1_000, searched=True)] = ""
    question: Annotated[str, Field(Kind.MARKDOWN, _LONGEST_TEXT, searched=True)] = ""
    answer: Annotated[str, Field(Kind.MARKDOWN, _LONGEST_TEXT, searched=True)] = ""
    category: Annotated[str, Field(Kind.LINE, 200)] = ""
    tags: Annotated[tuple[str, ...], Field(Kind.TAGS)] = ()
    created: Annotated[date | None, Field(Kind.DATE)] = None
    url: Annotated[str, Field(Kind.LINE, 2_000)] = ""
    approved: Annotated[bool, Field(Kind.FLAG)] = False  # the team stands behind it
    audience: Annotated[Audience, Field(Kind.AUDIENCE)] = Audience.EVERYONE
    valid_until: Annotated[date | None, Field(Kind.DATE)] = None  # the last day on which it is found

    @property
    def last_day(self) -> date:
        return self.valid_until or date.max

    @property
    def headline(self) -> str:
        """The title or, without one, the start of the question."""
        if self.title:
            return self.title
        line = self.question.partition("\n")[0]
        return (
            line if len(line) <= _HEADLINE_CHARACTERS else line[:_HEADLINE_CHARACTERS].rsplit(" ", 1)[0] + "…"
        )

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in CONTENT_FIELDS}

    def texts(self) -> dict[str, str]:
        """The values as a form or a spreadsheet shows them."""
        return {name: as_text(value) for name, value in self.values().items()}

    def with_changes(self, **changes: Any) -> "Content":
        return Content(**self.values() | changes)

    def checked(self) -> Self:
        if not self.answer:
            raise InvalidInput("The case has no answer.", "answer")
        if not self.title and not self.question:
            raise InvalidInput("The case has neither a title nor a question.", "title")
        return replace(
            self, **{name: field.checked(name, getattr(self, name)) for name, field in CONTENT_FIELDS.items()}
        )


CONTENT_FIELDS: dict[str, Field] = {field.name: get_args(field.type)[1] for field in fields(Content)}
SEARCHED_FIELDS = tuple(name for name, field in CONTENT_FIELDS.items() if field.searched)
STANDING_FIELDS = ("approved", "audience", "valid_until")  # decisions about a case, and no part of its text
# With those that are stored beside the content.
FIELDS = CONTENT_FIELDS | {
    "notes": Field(Kind.MARKDOWN, _LONGEST_TEXT),
    "owner": Field(Kind.LINE, 300),
    "source_id": Field(Kind.LINE, 300),
}


@dataclass(frozen=True, kw_only=True)
class Case(Content):
    id: int
    source_id: str  # its number in the system that it came from, which is the number people know
    status: Status
    version: int
    updated: datetime
    merged_into: int | None = None
    replaced_by: int | None = None  # the case that is shown in its place
    merged_text: str = ""  # the text of the public cases merged into it, which find it too

    @property
    def is_published(self) -> bool:
        """Which does not yet make it public: see `visibility`."""
        return self.status is Status.PUBLISHED


def page_path(case_id: int, headline: str) -> str:
    """The readable address of a case's page. Only its number decides which case that is."""
    return f"/cases/{case_id}-{slug(headline)}".rstrip("-")


def slug(text: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub(r"['’]", "", text[:_SLUG_CHARACTERS].lower()))
    return "-".join(words[:-1] if len(text) > _SLUG_CHARACTERS and len(words) > 1 else words)


def check_length(name: str, text: str) -> str:
    return FIELDS[name].checked(name, text)


@dataclass(frozen=True)
class Revision:
    version: int
    at: datetime
    author: str
    action: str
    fields: dict[str, Any]  # only those that changed
    import_id: int | None = None


@dataclass(frozen=True)
class Scope:
    """The cases that a question is asked of. By default, all that customers may see."""

    category: str = ""
    tag: str = ""
    older_than: Case | None = None  # for a replay; by date or, where this case has none, by id
    audience: Audience = Audience.EVERYONE  # who asks; agents also find the cases that are for agents only

    @property
    def is_narrowed(self) -> bool:
        return bool(self.category or self.tag or self.older_than)


EVERYTHING = Scope()


class Standing(StrEnum):
    APPROVED = "approved"
    FOR_AGENTS = "agents"
    EXPIRED = "expired"
    REPLACED = "replaced"


@dataclass(frozen=True)
class Filter:
    """A selection of cases for agents. Without a status it holds drafts, published and archived cases."""

    words: str = ""
    status: Status | None = None
    category: str = ""
    tag: str = ""
    import_id: int | None = None
    source_id: str = ""
    unchanged_since: datetime | None = None
    standing: Standing | None = None
    owner: str = ""
