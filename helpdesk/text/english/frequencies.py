"""The general-English language model, from wordfreq's list of common words."""

import math
from collections import defaultdict
from functools import cache, lru_cache

from helpdesk.text.words import stems, terms

UNSEEN = 3e-7  # just below the list's rarest word
_COMMONEST = 3e-3  # the commonest words that are not stop words
_LEAST_RARITY = 0.05  # so that a sentence of common words still has weight


@cache
def word_frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en", "small")


@cache
def _frequencies() -> dict[str, float]:
    words = word_frequencies()
    by_term: dict[str, float] = defaultdict(float)
    for term, frequency in zip(stems(list(words)), words.values(), strict=True):
        by_term[term] += frequency
    return dict(by_term)


def probability(term: str) -> float:
    """P(term | general English)."""
    return _frequencies().get(term, UNSEEN)


def is_english(term: str) -> bool:
    return term in _frequencies()


def is_english_word(word: str) -> bool:
    """As it is written, where `is_english` takes a term."""
    return all(map(is_english, terms(word)))


@lru_cache(maxsize=50_000)
def rarity(word: str) -> float:
    """An IDF that needs no collection: about 0.1 for "get", 1 for a word that English lacks."""
    rarest = min(map(probability, terms(word)), default=_COMMONEST)
    return max(_LEAST_RARITY, math.log(_COMMONEST / rarest) / math.log(_COMMONEST / UNSEEN))
