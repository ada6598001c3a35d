"""Similarity, groups and summaries for any texts, without a case base."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from helpdesk.algorithms.arrays import Floats
from helpdesk.answers import Passage
from helpdesk.errors import InvalidInput
from helpdesk.search import methods
from helpdesk.search.grouping import texts as grouping
from helpdesk.search.methods import Method
from helpdesk.search.summaries.choosing import Limit
from helpdesk.settings import Settings
from helpdesk.text.cleaning import clean
from helpdesk.text.models import Models
from helpdesk.text.words import terms

MAX_TEXTS = 5_000  # the matrix has the square of this many cells
MAX_DOCUMENTS = 100_000
MAX_CHARACTERS = 10_000_000
_SURROGATES = re.compile("[\ud800-\udfff]")  # which JSON can hold, and no tokenizer takes
_GROUPING_CENTRING = 0.5  # groups are relative anyway, so half of what all texts have in common is taken off
_CORE_CHARACTERS = 5_000  # of one text; more widens the matrix of terms, and seldom changes its group


def similarity(sentences: Iterable[str], method: str | Method = methods.DEFAULT.name) -> Floats:
    """The square, symmetric matrix of the sentences' similarities, in [0, 1]."""
    listed = _checked(sentences, "sentences", MAX_TEXTS)
    method = methods.named(method, methods.COMPARING_TEXTS)
    return method.compare_texts(listed, _models(), method.weights) if listed else np.zeros((0, 0))


def group(texts: Iterable[str], method: str | Method = methods.DEFAULT.name) -> list[int]:
    """A group number for each text, from 0. The number of groups is chosen from the texts."""
    listed = _checked(texts, "texts", MAX_TEXTS)
    method = methods.named(method, methods.COMPARING_TEXTS).with_weights(centring=_GROUPING_CENTRING)
    bags = [Counter(terms(text[:_CORE_CHARACTERS])) for text in listed]
    cores = grouping.core_similarity(bags, grouping.shared_topic(bags))
    share = method.weights.core_share
    return grouping.group_numbers((1 - share) * similarity(listed, method) + share * cores).tolist()


def summarize(
    documents: Iterable[str],
    question: str | None = None,
    sentences: int | None = None,
    words: int | None = None,
    method: str | Method = methods.DEFAULT.name,
) -> list[Passage]:
    """Verbatim passages within the given limits; without any, five sentences (100 words for `rutgers`)."""
    listed = _checked([documents] if isinstance(documents, str) else documents, "documents", MAX_DOCUMENTS)
    method = methods.named(method, methods.SUMMARIZING_TEXTS)
    for name, value in (("sentences", sentences), ("words", words)):
        if value is not None and value < 1:
            raise InvalidInput(f"A summary needs at least 1 of its {name}, not {value}.", name)
    limit = Limit(sentences or np.inf, words or np.inf) if sentences or words else method.summary_limit
    return method.summarize_texts(listed, clean(question or ""), limit, _models(), method.weights)


def _models() -> Models:
    return Models(Settings.from_environment())


def _checked(texts: Iterable[str], name: str, most: int) -> list[str]:
    listed = list(texts)
    if isinstance(texts, str) or not all(isinstance(text, str) for text in listed):
        raise InvalidInput(f"The {name} must be a list of texts.", name)
    if len(listed) > most or sum(map(len, listed)) > MAX_CHARACTERS:
        raise InvalidInput(f"The limit is {most:,} {name} with {MAX_CHARACTERS:,} characters in all.", name)
    return [_SURROGATES.sub("\ufffd", text) for text in listed]
