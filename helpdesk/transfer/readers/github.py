"""Issues from `gh issue list --json`."""

import re

from helpdesk.cases import Content
from helpdesk.transfer.readers.columns import as_text
from helpdesk.transfer.readers.records import NO_SOURCE, ReadContext, Record, RejectedRow, Row, Source
from helpdesk.transfer.readers.tickets import Item, message, texts, unsolved, with_thread

FIELDS = "number,title,body,state,stateReason,url,author,comments,labels,createdAt"
# `gh` gives a commenter's login without its "[bot]", so the commonest apps are listed.
_BOT = re.compile(
    r"""\bbots?\b|^app/|(?-i:[a-z]Bot$)|-(?:ai|app|ci|actions?|automation|service|assist)$
    |^(?:(?:dependa|dosu|msft|code|stale|sweep|triage)\w*bot|stale|codecov(?:-\w+)?|renovate|coderabbitai|copilot[\w-]*
    |linear|netlify|vercel|sonar(?:qube)?cloud|mergify|lock|welcome|no-response|issue-label-\w+)$""",
    re.I | re.X,
)
_GENERATED = re.compile(r"<!--[^>]{0,100}(?:auto-?generated|\bbot\b)", re.I)
_REPOSITORY = re.compile(r"https?://[^/]+/([^/]+/[^/]+)/issues/")
_TEAM = ("OWNER", "MEMBER", "COLLABORATOR")
_TEMPLATE_HINT = re.compile(r"<!--.*?-->", re.S)


def is_issue(item: Item) -> bool:
    comments = item.get("comments")
    has_githubs_comments = isinstance(comments, list) and any(
        isinstance(c, dict) and "authorAssociation" in c for c in comments
    )
    return {"number", "title", "state"} <= item.keys() or has_githubs_comments


def issue(line: int, item: Item, reading: ReadContext) -> Row:
    if missing := [name for name in ("number", "title", "state") if name not in item]:
        return _incomplete(line, missing)
    # Each repository counts its issues from 1.
    repository = _REPOSITORY.match(as_text(item.get("url")))
    source = Source(f"github:{repository[1]}", is_system=True) if repository else NO_SOURCE
    source_id, reason = as_text(item["number"]), as_text(item.get("stateReason")).upper()
    if as_text(item["state"]).upper() != "CLOSED" or reason not in ("", "COMPLETED"):
        return unsolved(line, source, source_id, reason or item["state"], as_text(item["title"]))
    if not isinstance(item.get("comments"), list):
        return _incomplete(line, ["comments"])
    author = item.get("author") or {}
    thread = [
        message(
            _login(post),
            from_customer=_login(post) == _login(item),
            private=bool(post.get("isMinimized")),
            text=_TEMPLATE_HINT.sub("", as_text(post.get("body"))),
        )
        for post in (item, *item["comments"])
        if post is item or not _is_automatic(post)
    ]
    staff = [_login(post) for post in item["comments"] if post.get("authorAssociation") in _TEAM]
    labels = texts(*(label.get("name") for label in item.get("labels") or ()))
    content = Content(title=as_text(item["title"]), tags=labels, url=as_text(item.get("url")))
    names = texts(author.get("login"), author.get("name"))
    return with_thread(
        Record(line, source_id, content, as_text(item.get("createdAt")), source=source, names=names),
        thread,
        staff,
    )


def _incomplete(line: int, missing: list[str]) -> RejectedRow:
    command = f"gh issue list --state all --limit 100000 --json {FIELDS}"
    return RejectedRow(line, f"The issue has no {' or '.join(missing)}. Export with: {command}")


def _is_automatic(post: Item) -> bool:
    is_bot = (post.get("author") or {}).get("is_bot")
    return bool(is_bot or _BOT.search(_login(post)) or _GENERATED.search(as_text(post.get("body"))))


def _login(post: Item) -> str:
    return as_text((post.get("author") or {}).get("login"))
