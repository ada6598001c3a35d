"""Zendesk's JSON export of tickets, and its help-centre articles."""

import re

from helpdesk.cases import Content
from helpdesk.fields import Audience
from helpdesk.transfer.readers import markup, references, standing
from helpdesk.transfer.readers.columns import as_text
from helpdesk.transfer.readers.records import ReadContext, Record, RejectedRow, Row, Source
from helpdesk.transfer.readers.tickets import Item, message, texts, unsolved, with_thread

_SOLVED = ("solved", "closed")  # the API's own values, in every language
_ACCOUNT = re.compile(r"https?://([\w-]+)\.zendesk\.com/")
_SYSTEM_USER = -1  # who writes the comments of triggers and automations


def is_ticket(item: Item) -> bool:
    return isinstance(item.get("status"), str) and (
        (item["status"] == "deleted" and "id" in item)
        or ("subject" in item and bool(item.keys() & {"requester_id", "requester", "comments"}))
    )


def ticket(line: int, item: Item, reading: ReadContext) -> Row:
    source_id, comments = as_text(item.get("id")), item.get("comments")
    source, as_of = _source("zendesk", item), as_text(item.get("updated_at"))
    if as_text(item["status"]).lower() not in _SOLVED:
        return unsolved(line, source, source_id, item["status"], as_of=as_of)
    if not isinstance(comments, list):
        return RejectedRow(
            line,
            f"The export has no comments for ticket {source_id}; Zendesk leaves out those of large ones.",
        )
    requester, assignee = _user(item.get("requester")), _user(item.get("assignee"))
    customer = item.get(
        "requester_id", requester.get("id", comments[0].get("author_id") if comments else None)
    )
    if not all(isinstance(comment.get("public"), bool) for comment in comments):
        reading.remark("Some comments have no `public` flag. They were treated as private notes.")
    # `description` repeats the first comment even where that is private, so it is never read.
    thread = [
        message(
            comment.get("author_id"),
            from_customer=comment.get("author_id") == customer,
            private=comment.get("public") is not True,
            text=comment.get("body") or comment.get("plain_body"),
            html=comment.get("html_body"),
        )
        for at, comment in enumerate(comments)
        if at == 0 or not _is_automatic(comment)
    ]
    sender = ((item.get("via") or {}).get("source") or {}).get("from") or {}
    record = Record(
        line,
        source_id,
        Content(title=as_text(item["subject"]), tags=texts(*item.get("tags") or ())),
        as_text(item.get("created_at")),
        source=source,
        as_of=as_of,
        hold="they began as private tickets, so their subject may be private"
        if (thread and thread[0].private) or item.get("is_public") is False
        else "",
        names=texts(requester.get("name"), requester.get("email"), sender.get("name")),
        agents=texts(assignee.get("name")),
        team=texts(item.get("recipient")),
    )
    return with_thread(record, thread, texts(item.get("assignee_id"), assignee.get("id")))


def _source(kind: str, item: Item) -> Source:
    account = _ACCOUNT.match(as_text(item.get("url")))
    return Source(f"{kind}:{account[1]}" if account else kind, is_system=True)


def _user(given: object) -> Item:
    return given if isinstance(given, dict) else {}


def _is_automatic(comment: Item) -> bool:
    return comment.get("author_id") == _SYSTEM_USER or (comment.get("via") or {}).get("channel") == "rule"


def is_article(item: Item) -> bool:
    return {"title", "body"} <= item.keys() and bool(
        item.keys() & {"draft", "user_segment_id", "section_id", "locale"}
    )


def article(line: int, item: Item, reading: ReadContext) -> Row:
    body = as_text(item["body"])
    references.note_remote_pictures(body, as_text(item.get("id")), reading)
    answer = markup.from_html(body)
    if not answer and markup.has_image(body):
        return RejectedRow(line, f"Article {item.get('id')} is only an image.")
    is_for_a_segment = item.get("user_segment_id") is not None or item.get("user_segment_ids")
    restricted = item.get("draft") or (is_for_a_segment and reading.audience is Audience.EVERYONE)
    record = Record(
        line,
        as_text(item.get("id")),
        Content(
            title=as_text(item["title"]),
            answer=answer,
            tags=texts(*item.get("label_names") or ()),
            url=as_text(item.get("html_url")),
        ),
        as_text(item.get("created_at")),
        source=_source("zendesk articles", item),
        as_of=as_text(item.get("updated_at")),
        hold="Zendesk has them as drafts or for a segment of users only" if restricted else "",
    )
    return standing.as_article(record)
