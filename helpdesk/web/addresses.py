"""The addresses that pages, replies and search engines are given."""

from urllib.parse import quote

from flask import request

from helpdesk.cases import Case, page_path
from helpdesk.web.current import settings

_QUESTION = "{question}"
_LONGEST_QUESTION = 1_500  # characters once it is encoded; servers refuse longer addresses


def absolute(path: str) -> str:
    return (settings().url or request.url_root).rstrip("/") + quote(path, safe="/?=&%+")


def of_case(case: Case, external: bool = False) -> str:
    path = page_path(case.id, case.headline)
    return absolute(path) if external else request.script_root + quote(path)


def ticket_form(question: str = "") -> str:
    """The team's own, with the question in place of {question}."""
    encoded = ""
    for piece in (quote(character, safe="", errors="replace") for character in question):
        if len(encoded) + len(piece) > _LONGEST_QUESTION:
            break
        encoded += piece
    return settings().ticket_url.replace(_QUESTION, encoded)
