"""The requester's name: from the export's own fields, from greetings and from signatures."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from helpdesk.privacy.patterns import LINK, Finding
from helpdesk.text.english import is_english
from helpdesk.text.wordnet import wordnet
from helpdesk.text.words import STOP_WORDS, fold, terms

_WORD = r"[^\W\d_a-z][^\W\d_]*(?:['’-][^\W\d_]+)?"
_NAME = rf"(?P<name>{_WORD}(?:\.? (?:(?:van|von|de|der|den|da|di|la|bin) )*{_WORD}){{0,2}})"
_TITLE = r"(?:(?:Mrs?|Ms|Miss|Dr|Prof|Herr|Frau)\.? )?"
_GREETED = re.compile(
    rf"(?:^|\n)(?i:hi|hello|hey|dear|hallo|good (?:morning|afternoon|evening)|thanks|thank you)(?: again)?"
    rf"(?:,? |,)@?{_TITLE}(?:{_NAME}|(?P<handle>[a-z][\w.]{{2,20}}))(?= ?[,.!:;\n–-]|$)"
)
_ADDRESSED = re.compile(
    r"@?(?P<name>(?<=@)[\w.-]{2,30}\w|[A-Z][A-Za-z]{2,14}(?=,\s(?![A-Z]\w+,|and |or ))|\w{4,20}(?=,\n))"
)
_INTRODUCED = re.compile(
    rf"(?:(?i:my name is|my name's|\bname:)|(?i:\b(?:hi|hello)\W+(?:i am|i'm|this is))|^This is(?= \w+ \w+ (?:from|at)\b)"
    rf"|^(?i:hi|hello)[,!.]?(?= \w+(?: \w+)? here\b)) {_TITLE}{_NAME}"
)
_CLOSINGS = (
    "regards",
    "thank",
    "thx",
    "tia",
    "cheers",
    "sincerely",
    "best",
    "yours",
    "grü",
    "gru",
    "cordial",
    "merci",
    "appreciated",
    "\n-",
)
_CLOSING = (
    r"(?i:regards|thanks?(?: you)?(?: (?:so |very )?much|(?: a)? lot| again| all)?(?: in advance)?"
    r"(?: for [\w ]{3,40}(?=[,.!\n]))?"
    r"|thx|tia|cheers|sincerely|best(?: wishes)?|yours(?: truly| faithfully)?|grüßen?|gruß|cordialement|merci"
    r"|appreciated(?=,))"
)
_DISCLAIMER = r"(?:\n+[^\n]*(?i:confidential|intended (?:solely|only|recipient))(?s:.*))?\Z"
_SIGNED = re.compile(
    rf"(?:\b{_CLOSING}[,.!]*\s+|\n--? ?\s*)[-~/@]* ?{_TITLE}"
    rf"(?:{_NAME}|(?:(?<=[\n@-])|(?<=, ))(?P<handle>[a-z]\w{{2,15}}(?=\.?\Z)))"
    r"(?: ?\.)?(?P<rest>(?:(?:,| \W| in | *\n+)[^\n]{1,70}(?:\n+[^\n]{1,70}){0,5})?)" + _DISCLAIMER
)
_LAST_WORDS = re.compile(rf"(?:[.?!)] +|\n|\.\.)[-~/]* ?{_NAME}[.,]?\Z")
_NAME_BLOCK = re.compile(
    rf"\n\n(?=\w+ \w+){_NAME}(?P<rest>(?:\n[^\n]{{0,60}}[^\n.?!:]){{1,5}})" + _DISCLAIMER
)
_HOME_FOLDER = re.compile(r"(?:[\\/]Users|\\users|/home)[\\/]([^\W\d_][\w.-]{1,30})(?=[\\/])")
_NO_NAMES = """all everyone everybody folks guys there team support sir sirs madam friend friends community forum
people helpdesk help desk customer user users username admin administrator public default shared name yourname
yourid yourusername userid xxx xxxx xxxxx owner me again thanks thank regards cheers best kind kindly advance
anyway ok yes no solved edit update note error windows mac linux ubuntu android ios outlook gmail google yahoo
firefox chrome thunderbird mozilla apple microsoft sent ps tia not any anyone ideas much everything now too
merci danke thx cordialement myname please why nothing none
first second next well sure okay yeah yep yup nope however also otherwise meanwhile instead right good great sorry
indeed perhaps maybe hmm true correct agreed alas still yet besides afterwards sometimes often today later second
bonjour bonsoir hallo hey hi hello omg alright fine
excellent perfect wow oops interesting plus last settings tools file view menu done weird strange odd frustrating urgent"""
_NOT_NAMES = frozenset(_NO_NAMES.split()) | (STOP_WORDS - {"will"})
_ALSO_VERBS = frozenset(
    ["will", "mark", "bill", "may", "grant", "chase", "page", "read", "long", "max", "drew", "post"]
)
_TAIL = 900


def of_requester(title: str, question: str, answer: str) -> list[str]:
    """The names that the question is signed with, or the answer greets."""
    opening = question[:400]
    introduced = "name" in opening.lower() or opening[:5].lower().startswith(("hi", "hello", "this "))
    signed = _signed(question) or _LAST_WORDS.search(question, max(0, len(question) - 50))
    if (
        signed
        and signed.re is not _SIGNED
        and re.search(rf"\b(?:the|your|in|on|of|open|with) {re.escape(signed['name'])}\b", answer, re.I)
    ):
        signed = None  # a question may just as well end with the name of a product
    addressed = _ADDRESSED.match(answer)
    if (
        addressed
        and answer[0] != "@"
        and (
            addressed["name"].endswith(("ly", "ing")) or f" {addressed['name'].lower()} " in question.lower()
        )
    ):
        addressed = None  # "Actually, ..." or "Comcast, like others, ..."
    matches = [
        _GREETED.match(answer) or addressed,
        signed,
        _INTRODUCED.search(opening) if introduced else None,
    ]
    # A word of the title is a product far more often than a person.
    return [
        name
        for name in map(_name, matches)
        if name and (" " in name or name.lower() not in title.lower().split())
    ]


def find(text: str, names: Iterable[str]) -> Iterator[Finding]:
    yield from ((*m.span(1), "name") for m in _home_folders(text) if m[1].lower() not in _NOT_NAMES)
    lower = text.lower()
    for name in names:
        parts = [part for part in re.split(r"[\s,]+", name) if len(part.strip(".")) > 1]
        forms = [name, " ".join(reversed(parts)), *parts]
        for form in dict.fromkeys(forms if name.isascii() else [*forms, *map(fold, forms)]):
            if form and form.lower() in lower and form.lower() not in _NOT_NAMES:
                yield from _occurrences(text, form)


def signature(question: str) -> Iterator[Finding]:
    """The lines under a signed name, which hold job titles and street addresses."""
    match = _signed(question)
    if (
        match
        and _name(match)
        and (rest := match["rest"].lstrip(", \n"))
        and not re.search(r"\bP\.?S\b|[?]|\w{3}\.$", rest)
    ):
        end = len(question) - len(match.string) + match.end("rest")
        yield end - len(rest), end, "signature"


def _signed(question: str) -> re.Match[str] | None:
    """The pattern is slow, so it is tried only where a closing word stands."""
    tail = question[-_TAIL:]
    lower = tail.lower()
    starts = sorted(at for closing in _CLOSINGS if (at := lower.rfind(closing)) >= 0)
    matches = chain((_SIGNED.match(tail, at) for at in starts), _NAME_BLOCK.finditer(tail))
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
    if len(name) < 2 or any(word in _NOT_NAMES for word in words if len(word) > 1):
        return ""
    if match["name"] and match.re not in (_LAST_WORDS, _NAME_BLOCK):
        return name
    # Without a closing word before it, or in small letters, it must look unlike ordinary words.
    lone = len(words) == 1 and name[0].isupper() and not name.endswith(("ing", "ed", "ly"))
    return name if not name.isupper() and (lone or not all(map(is_ordinary, words))) else ""


def is_ordinary(word: str) -> bool:
    """Whether it is a common word, and not only a common name."""
    return all(map(is_english, terms(word))) and (word in STOP_WORDS or wordnet().is_common_word(word))


def _occurrences(text: str, form: str) -> Iterator[Finding]:
    links = [range(*link.span()) for link in LINK.finditer(text)]
    for match in re.finditer(rf"(?<!\w)(?<!\w-){re.escape(form)}(?!\w|['’]t)", text, re.I):
        word, before = match[0], text[max(0, match.start() - 12) : match.start()]
        if any(match.start() in link for link in links):
            continue
        if (
            " " not in word
            and word.islower()
            and is_ordinary(word)
            and not re.search(r"(?i:hi|hello|dear|hey) $|@$", before)
        ):
            continue  # "mark the message", from a customer named Mark
        opens = re.search(r"(?:^|[.!?] |\n|\d[.)] |[-*>] )$", before) and re.match(
            r" [a-z]", text[match.end() :]
        )
        if not (opens and word.lower() in _ALSO_VERBS):
            yield *match.span(), "name"
