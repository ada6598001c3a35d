"""The text of one mail: all its parts, in their charsets, with flowed lines joined (RFC 3676)."""

import codecs
from collections.abc import Iterable, Iterator
from contextlib import suppress
from email.message import MIMEPart
from itertools import islice
from typing import cast

from helpdesk import pictures
from helpdesk.errors import InvalidInput
from helpdesk.transfer.readers import markup
from helpdesk.transfer.readers.decoding import encoding_of

_MOST_PICTURES = 10  # of one thread; more are mostly logos
_SIGNATURE_RULE = "-- "  # it ends in a space, and yet is not flowed


def body_text(mail: MIMEPart) -> str:
    return "\n\n".join(filter(None, (_text(part).strip() for part in _shown_parts(mail))))


def has_image(mail: MIMEPart) -> bool:
    return any(part.get_content_maintype() == "image" for part in mail.walk())


def attached_pictures(mails: Iterable[MIMEPart]) -> dict[str, bytes]:
    """By key. One that cannot be read is passed over, as other attachments are."""
    parts = (part for mail in mails for part in mail.walk() if part.get_content_maintype() == "image")
    found = {}
    for data in islice(
        dict.fromkeys(cast(bytes, part.get_payload(decode=True)) for part in parts), _MOST_PICTURES
    ):
        with suppress(InvalidInput):
            clean = pictures.reencoded(data)
            found[pictures.key_of(clean)] = clean
    return found


def _shown_parts(part: MIMEPart) -> Iterator[MIMEPart]:
    """A picture in the middle of a mail parts its text in two. Of alternatives, the plain one is taken."""
    if part.is_attachment():
        return
    if part.get_content_type() in ("text/plain", "text/html"):
        yield part
    elif part.get_content_maintype() == "multipart":
        inner = list(part.iter_parts())
        if part.get_content_subtype() == "alternative":
            inner = sorted(inner, key=lambda one: one.get_body(("plain",)) is None)[:1]
        for one in inner:
            yield from _shown_parts(one)


def _text(part: MIMEPart) -> str:
    data = cast(bytes, part.get_payload(decode=True))
    text = data.decode(_charset(part) or encoding_of(data) or "utf-8", errors="replace")
    if part.get_content_subtype() == "html":
        return markup.from_html(text)
    if str(part.get_param("format", "")).lower() == "flowed":
        text = _unflowed(text, drops_space=str(part.get_param("delsp", "")).lower() == "yes")
    return markup.without_images(text)


def _charset(part: MIMEPart) -> str | None:
    """None where it says nothing: mail programs claim ASCII for any text, and Latin-1 for Windows-1252."""
    with suppress(LookupError):
        name = codecs.lookup(part.get_content_charset("ascii")).name
        return {"ascii": None, "iso8859-1": "cp1252"}.get(name, name)
    return None


def _unflowed(text: str, drops_space: bool) -> str:
    lines: list[str] = []
    open_depth = None  # of quoting, where the last line goes on
    for line in text.splitlines():
        bare = line.lstrip(">")
        depth, bare = len(line) - len(bare), bare.removeprefix(" ")
        flows = bare.endswith(" ") and bare != _SIGNATURE_RULE
        if flows and drops_space:
            bare = bare[:-1]
        if depth == open_depth:
            lines[-1] += bare
        else:
            lines.append(f"{'>' * depth} {bare}" if depth else bare)
        open_depth = depth if flows else None
    return "\n".join(lines)
