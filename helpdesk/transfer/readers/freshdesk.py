"""From Freshdesk's API: tickets with their conversations, and solution articles."""

from helpdesk.cases import Content
from helpdesk.fields import Audience
from helpdesk.transfer.readers import markup, references, standing
from helpdesk.transfer.readers.columns import as_text
from helpdesk.transfer.readers.records import ReadContext, Record, RejectedRow, Row, Source
from helpdesk.transfer.readers.tickets import Item, message, texts, unsolved, with_thread

_RESOLVED, _CLOSED = 4, 5
_PUBLISHED = 2  # an article's status
_EVERYONE = 1  # a folder's visibility
_TICKETS, _ARTICLES = Source("freshdesk", is_system=True), Source("freshdesk articles", is_system=True)


def is_ticket(item: Item) -> bool:
    return "subject" in item and bool(
        item.keys() & {"conversations", "description_text", "fr_escalated", "responder_id"}
    )


def ticket(line: int, item: Item, reading: ReadContext) -> Row:
    source_id, customer, conversations = (
        as_text(item.get("id")),
        item.get("requester_id"),
        item.get("conversations"),
    )
    as_of = as_text(item.get("updated_at"))
    if item.get("spam") or item.get("deleted"):
        return unsolved(line, _TICKETS, source_id, "spam or deleted", as_of=as_of)
    if item.get("status") not in (_RESOLVED, _CLOSED):
        return unsolved(line, _TICKETS, source_id, item.get("status"), as_of=as_of)
    if not isinstance(conversations, list):
        return RejectedRow(
            line,
            f"Ticket {source_id} has no `conversations`, which Freshdesk leaves out of its lists. "
            f"Fetch each ticket from /api/v2/tickets/{source_id}?include=conversations.",
        )
    if not all(isinstance(entry.get("private"), bool) for entry in conversations):
        reading.remark("Some conversations have no `private` flag. They were treated as private notes.")
    thread = [
        message(customer, from_customer=True, text=item.get("description_text"), html=item.get("description"))
    ]
    thread += [
        message(
            entry.get("user_id"),
            from_customer=bool(entry.get("incoming"))
            or (customer is not None and entry.get("user_id") == customer),
            private=entry.get("private") is not False,
            text=entry.get("body_text"),
            html=entry.get("body"),
        )
        for entry in sorted(conversations, key=lambda entry: as_text(entry.get("created_at")))
    ]
    requester = item.get("requester") or {}
    record = Record(
        line,
        source_id,
        Content(
            title=as_text(item["subject"]),
            category=as_text(item.get("type")),
            tags=texts(*item.get("tags") or ()),
        ),
        as_text(item.get("created_at")),
        source=_TICKETS,
        as_of=as_of,
        names=texts(requester.get("name"), requester.get("email"), item.get("name")),
        team=texts(item.get("support_email"), *(entry.get("support_email") for entry in conversations)),
    )
    return with_thread(record, thread, texts(item.get("responder_id")))


def is_article(item: Item) -> bool:
    return {"title", "description", "folder_id"} <= item.keys()


def article(line: int, item: Item, reading: ReadContext) -> Row:
    references.note_remote_pictures(as_text(item["description"]), as_text(item.get("id")), reading)
    record = Record(
        line,
        as_text(item.get("id")),
        Content(
            title=as_text(item["title"]),
            answer=markup.from_html(as_text(item["description"])),
            tags=texts(*item.get("tags") or ()),
        ),
        as_text(item.get("created_at")),
        source=_ARTICLES,
        hold=_reason_to_hold(item, reading.audience),
        suspicion=""
        if "folder_visibility" in item
        else "Freshdesk's list does not say who may see an article's folder",
    )
    return standing.as_article(record)


def _reason_to_hold(item: Item, audience: Audience) -> str:
    if item.get("status") != _PUBLISHED:
        return "Freshdesk has them as drafts"
    is_open = audience is Audience.AGENTS or item.get("folder_visibility", _EVERYONE) == _EVERYONE
    return "" if is_open else "their folder is not for everyone"
