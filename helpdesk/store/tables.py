"""The schema. Changing it takes a new file in migrations/versions."""

from datetime import datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Date,
    DateTime,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
)

from helpdesk.cases import CONTENT_FIELDS
from helpdesk.fields import Audience, Field, Kind

metadata = MetaData()


def _id() -> Column[int]:
    return Column("id", Integer, primary_key=True)


def _case_id(primary_key: bool = False) -> Column[int]:
    key = ForeignKey("cases.id", ondelete="CASCADE")
    return Column("case_id", Integer, key, primary_key=primary_key, index=not primary_key, nullable=False)


def _texts(*names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False, server_default="") for name in names]


def _content_column(name: str, field: Field) -> Column[Any]:
    match field.kind:
        case Kind.LINE | Kind.MARKDOWN:
            return _texts(name)[0]
        case Kind.TAGS:
            return Column(name, JSON, nullable=False)
        case Kind.DATE:
            return Column(name, Date, index=name == "valid_until")
        case Kind.FLAG:
            return Column(name, Boolean, nullable=False, server_default=false(), index=True)
        case Kind.AUDIENCE:
            return Column(name, Text, nullable=False, server_default=Audience.EVERYONE.value)


def _flags(*names: str) -> list[Column[bool]]:
    return [Column(name, Boolean, nullable=False, default=False) for name in names]


def _time(name: str = "at") -> Column[datetime]:
    return Column(name, DateTime, nullable=False)


# Ids are never reused (sqlite_autoincrement), so an old link cannot come to mean another case.
cases = Table(
    "cases",
    metadata,
    _id(),
    *_texts("source_id", "status"),
    Column("version", Integer, nullable=False),
    _time("updated"),
    Column("merged_into", Integer),
    *(_content_column(name, field) for name, field in CONTENT_FIELDS.items()),
    Column("replaced_by", Integer),
    # Where a chain of replacements ends. It is derived, by `replacements.relink`.
    Column("shown_as", Integer, index=True),
    *_texts("notes", "owner", "also"),  # "also" is `Case.merged_text`
    Column("reviewed", DateTime),
    Index("ix_cases_status", "status", "updated"),
    Index(
        "ix_cases_shown",
        "status",
        "audience",
        "valid_until",
        "replaced_by",
        "shown_as",
        "created",
        "category",
        "approved",
    ),
    Index("ix_cases_source_id", "source_id"),
    Index("ix_cases_replaced_by", "replaced_by"),
    Index("ix_cases_owner", "owner"),
    Index("ix_cases_merged_into", "merged_into"),
    Index("ix_cases_category", "category", "status"),
    sqlite_autoincrement=True,
)

# The cases of a common fix. Its answer replaces them for as long as it is approved.
covered_cases = Table(
    "covered_cases",
    metadata,
    Column("answer_id", Integer, ForeignKey("cases.id", ondelete="CASCADE"), primary_key=True),
    Column("case_id", Integer, ForeignKey("cases.id", ondelete="CASCADE"), primary_key=True, index=True),
)

# A revision holds only the fields that changed, so that publishing 100,000 cases copies no text.
revisions = Table(
    "revisions",
    metadata,
    _case_id(primary_key=True),
    Column("version", Integer, primary_key=True),
    _time(),
    *_texts("author", "action"),
    Column("fields", JSON, nullable=False),
    Column("import_id", Integer, index=True),
)

# The log that every index follows. It has no foreign key, since it must outlive an erased case.
changes = Table(
    "changes", metadata, _id(), Column("case_id", Integer, nullable=False), sqlite_autoincrement=True
)

# What the index loads. `model` stays empty until the case's present text has been analysed.
features = Table(
    "features",
    metadata,
    _case_id(primary_key=True),
    *_texts("model", "digest", "terms"),
    Column("counts", LargeBinary, nullable=False),
    Column("vector", LargeBinary),
    Column("sections", LargeBinary),  # the further vectors of a long case, end to end
    Column("claimed", Float, nullable=False, server_default="0"),  # when a worker last took it on
    Index("ix_features_waiting", "model", "claimed"),
)

# What an answer loads, for its few cases.
passages = Table(
    "excerpts",
    metadata,
    _case_id(primary_key=True),
    *_texts("parsed"),
    Column("vectors", LargeBinary, nullable=False),
)

# Single values of the whole base.
base_metadata = Table("facts", metadata, Column("name", Text, primary_key=True), *_texts("value"))

# See `Origin`.
origins = Table(
    "origins",
    metadata,
    _id(),
    Column("case_id", Integer, ForeignKey("cases.id", ondelete="SET NULL"), index=True),
    Column("key", Text, nullable=False, index=True),
    Column("digests", JSON, nullable=False),
    Column("source", Text, nullable=False, server_default="", index=True),
)

# Other ways to ask for a case: confirmed and pinned questions, and the cases merged into it. `case_id` is the case
# that a wording now finds; `given_to` is the one that it was given to, and returns to when a merge is undone.
wordings = Table(
    "wordings",
    metadata,
    _id(),
    _case_id(),
    Column("given_to", Integer, ForeignKey("cases.id", ondelete="CASCADE"), nullable=False, index=True),
    _time(),
    *_texts("kind", "author", "model", "text"),
    Column("vector", LargeBinary, nullable=False),
    Index("ix_wordings_kind", "kind"),
    sqlite_autoincrement=True,
)

# Pairs that an agent has judged to be about different problems.
distinct_pairs = Table(
    "distinct_pairs",
    metadata,
    Column("one", Integer, primary_key=True),
    Column("other", Integer, primary_key=True),
)

synonyms = Table("synonyms", metadata, _id(), Column("words", JSON, nullable=False))

# What customers asked, and what they made of the answer. Only agents read it, and it expires.
questions = Table(
    "questions",
    metadata,
    _id(),
    Column("token", Text, nullable=False, unique=True),
    _time(),
    *_flags("answered", "passed_on", "handled", "gap"),  # "handled" is about the passed-on question
    Column("vote_handled", Boolean, nullable=False, server_default=false()),
    Column("doubtful", Boolean, nullable=False, server_default=false()),  # it got related cases only
    Column("right_case", Integer),  # the case that should have answered it, as an agent marked it
    Column("closed_by", Integer),  # the case that answers it now, although it was a gap
    # Only while it waits in the Inbox does it have its unmasked `message` and its `contact`.
    *_texts("message", "contact_digest"),
    Column("checked", Integer, nullable=False),  # the change-log position up to which no case closes the gap
    Column("case_id", Integer),  # the case voted for or, without such a vote, the first one shown
    Column("shown", JSON, nullable=False),  # the cases of its first screen
    *_texts("vote", "contact", "model", "text"),
    Column("vector", LargeBinary),
    Index("ix_questions_at", "at", "answered", "vote"),
    Index("ix_questions_gap", "gap"),
    Index("ix_questions_vote", "vote", "handled"),
    sqlite_autoincrement=True,
)

users = Table(
    "users",
    metadata,
    _id(),
    Column("name", Text, nullable=False, unique=True),
    *_texts("role", "password_hash"),
    *_texts("subject", "full_name"),  # who they are to the single sign-on provider
    *_flags("disabled"),
)

sign_ins = Table(
    "sign_ins",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("user_id", Integer, ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
    _time("expires"),
)

# What an import knew about a case and customers must not see: its thread, and what was masked.
import_details = Table(
    "sources",
    metadata,
    _case_id(primary_key=True),
    *_texts("hold"),
    Column("details", JSON, nullable=False),
    Column("doubt", Float, nullable=False, server_default="0"),  # the chance of its likeliest personal word
    Column("proposed", Boolean, nullable=False, server_default=false()),
)

# The details and digests of a case before an import changed them. Its revisions have the rest that undoing needs.
before_imports = Table(
    "before_imports",
    metadata,
    _id(),
    _case_id(),
    Column("import_id", Integer, nullable=False, index=True),
    Column("details", JSON, nullable=False),
    Column("digests", JSON, nullable=False),
)

imports = Table(
    "imports",
    metadata,
    _id(),
    *_texts("name", "author", "state", "stage", "error"),
    _time(),
    _time("heartbeat"),
    Column("done", Integer),
    Column("total", Integer),
    Column("options", JSON, nullable=False),
    Column("report", JSON),
    sqlite_autoincrement=True,
)

# An uploaded file waits here, where every machine can reach it, until its import ends.
uploads = Table(
    "uploads",
    metadata,
    Column("import_id", Integer, ForeignKey("imports.id", ondelete="CASCADE"), primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("name", Text, primary_key=True),
    Column("token_hash", Text, nullable=False, unique=True),
    _time(),
)

# Pictures, named by their content. One that no case has is an upload whose editor is still open.
images = Table(
    "images",
    metadata,
    Column("key", Text, primary_key=True),
    _time(),
    Column("data", LargeBinary, nullable=False),
)

# `in_text` is false for a picture of its ticket or of an earlier revision, which only agents see.
case_images = Table(
    "case_images",
    metadata,
    _case_id(primary_key=True),
    Column("key", Text, primary_key=True, index=True),
    *_flags("in_text"),
)

# "Did this help?" on a case's page. Each browser's last vote counts.
case_votes = Table(
    "case_votes",
    metadata,
    _case_id(primary_key=True),
    Column("voter", Text, primary_key=True),
    _time(),
    *_flags("helped"),
)

# Passed-on questions on their way to the team's ticket system. A row goes once it has arrived.
outbox = Table(
    "outbox",
    metadata,
    _id(),
    *_texts("channel", "error"),
    Column("question_id", Integer, nullable=False),  # no foreign key, since the question may expire first
    Column("handoff", JSON, nullable=False),
    Column("attempts", Integer, nullable=False),
    _time("due"),
    sqlite_autoincrement=True,
)

# What a form leaves for the page that it redirects to.
stash = Table(
    "stash", metadata, Column("key", Text, primary_key=True), Column("value", JSON), _time("expires")
)

counters = Table(
    "counters",
    metadata,
    Column("key", Text, primary_key=True),
    Column("count", Integer, nullable=False),
    Column("expires", Float, nullable=False),
)
