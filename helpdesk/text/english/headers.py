"""What people call the columns of their files, and the values that mean solved or public."""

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
    "notes": "notes, internal notes, private notes, internal note, private note",
    "status": "status, state",
    "public": "public, is public, published, visible, visibility",
    "private": "private, is private, internal, confidential, draft",
    "requester": "requester, requester name, customer, customer name, reporter, contact name",
}

# Statuses start with these. They are compared in small letters, without spaces or signs.
UNSOLVED = (
    "new",
    "open",
    "reopen",
    "pending",
    "hold",
    "onhold",
    "inprogress",
    "waiting",
    "awaiting",
    "unresolved",
    "unsolved",
    "cancel",
    "spam",
)
NOT_PUBLIC = ("draft", "archived", "private", "internal", "deleted", "unpublished")
# Any other value of a visibility column holds the row back.
PUBLIC = frozenset(
    ["", "true", "yes", "y", "1", "x", "public", "published", "visible", "everyone", "all", "external"]
)
NOT_PRIVATE = frozenset(["", "false", "no", "n", "0", "public"])


NOT_FIXED = frozenset(
    ["duplicate", "wontdo", "wontfix", "cannotreproduce", "declined", "incomplete", "cancelled"]
)
DONE = frozenset(["done", "closed", "resolved", "completed"])

# In an article's front matter: the keys that stand for a status, for "public" and for "private".
VISIBILITY_KEYS = (
    ("status", "published", "draft"),
    ("state", "visibility", "private"),
    ("status", "public", "internal"),
)


# In a JSON file, the records may stand under one of these.
LIST_KEYS = frozenset(
    ["tickets", "articles", "results", "cases", "issues", "items", "data", "records", "rows"]
)
