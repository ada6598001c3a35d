"""Passwords, PINs, tokens and keys."""

import re
from collections.abc import Iterator

from helpdesk.privacy.findings import Finding, before, in_small_letters
from helpdesk.text.english import personal as english
from helpdesk.text.english.frequencies import is_english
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
_NEAR = 24  # characters before a label in which "default" counts
# The least lengths of a value. Shorter ones would mask ordinary words and numbers.
_SHORTEST, _SHORTEST_PIN, _SHORTEST_LOOSE, _SHORTEST_TOKEN = 3, 4, 6, 12
_WORDS = re.compile(r"[a-z]+(?:[/>-][a-z]+)+$", re.I)  # "case-sensitive", "wrong/expired"


def secrets(text: str) -> Iterator[Finding]:
    if any(hint in text for hint in _TOKEN_HINTS):
        yield from (Finding(*match.span(), "token") for match in _TOKEN.finditer(text))
    if "://" in text and ("=" in text or "@" in text):
        yield from (Finding(*match.span(match.lastindex or 0), "token") for match in _IN_LINK.finditer(text))
    lower = in_small_letters(text)
    if "password" in lower:
        yield from (Finding(*match.span(1), "password") for match in english.PASSWORD_LATER.finditer(text))
    # The pattern is slow, so it is tried only where one of its words stands.
    for match in filter(
        None,
        (
            english.LABELLED_SECRET.match(text, label.start())
            for label in english.SECRET_LABELS.finditer(lower)
        ),
    ):
        part = "quoted" if match["quote"] else "value"
        value = match[part] if match["quote"] else match[part].rstrip(".,;:)?")
        ends = value != match[part] or text[match.end() : match.end() + 1] in ("", "\n")
        for_everyone = english.FOR_EVERYONE.search(before(lower, match.start(), _NEAR))
        if (
            len(value) >= _SHORTEST
            and not for_everyone
            and not english.PLACEHOLDER.match(value)
            and _is_secret(match, value, ends)
        ):
            yield Finding(
                match.start(part),
                match.start(part) + len(value),
                "password" if match["password"] else "token",
            )


def _is_secret(match: re.Match[str], value: str, ends_clause: bool) -> bool:
    """The looser the link between label and value, the less like a word the value has to be."""
    has_digit, link = any(map(str.isdigit, value)), match["link"].strip(" \t\n*(").lower()
    if not match["password"]:
        return (
            len(value) >= _SHORTEST_TOKEN
            and " " not in value
            and (has_digit or bool(link and re.search("[a-z][A-Z]", value)))
        )
    if value.isdigit():
        return len(value) >= _SHORTEST_PIN or match["password"].lower().startswith("cv")
    if link in english.LOOSE_LINKS:
        return has_digit and len(value) >= _SHORTEST_LOOSE and not re.search(r"[. ]", value)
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
