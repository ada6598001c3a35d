"""Jira's CSV export, in which every comment is another column named "Comment"."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from helpdesk.cases import Content
from helpdesk.text.english.headers import DONE, NOT_FIXED
from helpdesk.transfer.readers import markup
from helpdesk.transfer.readers.columns import as_text, key
from helpdesk.transfer.readers.records import Record, Row
from helpdesk.transfer.readers.threads import with_thread
from helpdesk.transfer.readers.tickets import message, texts, unsolved

_HOLD = "Jira's export does not say which comments were internal"


def is_header(cells: Sequence[str]) -> bool:
    keys = set(map(key, cells))
    return {"summary", "issuekey"} <= keys and bool(keys & {"comment", "statuscategory", "issueid"})


def issue(line: int, cells: Sequence[Any], headers: Sequence[str]) -> Row:
    every = defaultdict[str, list[str]](list)
    for header, cell in zip(headers, cells, strict=False):
        every[key(header)] += texts(cell)
    first = defaultdict(str, {name: values[0] for name, values in every.items() if values})
    status = first["statuscategory"] or first["status"]
    if key(status) not in DONE or key(first["resolution"]) in NOT_FIXED:
        return unsolved(line, first["issuekey"], f"{status} {first['resolution']}".strip())
    reporter = {first["reporter"], first["reporterid"]} - {""}
    thread = [message(first["reporter"], from_customer=True, text=markup.from_wiki(first["description"]))]
    for comment in every["comment"]:
        parts = comment.split(";", 2)  # date, author, and a body that may hold semicolons itself
        author, body = parts[1:] if len(parts) == 3 and parts[0][:1].isdigit() else ("", comment)
        thread.append(message(author, from_customer=author in reporter, text=markup.from_wiki(body)))
    content = Content(title=first["summary"], category=first["components"], tags=tuple(every["labels"]))
    return with_thread(
        Record(
            line,
            first["issuekey"],
            content,
            as_text(first["created"]),
            hold=_HOLD,
            names=texts(first["reporter"]),
        ),
        thread,
    )
