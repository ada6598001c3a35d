"""The pipeline's stages for any texts, without a case base."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import partial

import numpy as np

from helpdesk.algorithms.arrays import Floats, unit
from helpdesk.answers import PIPELINES, Passage, check_method
from helpdesk.errors import InvalidInput
from helpdesk.grouping import texts as grouping
from helpdesk.settings import Settings
from helpdesk.summaries.documents import SUMMARIZERS
from helpdesk.summaries.selection import Limit
from helpdesk.text import similarity as matrices
from helpdesk.text.analysis import statements
from helpdesk.text.cleaning import clean
from helpdesk.text.models import Models
from helpdesk.text.sentences import sentences as split
from helpdesk.text.words import terms

MAX_TEXTS = 5_000  # the matrix has the square of this many cells
MAX_CHARACTERS = 10_000_000
_SURROGATES = re.compile("[\ud800-\udfff]")  # which JSON can hold, and no tokenizer takes
_DEFAULT_SENTENCES = 5
_CENTRING = 0.5  # for grouping, half of what all the texts have in common is taken away


def similarity(sentences: Iterable[str], method: str = "semantic") -> Floats:
    """The square, symmetric matrix of the sentences' similarities, in [0, 1]."""
    return _similarity(_checked(sentences, "sentences", MAX_TEXTS), check_method(method, PIPELINES))


def group(texts: Iterable[str], method: str = "semantic") -> list[int]:
    """A group number for each text, from 0. The number of groups is chosen from the texts."""
    listed = _checked(texts, "texts", MAX_TEXTS)
    semantic = check_method(method, PIPELINES) == "semantic"
    bags = [Counter(terms(text[:5_000])) for text in listed]
    cores = grouping.core_similarity(bags, grouping.shared_topic(bags))
    return grouping.numbers(
        grouping.blended(_similarity(listed, method, _CENTRING), cores, semantic)
    ).tolist()


def summarize(
    documents: Iterable[str],
    question: str | None = None,
    sentences: int | None = None,
    words: int | None = None,
    method: str = "semantic",
) -> list[Passage]:
    """Verbatim passages within the given limits; without any, five sentences (100 words for `rutgers`)."""
    listed = _checked([documents] if isinstance(documents, str) else documents, "documents", 100_000)
    summarizer = SUMMARIZERS[check_method(method, tuple(SUMMARIZERS))]
    for name, value in (("sentences", sentences), ("words", words)):
        if value is not None and value < 1:
            raise InvalidInput(f"A summary needs at least 1 of its {name}, not {value}.", name)
    if sentences is None and words is None:
        sentences, words = (None, 100) if method == "rutgers" else (_DEFAULT_SENTENCES, None)
    return summarizer(listed, clean(question or ""), Limit(sentences or np.inf, words or np.inf), _models())


def _models() -> Models:
    return Models(Settings.from_environment())


def _similarity(texts: list[str], method: str, centring: float = 0) -> Floats:
    if not texts:
        return np.zeros((0, 0))
    models = _models()
    parse = partial(statements, [split(text[:2_000]) for text in texts], models)
    if method == "paper":
        return matrices.paper(parse())
    with models.encoder.working_on(texts) as vectors:
        parsed = parse()
    return matrices.semantic(parsed, unit(vectors - centring * vectors.mean(axis=0)))


def _checked(texts: Iterable[str], name: str, most: int) -> list[str]:
    listed = list(texts)
    if isinstance(texts, str) or not all(isinstance(text, str) for text in listed):
        raise InvalidInput(f"The {name} must be a list of texts.", name)
    if len(listed) > most or sum(map(len, listed)) > MAX_CHARACTERS:
        raise InvalidInput(f"The limit is {most:,} {name} with {MAX_CHARACTERS:,} characters in all.", name)
    return [_SURROGATES.sub("\ufffd", text) for text in listed]
