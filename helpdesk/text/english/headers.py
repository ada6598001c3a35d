"""What people call the columns of their files, and the values that mean solved or public."""

import re

# The first name that a table has wins. Names that may hold private text, such as "comments", are
# absent on purpose: only the user can map them.
COLUMN_NAMES = {
    "id": "id, source id, case id, ticket id, case number, ticket number, case no, ticket no, issue key, number, key",
    "title": "title, subject, summary, headline, short description, case title, ticket subject, ticket title, topic",
    "question": "question, description, problem, problem description, issue description, ticket description, "
    "issue, request, details, symptom, symptoms, query, body",
    "answer": "answer, solution, resolution notes, resolution details, close notes, resolution,"
    " fix, reply, response, agent response, agent reply, answer text",
    "category": "category, product, type, ticket type, section",
    "tags": "tags, tag, labels, keywords",
    "created": "created, created at, created on, created date, date created, creation date, created time, date, "
    "opened, opened at",
    "url": "url, link",
    "approved": "approved, is approved",
    "audience": "audience",
    "valid_until": "valid until, valid to, valid through, expires, expires on, expires at, expiry, expiry date",
    "notes": "notes, internal notes, private notes, internal note, private note",
    "status": "status, state, ticket status, case status, article status",
    "public": "public, is public, published, is published, visible, visibility, access, "
    "customer visible, visible to customer, visible to customers, customer facing",
    "private": "private, is private, internal, is internal, internal only, confidential, sensitive, restricted, "
    "draft, is draft, hidden, unlisted, archived, deleted, sensitivity, confidentiality, security level",
    "requester": "requester, requester name, customer, customer name, reporter, contact name",
}
PLURAL = "s"  # "Questions" and "Answers" head a sheet too

# Values of those columns, in small letters and without spaces or signs. Any that is not listed holds its row back.
UNSOLVED = re.compile(
    r"new|open|(?:on)?hold|spam|deleted|(?:reopen|pending|inprogress|a?waiting|un(?:re)?solved|cancel).*"
)
_PUBLIC = "public published live visible everyone all external"
SOLVED = frozenset(
    f"{_PUBLIC} solved resolved closed done complete completed fixed answered approved active publish"
    " closedcomplete closedresolved closedsolved".split()
)
PUBLIC = frozenset(f"{_PUBLIC} true yes y 1 x ✓ ✔ ☑ ✅".split())
APPROVED = frozenset(["approved", "true", "yes", "y", "1", "x", "✓", "✔", "☑", "✅"])
FOR_AGENTS = frozenset(
    ["agents", "agent", "agentsonly", "agentonly", "internal", "internalonly", "staff", "staffonly"]
)
NOT_PRIVATE = frozenset(["", "-", "false", "no", "n", "0", "public"])
EMPTY = "(empty)"  # how a report names an empty cell, and a user accepts it
UNFINISHED_FOLDERS = frozenset(["drafts", "draft", "unpublished"])
PRIVATE_FOLDERS = frozenset(["private", "internal"])

NOT_FIXED = frozenset(
    ["duplicate", "wontdo", "wontfix", "cannotreproduce", "declined", "incomplete", "cancelled"]
)
DONE = frozenset(["done", "closed", "resolved", "completed"])

# In a JSON file, the records may stand under one of these.
LIST_KEYS = frozenset(
    ["tickets", "articles", "results", "cases", "issues", "items", "data", "records", "rows"]
)
SINGLE_KEYS = frozenset(["ticket", "article"])  # or one record, as an API returns it


def says_private(column: str, value: str) -> bool:
    """Of a column that is not known as a status or a visibility. Both are in small letters, without spaces."""
    is_unsolved = column in ("solved", "issolved", "resolved", "isresolved") and value in (
        "no",
        "n",
        "false",
        "0",
    )
    return is_unsolved or value in ("confidential", "restricted", "internalonly", "staffonly", "agentsonly")
