"""mbox and eml. A row is one thread, joined by Message-ID, In-Reply-To and References."""

import email
import email.message
import email.policy
import hashlib
import mailbox
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from email.utils import getaddresses, parsedate_to_datetime
from functools import partial
from pathlib import Path

from scipy.cluster.hierarchy import DisjointSet

from helpdesk.cases import Content
from helpdesk.imported import Message
from helpdesk.text import messages
from helpdesk.text.english.messages import AUTOMATIC_SUBJECT, FORM_SENDER, MAILING_LIST, SUBJECT_PREFIX
from helpdesk.text.words import terms
from helpdesk.transfer.readers.columns import as_text
from helpdesk.transfer.readers.mail_bodies import attached_pictures, body_text, has_image
from helpdesk.transfer.readers.records import (
    ReadContext,
    Record,
    RejectedRow,
    Row,
    Rows,
    Source,
    read_or_reject,
)
from helpdesk.transfer.readers.tickets import texts, with_thread

Loader = Callable[[], bytes]

_HOLD = "mail does not say which messages were internal, or whether the problem was solved"


def read_mail(paths: Sequence[Path], reading: ReadContext) -> Rows:
    """Mailboxes and single mails, read together: a question lies in the inbox, and its reply among the sent mail."""
    with ExitStack() as boxes:
        loaders: list[Loader] = []
        for path in paths:
            with path.open("rb") as file:
                is_mailbox = file.read(5) == b"From "
            if is_mailbox:
                box = boxes.enter_context(closing(mailbox.mbox(path, create=False)))
                loaders += [partial(_unescaped, box, number) for number in box.iterkeys()]
            else:
                loaders.append(path.read_bytes)
        yield from _read(loaders, reading)


def _unescaped(box: mailbox.mbox, number: str) -> bytes:
    """A mailbox puts ">" before a line that starts with "From ", which would pass for a quote."""
    return re.sub(rb"(?m)^>(>*From )", rb"\1", box.get_bytes(number))


def _read(loaders: list[Loader], reading: ReadContext) -> Rows:
    """The first pass reads headers only, so that just one thread at a time is in memory."""
    reading.format = "mail threads"
    linked, subjects = DisjointSet(range(len(loaders))), []
    for number, load in enumerate(loaders):
        headers = BytesHeaderParser().parsebytes(load())
        subjects.append(_subject(headers))
        for id_ in re.findall(
            r"<[^<>\s]+>",
            " ".join(str(headers[name]) for name in ("Message-ID", "In-Reply-To", "References")),
        ):
            linked.add(id_)
            linked.merge(number, id_)
    for numbers in sorted(sorted(n for n in members if isinstance(n, int)) for members in linked.subsets()):
        for own in _by_problem(numbers, subjects):
            yield read_or_reject(_thread, own[0] + 1, [loaders[number] for number in own])


def _subject(headers: email.message.Message) -> tuple[frozenset[str], bool]:
    """Its terms, without a list's or a ticket's tag; and whether it is a reply's."""
    text = re.sub(
        r"\[[^][]*\] *",
        "",
        str(email.policy.default.header_factory("Subject", str(headers["Subject"] or ""))),
    )
    return frozenset(terms(SUBJECT_PREFIX.sub("", text))), bool(SUBJECT_PREFIX.match(text))


def _by_problem(numbers: list[int], subjects: list[tuple[frozenset[str], bool]]) -> list[list[int]]:
    """People answer an old mail to ask something new. A fresh subject that gets replies of its own shows that."""
    asked = {subjects[number][0] for number in numbers if not subjects[number][1]}
    answered = {subjects[number][0] for number in numbers if subjects[number][1]}
    first = subjects[numbers[0]][0]
    problems = defaultdict(list)
    for number in numbers:
        own = subjects[number][0]
        is_new = own in asked and own in answered and not (own <= first or first <= own)
        problems[own if is_new else first].append(number)
    return list(problems.values())


def _thread(line: int, loaders: list[Loader]) -> Row:
    parsed = (email.message_from_bytes(load(), policy=email.policy.default) for load in loaders)
    distinct = {mail["Message-ID"] or number: mail for number, mail in enumerate(parsed)}
    mails = sorted(
        (mail for mail in distinct.values() if not _is_automatic(mail) and not _is_unsent_or_spam(mail)),
        key=_order,
    )
    if not mails:
        return RejectedRow(line, "It is an automatic message, a draft or spam.", "skipped")
    first = mails[0]
    # A saved reply stands alone, with the question quoted below it.
    is_reply = bool(first["In-Reply-To"] and SUBJECT_PREFIX.match(str(first["Subject"])))
    lone_reply = len(mails) == 1 and bool(first["In-Reply-To"] or SUBJECT_PREFIX.match(str(first["Subject"])))
    name, customer = next(
        iter(_addresses(first, *["To"] if lone_reply else ["X-Original-Sender", "Reply-To", "From"])),
        ("", ""),
    )
    if FORM_SENDER.match(customer) and mails[1:]:  # a web form wrote for the customer
        name, customer = next(iter(_addresses(mails[1], "To")), (name, customer))
    lists = _list_addresses(first)
    thread = [_message(mail, customer, lists) for mail in mails]
    thread[0] = thread[0]._replace(from_customer=not lone_reply, private=False)
    if lone_reply:
        thread.insert(0, Message(customer, messages.quoted(thread[0].text), from_customer=True))
    identity = str(first["Message-ID"] or f"{first['Date']} {first['Subject']}").strip()
    record = Record(
        line,
        # A Message-ID often holds the sender's name or host, and the case number is public.
        "mail-" + hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:10],
        Content(title=SUBJECT_PREFIX.sub("", " ".join(as_text(first["Subject"]).split()))),
        sent.date().isoformat() if (sent := _sent(first)) else "",
        source=Source("mail", is_system=True),
        hold="the start of their thread is not in the file" if is_reply and not lone_reply else "",
        suspicion=_HOLD,
        agents=texts(
            *(sender for mail in mails for sender, address in _addresses(mail, "From") if address != customer)
        ),
        names=texts(name, customer),
        images=attached_pictures(mails),
        team=texts(*(address for _, address in _addresses(first, "From" if lone_reply else "To"))),
    )
    return with_thread(record, thread)


def _list_addresses(first: EmailMessage) -> set[str]:
    """A reply to a mailing list reaches the customer. One to the team's own address or group does not."""
    is_list = bool(first["List-Post"] or first["List-Id"]) and not first["X-Original-Sender"]
    return {address for _, address in _addresses(first, "To") if is_list or MAILING_LIST.search(address)}


def _message(mail: EmailMessage, customer: str, lists: set[str]) -> Message:
    # A group rewrites the sender to its own address.
    sender = next((address for _, address in _addresses(mail, "X-Original-Sender", "From")), "")
    recipients = {address for _, address in _addresses(mail, "To", "Cc")}
    internal = (
        sender != customer and bool(mail["To"] or recipients) and recipients.isdisjoint({customer, *lists})
    )
    return Message(sender, as_text(body_text(mail)), sender == customer, internal, has_image(mail))


def _addresses(mail: EmailMessage, *headers: str) -> list[tuple[str, str]]:
    found = getaddresses([str(value) for header in headers for value in mail.get_all(header, [])])
    return [(name, address.lower()) for name, address in found if address]


def _is_automatic(mail: EmailMessage) -> bool:
    flagged = (
        str(mail.get("Auto-Submitted", "no")).lower() != "no" or mail["X-Autoreply"] or mail["X-Autorespond"]
    )
    return bool(
        flagged or mail["Precedence"] == "auto_reply" or AUTOMATIC_SUBJECT.match(str(mail["Subject"]))
    )


def _is_unsent_or_spam(mail: EmailMessage) -> bool:
    labels = {label.strip().lower() for label in str(mail["X-Gmail-Labels"]).split(",")}
    return bool(
        labels & {"draft", "drafts", "spam"} or mail["X-Mozilla-Draft-Info"] or mail["X-Unsent"] == "1"
    )


def _sent(mail: EmailMessage) -> datetime | None:
    try:
        sent = parsedate_to_datetime(str(mail["Date"]))
    except ValueError:
        return None
    return sent if sent.tzinfo else sent.replace(tzinfo=UTC)


def _order(mail: EmailMessage) -> tuple[bool, float]:
    return bool(mail["In-Reply-To"] or mail["References"]), sent.timestamp() if (sent := _sent(mail)) else 0
