"""Passwords, PINs, tokens and keys."""

import re
from collections.abc import Iterator

from helpdesk.privacy.patterns import Finding
from helpdesk.text.english import is_english
from helpdesk.text.words import stems

_TOKEN = re.compile(
    r"""\b(?:(?:gh[pousr]|github_pat|[sr]k_(?:live|test)|whsec|hf|npm)_\w{16,}|(?:sk|xox[abprs]|glpat)-[\w-]{16,}
    |A[KS]IA[0-9A-Z]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)
    |-----BEGIN[ A-Z]*PRIVATE\ KEY-----[^-]*(?:-----END[ A-Z]*-----)?""",
    re.X,
)
_TOKEN_HINTS = ("_", "sk-", "xox", "glpat", "AKIA", "ASIA", "AIza", "eyJ", "-BEGIN")
_IN_LINK = re.compile(
    r"://[^\s/:@]+:([^\s/@]+)@|[?&](?:\w*token|\w*key|secret|sig(?:nature)?|password|pwd|auth)=([^\s&#)]{8,})",
    re.I,
)
_LABELS = re.compile(
    "pass|pw|pin|cv[vc]|login|token|secret|bearer|authorization:|api|access|licen|product|private|recovery"
)
_LABELLED = re.compile(
    r"""(?:(?P<password>(?<![a-z])(?:pass(?:word|wort|code|phrase|wd|(?=\ ?[:=]))|pwd?|pin(?:\ code)?|cv[vc]
      |login:?\ \S+\ /))
    |token|secret|(?<![a-z])(?:api|access|licen[cs]e|product|private|recovery)[ _-]?key|bearer|authorization:\ basic)
    (?:\ for\ [\w@. ]{1,30}?|\ (?:that\ )?(?:i|we)\ \w+(?:\ \w+)?)?(?:["']|\*\*)?
    (?P<link>[ \t]*[:=](?:\*\*)?[ \t]*\n?|\ [-–]\ |\ (?:is|was|to)(?:\ now|\ set\ to)?:?\ +|\ +\(?)
    (?:(?P<quote>["'`“])(?P<quoted>[^\n"'`”]{3,80})["'`”]
      |(?P<value>[a-z]{4}(?:\ [a-z]{4}){3}(?=[.,\n]|$)|(?:(?!&\w+=)[^\s"'`”]){3,512}))""",
    re.I | re.X,
)
_PLACEHOLDER = re.compile(
    r"""[\[<({%]|\$(?:\{|[A-Z_]+$)|[*x•]+$|https?:|0x|\d+(?:th|x|-\w+)$|(?:oauth|xoauth|sha|md|utf|tls|pop|win|base)[\d.-]*$
    |(?:none|null|true|false|yes|normal|password|required|incorrect|invalid|wrong|empty|blank|expired)\W*$""",
    re.I | re.X,
)
_WORDS = re.compile(r"[a-z]+(?:[/>-][a-z]+)+$", re.I)  # "case-sensitive", "wrong/expired"


def secrets(text: str) -> Iterator[Finding]:
    if any(hint in text for hint in _TOKEN_HINTS):
        yield from ((*match.span(), "token") for match in _TOKEN.finditer(text))
    if "://" in text and ("=" in text or "@" in text):
        yield from ((*match.span(match.lastindex or 0), "token") for match in _IN_LINK.finditer(text))
    lower = text.replace("İ", "I").lower()  # the one letter whose small form is longer
    # The pattern is slow, so it is tried only where one of its words stands.
    for match in filter(None, (_LABELLED.match(text, label.start()) for label in _LABELS.finditer(lower))):
        part = "quoted" if match["quote"] else "value"
        value = match[part] if match["quote"] else match[part].rstrip(".,;:)?")
        ends = value != match[part] or text[match.end() : match.end() + 1] in ("", "\n")
        for_everyone = re.search(
            r"(?:default|factory)(?: \w+)? $", lower[max(0, match.start() - 24) : match.start()]
        )
        if (
            len(value) >= 3
            and not for_everyone
            and not _PLACEHOLDER.match(value)
            and _is_secret(match, value, ends)
        ):
            yield (
                match.start(part),
                match.start(part) + len(value),
                "password" if match["password"] else "token",
            )


def _is_secret(match: re.Match[str], value: str, ends_clause: bool) -> bool:
    """The looser the link between label and value, the less like a word the value has to be."""
    has_digit, link = any(map(str.isdigit, value)), match["link"].strip(" \t\n*(").lower()
    if not match["password"]:
        return (
            len(value) >= 12
            and " " not in value
            and (has_digit or bool(link and re.search("[a-z][A-Z]", value)))
        )
    if value.isdigit():
        return len(value) >= 4 or match["password"].lower().startswith("cv")
    if link in ("", "to", "-", "–"):
        return has_digit and len(value) >= 6 and not re.search(r"[. ]", value)
    if (
        has_digit
        or (match["quote"] and link != ":")
        or re.search(r"\w[!@#$%^&*_+]+\w|^[$*#@]\w|^[A-Z]\w+!$", value)
    ):
        return True
    if link[-1] in ":=":
        return ends_clause and (" " not in value or bool(match["value"]))
    foreign = not any(map(is_english, stems(value.lower().rstrip("!").split())))
    return ends_clause and foreign and not _WORDS.match(value)
