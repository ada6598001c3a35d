"""Tickets from Freshdesk's API, with their conversations."""

from helpdesk.cases import Content
from helpdesk.transfer.readers.columns import as_text
from helpdesk.transfer.readers.records import ReadContext, Record, RejectedRow, Row
from helpdesk.transfer.readers.threads import with_thread
from helpdesk.transfer.readers.tickets import Item, message, texts, unsolved

_RESOLVED, _CLOSED = 4, 5


def is_ticket(item: Item) -> bool:
    return "subject" in item and bool(item.keys() & {"conversations", "description_text"})


def ticket(line: int, item: Item, reading: ReadContext) -> Row:
    source_id, customer, conversations = (
        as_text(item.get("id")),
        item.get("requester_id"),
        item.get("conversations"),
    )
    if item.get("spam") or item.get("deleted"):
        return unsolved(line, source_id, "spam or deleted")
    if item.get("status") not in (_RESOLVED, _CLOSED):
        return unsolved(line, source_id, item.get("status"))
    if not isinstance(conversations, list):
        return RejectedRow(line, f"Ticket {source_id} has no `conversations`. Fetch them with the ticket.")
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
        names=texts(requester.get("name"), requester.get("email"), item.get("name")),
        team=texts(item.get("support_email"), *(entry.get("support_email") for entry in conversations)),
    )
    return with_thread(record, thread)
