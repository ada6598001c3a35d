"""A case as a bag of weighted terms."""

import re
from collections import Counter

from helpdesk.text.words import fold, terms

TITLE_WEIGHT, QUESTION_WEIGHT, ANSWER_WEIGHT = 6, 2, 1
_DIGITS = re.compile(r"\d{3,}$")
_CITED = re.compile(r"(?:#|\b(?:case|ticket)\s+(?:no\.?\s*|number\s+)?#?)([\w-]*\d[\w-]*)", re.I)


def term_counts(source_id: str, title: str, question: str, answer: str, also: str) -> dict[str, int]:
    numbers = [_number_term(number) for number in (source_id, *_DIGITS.findall(source_id))]
    weighted = terms(title) * TITLE_WEIGHT + terms(question) * QUESTION_WEIGHT + terms(answer) * ANSWER_WEIGHT
    if also:
        numbers += map(_number_term, _CITED.findall(also))
        weighted += list(dict.fromkeys(terms(also))) * TITLE_WEIGHT
    return Counter(numbers + weighted)


def cited_numbers(question: str) -> list[str]:
    """Terms for the case numbers in a question: "4507" alone or "ticket 4507", but not "error 4507"."""
    alone = [question] if re.fullmatch(r"[\w-]*\d[\w-]*", question[:60]) else []
    return [_number_term(number) for number in alone or _CITED.findall(question)[:5]]


def _number_term(number: str) -> str:
    return "#" + re.sub(r"\W", "", fold(number[:60]))
