"""Stack Exchange's `Posts.xml`. A row is a question, together with its accepted answer."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from helpdesk.cases import Content
from helpdesk.errors import BadFile
from helpdesk.transfer.readers import markup
from helpdesk.transfer.readers.columns import as_text
from helpdesk.transfer.readers.records import (
    ReadContext,
    Record,
    RejectedRow,
    Row,
    Rows,
    Source,
    read_or_reject,
    withdrawal,
)

Post = dict[str, str]
_QUESTION = "1"


def read_posts(path: Path, reading: ReadContext) -> Rows:
    """Two passes, since an answer can stand before its question. Only unpaired posts stay in memory."""
    reading.format = "Stack Exchange posts"
    if not reading.site:
        reading.remark(
            "The licence asks for a link to each post. Import again and name the site, such as superuser.com."
        )
    accepted = {int(id_) for _, post in _posts(path) if (id_ := post.get("AcceptedAnswerId", "")).isdecimal()}
    questions: dict[str, tuple[int, Post]] = {}
    answers: dict[str, Post] = {}
    for line, post in _posts(path):
        id_ = post.get("Id", "")
        if post.get("PostTypeId") == _QUESTION:
            if not (id_ := post.get("AcceptedAnswerId", "")):
                record = Record(
                    line,
                    post.get("Id", ""),
                    Content(title=as_text(post.get("Title"))),
                    source=_source(reading.site),
                )
                yield withdrawal(record, f"Question {post.get('Id')} has no accepted answer.")
                continue
            questions[id_] = (line, post)
        elif id_.isdecimal() and int(id_) in accepted:
            answers[id_] = post
        if id_ in questions and id_ in answers:
            first, question = questions.pop(id_)
            yield read_or_reject(_case, first, question, answers.pop(id_), reading.site)
    for line, post in questions.values():
        yield RejectedRow(line, f"The accepted answer of question {post.get('Id')} is not in the file.")


def _case(line: int, question: Post, answer: Post, site: str) -> Row:
    text = markup.from_html(answer.get("Body", ""))
    if not text and markup.has_image(answer.get("Body", "")):
        return RejectedRow(line, f"The answer to question {question['Id']} is only an image.")
    content = Content(
        title=as_text(question.get("Title")),
        question=markup.from_html(question.get("Body", "")),
        answer=text,
        tags=tuple(re.findall(r"[^<>|]+", question.get("Tags", ""))),
        url=f"https://{site}/questions/{question['Id']}" if site else "",
    )
    return Record(line, question["Id"], content, question.get("CreationDate", ""), source=_source(site))


def _source(site: str) -> Source:
    return Source(site, is_system=bool(site))


def _posts(path: Path) -> Iterator[tuple[int, Post]]:
    try:
        with path.open("rb") as file:
            events = iterparse(file, ("start",))
            _, root = next(events)
            if root.tag != "posts":
                raise BadFile(
                    f"{path.name} is XML, but not Stack Exchange's Posts.xml, the only XML that can be read."
                )
            for number, (_, element) in enumerate(events, 1):
                if element.tag != "row" or len(element):
                    raise BadFile(f"{path.name} holds other elements than plain <row>s.")
                yield number, element.attrib
                root.clear()
    except (ParseError, DefusedXmlException) as error:
        raise BadFile(f"{path.name} is not usable XML: {error}.") from error
