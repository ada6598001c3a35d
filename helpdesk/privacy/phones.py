"""Phone numbers. The words before a number come first, and libphonenumber's numbering plans decide the rest."""

import re
from collections.abc import Iterator
from contextlib import suppress

import phonenumbers
from phonenumbers import PhoneNumber, PhoneNumberFormat, PhoneNumberType

from helpdesk.privacy.findings import before
from helpdesk.text.english import personal as english

# A number without a country code is tried in the plans of these. The first two allow most lengths, so they also
# cover other countries whose numbers start with 0. More would mask more order numbers.
_REGIONS = ("DE", "GB", "US")
_TOLL_FREE_REGIONS = ("GB", "US")  # more would leave unmasked a private number that is toll-free elsewhere
_LEAST_DIGITS, _MOST_DIGITS = 9, 15  # with fewer, only a word such as "call" makes it a phone number
_NEAR = 40  # characters before a number in which such a word counts
_COMPARED_DIGITS = 9  # from the end, which leaves out the country code and the trunk prefix
_DIGITS = re.compile(
    r"(?<![\w+#\\-])(?<!\d[.:])(?<![a-zA-Z]/)[+(]{0,2}"
    r"(?:(?:\d[ ()-]{0,2}){2,6}/ ?\d(?:[ .()-]{0,3}\d){3,12}|\d(?:[ .()-]{0,3}\d){6,30})"  # a slash ends only an area code
    r"(?!(?!x\d)[\w@]|[.:-]\d)"
)
_UP_TO_A_SECOND = re.compile(r"\D*(?:\d\D*){9,13}?\d(?=[ -]+\(?0(?:\D*\d){9,10}$)")
_PREFIXED = re.compile(r"\(?0(?:[1-9]\d{8,9}$|0[1-9]|[1-9]\d{0,3}\b)")  # bare, or with a short area code
_NOT_A_PHONE = re.compile(
    r"\d{1,3}(?:\.\d{1,3}){3}$|\d{4}[-/.]\d\d[-/.]\d\d\b|\d\d?(?:[-/.]\d\d?[-/.]|\.| \d\d )(?:19|20)\d\d\b"
)


def phones(text: str) -> Iterator[tuple[int, int]]:
    for match in _numbers(text):
        number, lead = match[0], before(text, match.start(), _NEAR)
        length = len(digits(number))
        is_code = number[0] != "+" and english.SAYS_CODE.search(lead)
        if length > _MOST_DIGITS or is_code or _NOT_A_PHONE.match(number):
            continue
        announced = english.SAYS_PHONE.search(lead) and number.count(".") in (0, 2, 4)  # else it is a version
        if announced or (length >= _LEAST_DIGITS and _is_written_as_a_phone(number)):
            only_opens = number[0] == "(" and ")" not in number
            yield match.start() + 1 if only_opens else match.start(), match.end()


def _numbers(text: str) -> Iterator[re.Match[str]]:
    """Two numbers with only a space between them part where the second has its prefix."""
    for match in _DIGITS.finditer(text):
        is_too_long = len(digits(match[0])) > _MOST_DIGITS
        first = _UP_TO_A_SECOND.match(text, *match.span()) if is_too_long else None
        second = _DIGITS.search(text, first.end(), match.end()) if first else None
        yield from (first, second) if first and second else (match,)


def is_toll_free(number: str) -> bool:
    readings = _readings(number, _TOLL_FREE_REGIONS)
    return any(phonenumbers.number_type(reading) == PhoneNumberType.TOLL_FREE for reading in readings)


def is_same(one: str, other: str) -> bool:
    return digits(one)[-_COMPARED_DIGITS:] == digits(other)[-_COMPARED_DIGITS:]


def digits(text: str) -> str:
    return phonenumbers.normalize_digits_only(text)


def _is_written_as_a_phone(number: str) -> bool:
    """With a country code or a trunk prefix, or in its country's own groups. Bare digits may be anything."""
    if number.lstrip("(").startswith("+"):
        return True  # even if it is mistyped, it is somebody's
    groups = re.findall(r"\d+", number)
    for reading in filter(phonenumbers.is_possible_number, _readings(number, _REGIONS)):
        national = re.findall(r"\d+", phonenumbers.format_number(reading, PhoneNumberFormat.NATIONAL))
        if _PREFIXED.match(number) or (len(national) > 1 and groups[-len(national) :] == national):
            return True
    return False


def _readings(number: str, regions: tuple[str, ...]) -> Iterator[PhoneNumber]:
    for region in regions:
        with suppress(phonenumbers.NumberParseException):
            yield phonenumbers.parse(number, region)
