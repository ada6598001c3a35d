"""The requester's name: from the export's own fields, from greetings and from signatures."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from helpdesk.privacy.findings import Finding, before, without_links
from helpdesk.text.english import names as english
from helpdesk.text.english import people_cues as cues
from helpdesk.text.english.cues import INSTRUCTION
from helpdesk.text.english.frequencies import is_english, is_english_word, word_frequencies
from helpdesk.text.english.people import PARTICLES, is_given_name, is_name, is_ordinary, is_surname
from helpdesk.text.words import fold

_HOME_FOLDER = re.compile(
    r"(?:[\\/]Users|\\users|/home|Documents and Settings)[\\/]([^\W\d_][\w.-]{1,30})(?=[\\/])"
)
# Characters that are searched. More finds a few more names, and slows every import.
_OPENING, _TAIL, _LAST_WORDS, _BEFORE = 400, 900, 50, 24
_SHORTEST_IN_A_HANDLE = 4  # letters of a name
_WORD = re.compile(r"(?<![^\W_])(?:(?<!\w-)|(?![a-z]))[^\W_]++(?!['’]t)")
_WORD_BEFORE, _WORD_AFTER = (
    re.compile(r"(?<![\w'’])([^\W\d_]{3,20}) $"),
    re.compile(r"[ -]((?:O['’])?[^\W\d_]{2,20})\b(?!['’]t)"),
)
_BETWEEN_PARTS = re.compile(rf"[,./_'’-]? ?(?:(?:{'|'.join(PARTICLES)}|[A-Z]\.?) ){{0,2}}")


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
            or (_is_a_word(addressed["name"]) and not is_given_name(addressed["name"]))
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


class KnownNames:
    """Finds these people wherever they stand, in one pass however many they are."""

    def __init__(self, names: Iterable[str]) -> None:
        self._parts: set[str] = set()
        for name in names:
            words = re.findall(r"\w{2,}", fold(name.partition("@")[0]))
            self._parts.update(
                word for word in words if word not in english.NOT_NAMES and word not in PARTICLES
            )
        self._in_handles = {
            part for part in self._parts if len(part) >= _SHORTEST_IN_A_HANDLE and not is_ordinary(part)
        }

    def find(self, text: str, by_customer: bool) -> Iterator[Finding]:
        text = without_links(text)
        for folder in _HOME_FOLDER.finditer(text) if "/" in text or "\\" in text else ():
            if folder[1].lower() not in english.NOT_NAMES:
                yield Finding(*folder.span(1), "name")
        runs: list[list[re.Match[str]]] = []
        for word in _WORD.finditer(text) if self._parts else ():
            if (folded := fold(word[0])) not in self._parts:
                if self._is_their_handle(folded):
                    yield Finding(*word.span(), "user name")
            elif runs and _BETWEEN_PARTS.fullmatch(text, runs[-1][-1].end(), word.start()):
                runs[-1].append(word)
            else:
                runs.append([word])
        for run in runs:
            if len({fold(word[0]) for word in run}) > 1 or _is_meant_as_a_name(text, run[0], by_customer):
                yield _whole_name(text, run[0].start(), run[-1].end())

    def _is_their_handle(self, word: str) -> bool:
        """As in "jsmith", "smith85" or "josmith"."""
        if word in word_frequencies():  # as nearly all are
            return False
        letters = word.rstrip("0123456789_")
        forms = (letters, letters[1:], letters[2:], letters[:-1])
        is_joined = len(letters) > _SHORTEST_IN_A_HANDLE and any(
            letters[:at] in self._parts and letters[at:] in self._parts
            for at in range(2, min(len(letters), _BEFORE) - 1)
        )
        return (
            (is_joined or not self._in_handles.isdisjoint(forms))
            and not is_english(word)
            and not is_ordinary(word)
        )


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
        yield Finding(end - len(rest), end, "signature")


def _signed(question: str) -> re.Match[str] | None:
    """The pattern is slow, so it is tried only where a closing word stands."""
    tail = question[-_TAIL:]
    lower = tail.lower()
    starts = sorted(at for closing in english.SIGNED_HINTS if (at := lower.rfind(closing)) >= 0)
    matches = chain((english.SIGNED.match(tail, at) for at in starts), english.NAME_BLOCK.finditer(tail))
    return next(filter(_name, matches), None)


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
    if not match["name"]:
        return "" if is_ordinary(name) else name
    is_rare = len(words) == 1 and not is_english_word(name) and not is_ordinary(words[0])
    return (
        name
        if not name.isupper() and (is_name(name) or is_rare or (len(words) == 1 and is_given_name(name)))
        else ""
    )


def _whole_name(text: str, start: int, end: int) -> Finding:
    """With a given name before it or a surname after it, where only one part was known."""
    first = _WORD_BEFORE.search(before(text, start, _BEFORE))
    if (
        first
        and first[1][0].isupper() == text[start].isupper()
        and is_given_name(first[1])
        and _is_rare(first[1])
    ):
        start -= len(first[0])
    last = _WORD_AFTER.match(text, end)
    if last and _is_rare(last[1]) and (last[0][0] == "-" or last[1][0].isupper() == text[start].isupper()):
        end = last.end() if last[0][0] == "-" or is_surname(last[1]) else end
    return Finding(start, end, "name")


def _is_a_word(word: str) -> bool:
    return is_ordinary(word.lower()) or bool(INSTRUCTION.match(word))


def _is_rare(word: str) -> bool:
    return fold(word) not in english.NOT_NAMES and not is_ordinary(word.lower())


def _is_meant_as_a_name(text: str, word: re.Match[str], by_customer: bool) -> bool:
    """A customer named Mark Page still has to "mark the message" on the "Sign in Page"."""
    lower, lead, rest = (
        word[0].lower(),
        before(text, word.start(), _BEFORE),
        text[word.end() : word.end() + _BEFORE],
    )
    if not is_ordinary(lower) and lower not in english.ALSO_VERBS:
        return True
    if (
        cues.ADDRESSES_BEFORE.search(lead)
        or cues.TITLE_BEFORE.search(lead)
        or cues.RELATION_BEFORE.search(lead)
    ):
        return True
    if word[0].islower() or cues.THING_BEFORE.search(lead):
        return False
    if re.search(r"(?:^|[.!?] |\n|\d[.)] |[-*>] )$", lead):
        return not re.match(r" \w", rest) or bool(cues.SAYS_AFTER.match(rest))
    in_a_label = re.match(r" [A-Z]", rest) or re.search(r"\b[A-Z]\w+ (?:(?:in|to|of|a|as) )?$", lead)
    return not in_a_label and (
        by_customer
        or lead.endswith(", ")
        or bool(
            cues.PERSON_AFTER.match(rest) or cues.VERB_AFTER.match(rest) or cues.PERSON_BEFORE.search(lead)
        )
    )
