"""The requester's name: from the export's own fields, from greetings and from signatures."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from helpdesk.privacy.patterns import LINK, Finding
from helpdesk.text.english import names as english
from helpdesk.text.english.actions import CHANGING, NAVIGATING
from helpdesk.text.english.frequencies import is_english
from helpdesk.text.english.vocabulary import STOP_WORDS
from helpdesk.text.english.wordnet import wordnet
from helpdesk.text.words import fold, terms

_ONLY_VERBS = frozenset(f"{CHANGING} {NAVIGATING}".split()).difference(english.ALSO_VERBS)
_HOME_FOLDER = re.compile(r"(?:[\\/]Users|\\users|/home)[\\/]([^\W\d_][\w.-]{1,30})(?=[\\/])")
# Characters that are searched. More finds a few more names, and slows every import.
_OPENING, _TAIL, _LAST_WORDS, _BEFORE = 400, 900, 50, 12


def of_requester(title: str, question: str, answer: str) -> list[str]:
    """The names that the question is signed with, or the answer greets."""
    opening = question[:_OPENING]

    signed = _signed(question) or english.LAST_WORDS.search(question, max(0, len(question) - _LAST_WORDS))
    if (
        signed
        and signed.re is not english.SIGNED
        and re.search(rf"{english.BEFORE_A_PRODUCT}{re.escape(signed['name'])}\b", answer, re.I)
    ):
        signed = None  # a question may just as well end with the name of a product
    addressed = english.ADDRESSED.match(answer)
    if (
        addressed
        and answer[0] != "@"
        and (
            addressed["name"].endswith(english.ENDINGS_OF_OPENERS)
            or addressed["name"].lower() in _ONLY_VERBS
            or f" {addressed['name'].lower()} " in question.lower()
        )
    ):
        addressed = None  # "Actually, ...", "Restart, then ..." or "Comcast, like others, ..."
    matches = [
        english.GREETED.match(answer) or addressed,
        signed,
        english.INTRODUCED.search(opening) if english.may_introduce(opening) else None,
    ]
    # A word of the title is a product far more often than a person.
    return [
        name
        for name in map(_name, matches)
        if name and (" " in name or name.lower() not in title.lower().split())
    ]


def find(text: str, names: Iterable[str]) -> Iterator[Finding]:
    yield from ((*m.span(1), "name") for m in _home_folders(text) if m[1].lower() not in english.NOT_NAMES)
    lower = text.lower()
    for name in names:
        parts = [part for part in re.split(r"[\s,]+", name) if len(part.strip(".")) > 1]
        forms = [name, " ".join(reversed(parts)), *parts]
        for form in dict.fromkeys(forms if name.isascii() else [*forms, *map(fold, forms)]):
            if form and form.lower() in lower and form.lower() not in english.NOT_NAMES:
                yield from _occurrences(text, form)


def signature(question: str) -> Iterator[Finding]:
    """The lines under a signed name, which hold job titles and street addresses."""
    match = _signed(question)
    if (
        match
        and _name(match)
        and (rest := match["rest"].lstrip(", \n"))
        and not english.NOT_A_SIGNATURE.search(rest)
    ):
        end = len(question) - len(match.string) + match.end("rest")
        yield end - len(rest), end, "signature"


def _signed(question: str) -> re.Match[str] | None:
    """The pattern is slow, so it is tried only where a closing word stands."""
    tail = question[-_TAIL:]
    lower = tail.lower()
    starts = sorted(at for closing in english.SIGNED_HINTS if (at := lower.rfind(closing)) >= 0)
    matches = chain((english.SIGNED.match(tail, at) for at in starts), english.NAME_BLOCK.finditer(tail))
    return next(filter(_name, matches), None)


def _home_folders(text: str) -> Iterable[re.Match[str]]:
    return (
        _HOME_FOLDER.finditer(LINK.sub(lambda link: " " * len(link[0]), text))
        if "sers" in text or "/home" in text
        else ()
    )


def _name(match: re.Match[str] | None) -> str:
    if match is None:
        return ""
    name = match["name"] or match.groupdict().get("handle") or ""
    words = fold(name).replace(".", " ").split()
    if len(name) < 2 or any(word in english.NOT_NAMES for word in words if len(word) > 1):
        return ""
    if match["name"] and match.re not in (english.LAST_WORDS, english.NAME_BLOCK):
        return name
    # Without a closing word before it, or in small letters, it must look unlike ordinary words.
    lone = len(words) == 1 and name[0].isupper() and not name.endswith(english.ENDINGS_OF_WORDS)
    return name if not name.isupper() and (lone or not all(map(is_ordinary, words))) else ""


def is_ordinary(word: str) -> bool:
    """Whether it is a common word, and not only a common name."""
    return all(map(is_english, terms(word))) and (word in STOP_WORDS or wordnet().is_common_word(word))


def _occurrences(text: str, form: str) -> Iterator[Finding]:
    links = [range(*link.span()) for link in LINK.finditer(text)]
    for match in re.finditer(rf"(?<!\w)(?<!\w-){re.escape(form)}(?!\w|['’]t)", text, re.I):
        word, before = match[0], text[max(0, match.start() - _BEFORE) : match.start()]
        if any(match.start() in link for link in links):
            continue
        if (
            " " not in word
            and word.islower()
            and is_ordinary(word)
            and not english.GREETING_BEFORE.search(before)
        ):
            continue  # "mark the message", from a customer named Mark
        opens = re.search(r"(?:^|[.!?] |\n|\d[.)] |[-*>] )$", before) and re.match(
            r" [a-z]", text[match.end() :]
        )
        if not (opens and word.lower() in english.ALSO_VERBS):
            yield *match.span(), "name"
