"""A case as a bag of weighted terms."""

import re
from collections import Counter
from functools import lru_cache

from helpdesk.text.english.cues import CITED_CASE
from helpdesk.text.words import fold, terms

# Customers ask in the words of titles. A higher weight for the answer finds more cases by their boilerplate.
TITLE_WEIGHT, QUESTION_WEIGHT, ANSWER_WEIGHT = 6, 2, 1
_MOST_CITED, _LONGEST_NUMBER = 5, 60  # in one question; anything beyond is a pasted log
_DIGITS = re.compile(r"\d{3,}$")


_terms = lru_cache(maxsize=4)(terms)


def prepare(question: str, answer: str) -> None:
    """Call it before a write begins. A huge log takes seconds, and would hold up every other writer."""
    _terms(question)
    _terms(answer)


def term_counts(source_id: str, title: str, question: str, answer: str, merged_text: str) -> dict[str, int]:
    numbers = [_number_term(number) for number in (source_id, *_DIGITS.findall(source_id))]
    weighted = (
        terms(title) * TITLE_WEIGHT + _terms(question) * QUESTION_WEIGHT + _terms(answer) * ANSWER_WEIGHT
    )
    if merged_text:
        numbers += map(_number_term, CITED_CASE.findall(merged_text))
        weighted += list(dict.fromkeys(terms(merged_text))) * TITLE_WEIGHT
    return Counter(numbers + weighted)


def cited_numbers(question: str) -> list[str]:
    """Terms for the case numbers in a question: "4507" alone or "ticket 4507", but not "error 4507"."""
    alone = [question] if is_bare_number(question) else []
    return [_number_term(number) for number in alone or CITED_CASE.findall(question)[:_MOST_CITED]]


def is_bare_number(question: str) -> bool:
    return re.fullmatch(r"[\w-]*\d[\w-]*", question[:_LONGEST_NUMBER]) is not None


def _number_term(number: str) -> str:
    return "#" + re.sub(r"\W", "", fold(number[:_LONGEST_NUMBER]))
