"""Issues from `gh issue list --json`."""

import re

from helpdesk.cases import Content
from helpdesk.transfer.readers.columns import as_text
from helpdesk.transfer.readers.records import ReadContext, Record, RejectedRow, Row
from helpdesk.transfer.readers.threads import with_thread
from helpdesk.transfer.readers.tickets import Item, message, texts, unsolved

FIELDS = "number,title,body,state,stateReason,url,author,comments,labels,createdAt"
_BOT = re.compile(r"\bbot\b|^app/|^(?:github-actions|dependabot|stale|codecov|renovate)$", re.I)  # logins
_TEAM = ("OWNER", "MEMBER", "COLLABORATOR")
_TEMPLATE_HINT = re.compile(r"<!--.*?-->", re.S)


def is_issue(item: Item) -> bool:
    return {"number", "title", "state"} <= item.keys()


def issue(line: int, item: Item, reading: ReadContext) -> Row:
    source_id, reason = as_text(item["number"]), as_text(item.get("stateReason")).upper()
    if as_text(item["state"]).upper() != "CLOSED" or reason not in ("", "COMPLETED"):
        return unsolved(line, source_id, reason or item["state"])
    if not isinstance(item.get("comments"), list):
        return RejectedRow(
            line,
            f"Issue {source_id} has no comments. Export with: gh issue list --state closed --limit 100000 --json {FIELDS}",
        )
    author = item.get("author") or {}
    thread = [
        message(
            _login(post),
            from_customer=_login(post) == _login(item),
            text=_TEMPLATE_HINT.sub("", as_text(post.get("body"))),
        )
        for post in (item, *item["comments"])
        if post is item or not (post.get("isMinimized") or _BOT.search(_login(post)))
    ]
    staff = [_login(post) for post in item["comments"] if post.get("authorAssociation") in _TEAM]
    labels = texts(*(label.get("name") for label in item.get("labels") or ()))
    content = Content(title=as_text(item["title"]), tags=labels, url=as_text(item.get("url")))
    names = texts(author.get("login"), author.get("name"))
    return with_thread(
        Record(line, source_id, content, as_text(item.get("createdAt")), names=names), thread, staff
    )


def _login(post: Item) -> str:
    return as_text((post.get("author") or {}).get("login"))
