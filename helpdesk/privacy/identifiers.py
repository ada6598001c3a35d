"""Numbers and codes that are somebody's own: accounts, orders, ID numbers, birth dates and user names."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address

from helpdesk.privacy.findings import (
    Candidate,
    Finding,
    before,
    in_small_letters,
    sentence_before,
    without_links,
)
from helpdesk.text.english import identifiers as english
from helpdesk.text.english.frequencies import is_english_word
from helpdesk.text.english.people import is_given_name, is_ordinary, is_surname

_NEAR = 40  # characters before a value in which a word about it counts
_LEAST_DIGITS = 4  # of a value after a label; fewer would take amounts, ports and model numbers
_LONGEST_LABEL = 60
_SHORTEST_CODE = 6  # of letters and digits, as in a booking
_SHORTEST_NAME = 4  # inside a user name
# Groups that each hold a digit, perhaps with a few capitals before, between or after them.
_GROUP = r"(?=[A-Za-z_/-]{0,12}\d)[A-Za-z\d]+(?:[-/._][A-Za-z\d]+){0,8}"
_VALUE = re.compile(
    rf"(?:[A-Z]{{1,3}} (?=\d))?{_GROUP}(?: (?:[A-Z]{{1,2}} )?(?=\w*\d\w)[A-Z\d]{{2,7}}(?:-[A-Z\d]+)?\b){{0,7}}"
    r"(?: (?!I\b|A [a-z])[A-Z]{1,3}(?=[,.;)]| [a-z]|$))?(?![\w@%])|(?=[A-Z]*[^\W\dAEIOUY]{4})[A-Z]{6}\b"
)
_VALUE_START = re.compile(
    r"(?<![^\W_])(?<!\d[-/._ ])(?:[A-Z]{1,3}(?= \d)|[A-Z]{6}\b|(?:[A-Za-z][A-Za-z_/-]{0,11}+)?\d)"
)
# Error codes, versions, years, measures and round numbers.
_NO_ID = re.compile(
    r"""0x|KB\d|CVE-|v?\d{1,3}(?:\.\d{1,4}){1,2}[a-z]*\d?$|(?:19|20)\d\d(?:[-/](?:19|20)?\d\d)?$
    |[\d-]{1,7}(?:st|nd|rd|th|[ap]m|-[a-z]{3,}|[vwap]|[kmgt]b|[mg]?hz)$|\d{1,3}0{3,}$""",
    re.I | re.X,
)
_STAMP_OR_ERROR = re.compile(r"20[012]\d[01]\d[0-3]\d|(?:800|C00)[\dA-F]{5}$|214\d{7}$|\d{1,5}-\d{1,5}$")
_SHAPES = [
    (kind, re.compile(rf"(?<![\w.:/-])(?:{shape})(?![\w-]|[.:]\w)"))
    for kind, shape in [
        # The USA, Britain, Brazil, Italy, Sweden, Spain.
        ("ID number", r"\d{3}-\d\d-\d{4}|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|\d{3}\.\d{3}\.\d{3}-\d\d"),
        ("ID number", r"[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]|\d\d[01]\d[0-3]\d-\d{4}|[XYZ\d]\d{7}[A-Z]"),
        ("reference", r"1Z[A-Z\d]{16}|[A-Z]{2}\d{9}[A-Z]{2}|\d{3}-\d{7}-\d{7}"),  # UPS, the post, Amazon
        # A network card, a car.
        ("serial number", r"(?i:[\da-f]{2}(?:[:-][\da-f]{2}){5})|(?=\w*[A-Z]\w*\d{5}\b)[A-HJ-NPR-Z\d]{17}"),
    ]
]
_CODE = re.compile(
    r"""(?<![\w./\\$£€%@+-])(?:
      \d{2,5}(?:\ \d{3,6}){1,5}|[\da-f]{1,4}(?::[\da-f]{0,4}){3,7}|[A-Za-z]{3,20}[!$*&][A-Za-z]{0,20}\d{1,6}
      |[A-Z]{2}\d\d\ [A-Z]{3}|\d{4}\ [A-Z]{3}|[A-Z]{1,3}-[A-Z]{1,2}\ \d{2,4}|[A-Z]{1,3}\ \d{3,4}(?:[- ]\d{3}){1,2}
      |(?=[A-Za-z.\#-]{0,30}+[\d_]|[a-z]{2,20}\.[a-z]{3,20}\b)[A-Za-z\d]{1,60}+(?:[-_./\#][A-Za-z\d]{1,60}+){0,8}+
    )(?![\w@%\\=(]|[.,:]\d)""",
    re.X,
)
_RECENT_DAY = re.compile(r"^20[2-9]\d-\d\d-\d\d|^\d\d?([/.-])\d\d?\1(?:20)?[23]\d$")
_LOCAL_IP = re.compile(r"(?:10|127|172\.(?:1[6-9]|2\d|3[01])|192\.168|169\.254|0|255)\.\d")
_OLD_DATE = 0.4  # the chance that a day of the last century is a birthday, where no word says so
_EPOCH = re.compile(r"1969|1970")  # as software shows a missing date
_SHORTEST_CANDIDATE = 4
_THREE_DIGITS = re.compile(r"\d\w?\d|\d[-: ]\w")
_IN_A_CONNECTION = re.compile(r"://([^\s/:@]{2,40}):[^\s/@]+@")
_MENTION = re.compile(r"(?<![\w@./`])@([A-Za-z][\w.-]{1,30}\w)(?![\w/(]|\.\w)")
_NOT_A_MENTION = re.compile(
    r".*\.[a-z]{2,4}$|(?:import|media|namespace|echo|font-face|param|all|here|everyone|gmail|yahoo)$", re.I
)


def labelled(text: str, by_customer: bool) -> Iterator[Finding]:
    """By a label or a known shape. A reply may well give the team's own account, so there it takes a "your"."""
    text = without_links(text)
    end = 0
    for start in _VALUE_START.finditer(text):
        value = _VALUE.match(text, start.start()) if start.start() >= end else None
        if not value or not _is_an_id(value[0]) or english.UNIT.match(text, value.end()):
            continue
        if label := english.LABEL_BEFORE.search(text, max(0, value.start() - _LONGEST_LABEL), value.start()):
            lead = before(text, label.start(), _NEAR)
            is_theirs = by_customer or english.YOURS.search(lead)
            kind = english.KINDS[(label.lastindex or 1) - 1]
            if kind == "account" and len(value[0]) == _LEAST_DIGITS:
                continue  # as in a ledger
            if english.MINE.search(lead) if english.OF_THE_PRODUCT.search(lead) else is_theirs:
                end = value.end()
                yield Finding(*value.span(), kind)
    for kind, shape in _SHAPES if _THREE_DIGITS.search(text) else ():
        for match in shape.finditer(text):
            if not english.OF_THE_PRODUCT.search(before(text, match.start(), _NEAR)):
                yield Finding(*match.span(), kind)


def candidates(text: str) -> Iterator[Candidate]:
    """Every other code, number and handle."""
    text = without_links(text)
    for match in _CODE.finditer(text):
        value = match[0]
        if len(value) >= _SHORTEST_CANDIDATE and not _is_technical(value):
            lead, rest = sentence_before(text, match.start(), _NEAR), text[match.end() : match.end() + _NEAR]
            if english.OF_THE_PRODUCT.search(lead) and not english.SECRET_OR_LOGIN.search(lead):
                continue
            signs = _of_the_code(value) | _around(lead, rest)
            kind = "user name" if signs["handle"] or signs["underscore"] else "number"
            yield Candidate(*match.span(), kind, signs)


def _is_technical(value: str) -> bool:
    """An error code, a version, a recent day, a file, a private IP address, or a constant such as `card_declined`."""
    is_words = not re.search(r"\d", value) and all(
        is_ordinary(word) for word in re.split(r"[\W_]", value.lower())
    )
    is_a_constant = is_words and (value.isupper() or not any(map(is_given_name, re.split(r"[\W_]", value))))
    return bool(
        is_a_constant
        or _NO_ID.match(value)
        or _RECENT_DAY.search(value)
        or _LOCAL_IP.match(value)
        or english.FILE_OR_HOST.search(value)
    )


def _of_the_code(value: str) -> dict[str, float]:
    digits, words = sum(map(str.isdigit, value)), re.findall("[A-Za-z]{3,}", value)
    return {
        "digits": math.log1p(min(digits, 12)),
        "six digits": digits >= 6,
        "only digits": value.isdigit(),
        "length": math.log(min(len(value), 30)),
        "groups of digits": bool(re.fullmatch(r"\d+(?:[ -]\d+){2,}", value)),
        "scrambled": len(re.findall(r"\d[A-Za-z]|[A-Za-z]\d", value)) > 2,
        "capitals": value.isupper(),
        "handle": bool(re.fullmatch(r"[a-z][a-z._]+#?\d*", value)),
        "underscore": "_" in value and not value.isupper(),
        "holds a name": any(_holds_a_name(word.lower()) for word in words),
        "holds a word": any(is_ordinary(word.lower()) for word in words),
        "path": "/" in value,
        "date": bool(english.DATE.match(value)),
        "like an error or a stamp": bool(_STAMP_OR_ERROR.match(value)),
        "public IP address": _is_public_ip(value),
        "other dots": value.count(".") > 1 and not _is_public_ip(value),
        "number plate": bool(
            re.fullmatch(
                r"[A-Z]{2}\d\d ?[A-Z]{3}|\d?[A-Z]{3}[ -]?\d{3,4}|\d{4} [A-Z]{3}|\w+-\w\w? \d+", value
            )
        ),
    }


def _around(lead: str, rest: str) -> dict[str, float]:
    return {
        "after a label": bool(english.LABEL.search(lead)),
        "after a word for a secret": bool(english.SECRET_OR_LOGIN.search(lead)),
        "mine": bool(english.MINE.search(lead)),
        "the product's": bool(english.OF_THE_PRODUCT.search(lead)),
        "in a message": bool(english.SHOWN.search(lead)),
        "after an article": bool(re.search(r"\b(?:an?|the|my) (?:\w+ )?$", lead, re.I)),
        "after a capital": bool(re.search(r"[A-Z][\w!]+ $", lead)) and not english.LABEL.search(lead),
        "in brackets": lead.endswith("(") and rest.startswith(")"),
        "an amount": bool(english.UNIT.match(rest)),
    }


def _is_public_ip(value: str) -> bool:
    with suppress(ValueError):
        # Versions and well-known name servers, such as 1.0.0.1, have few digits.
        return ip_address(value).is_global and sum(len(part) > 1 for part in re.split("[.:]", value)) > 2
    return False


def dates(text: str, speaks_of_birth: bool) -> Iterator[Finding]:
    """`speaks_of_birth` is about the whole case, whose title may be all that says so."""
    yield from (Finding(*match.span(1), "card") for match in english.EXPIRY.finditer(text))
    for match in english.DATE.finditer(text) if speaks_of_birth or "19" in text else ():
        is_long_ago = re.search(r"19\d\d|200\d|201[0-5]", match[0])
        if (speaks_of_birth and is_long_ago) or english.BIRTH_BEFORE.search(
            before(text, match.start(), _NEAR)
        ):
            yield Finding(*match.span(), "birth date")
        elif re.search(r"19[2-9]\d", match[0]) and not _EPOCH.search(match[0]):
            yield Finding(*match.span(), "birth date", _OLD_DATE)


def user_names(text: str, by_customer: bool) -> Iterator[Finding]:
    if "@" in text:
        for match in _IN_A_CONNECTION.finditer(text):
            if not english.STANDARD_USER.match(match[1]):
                yield Finding(*match.span(1), "user name")
    text = without_links(text)
    lower = in_small_letters(text)
    for match in _MENTION.finditer(text) if "@" in text else ():
        if not _NOT_A_MENTION.match(match[1]) and (_is_made_up(match[1]) or is_given_name(match[1])):
            yield Finding(*match.span(1), "name")
    for match in filter(
        None, (english.USER_LABEL.match(text, hint.start()) for hint in english.USER_HINT.finditer(lower))
    ):
        value = match["value"]
        is_marked = bool(re.search(r"[a-z]\w*\d|[a-z][._\\][a-z]", value))
        is_announced = match["strong"] or (
            not match[0].lower().startswith(("account", "character"))
            and match["link"].strip() in (":", "=", "is", "was")
        )
        if (
            not english.STANDARD_USER.match(value)
            and not english.FILE_OR_HOST.search(value)
            and (
                (
                    is_announced
                    and (
                        is_marked
                        or _is_made_up(value)
                        or (_holds_a_name(value.lower()) and match["link"] != " ")
                    )
                )
                or (is_marked and by_customer and value.islower())
            )
        ):
            yield Finding(*match.span("value"), "user name")


def _is_an_id(value: str) -> bool:
    digits = sum(map(str.isdigit, value))
    is_code = len(value) >= _SHORTEST_CODE and value.isupper()
    is_date = english.DATE.fullmatch(value) and not re.fullmatch(
        r"\d\d([- ])\d\d\1\d\d", value
    )  # or a sort code
    return (digits >= _LEAST_DIGITS or is_code) and not _NO_ID.match(value) and not is_date


def _is_made_up(word: str) -> bool:
    return any(map(str.isdigit, word)) or not (is_ordinary(word.lower()) or is_english_word(word))


def _holds_a_name(part: str) -> bool:
    """As in "peter", or with an initial, "jsmith"."""
    forms = (form for form in (part, part[1:], part[:-1]) if len(form) >= _SHORTEST_NAME)
    return any(
        (is_given_name(form) or is_surname(form)) and not is_ordinary(form) for form in forms
    ) and not is_ordinary(part)
