"""Which words are people's names, by Faker's lists for some ninety locales, and which are ordinary words."""

import importlib
import pkgutil
import re
from functools import cache, lru_cache

from helpdesk.text.english.frequencies import is_english_word
from helpdesk.text.english.vocabulary import STOP_WORDS
from helpdesk.text.english.wordnet import wordnet
from helpdesk.text.words import fold

PARTICLES = frozenset(
    ["van", "von", "de", "der", "den", "da", "di", "la", "le", "bin", "al", "el", "dos", "del"]
)
_MOST_WORDS = 4


@cache
def _listed(kind: str, language: str = "") -> frozenset[str]:
    """The words of every list with `kind` in its name, folded."""
    from faker.providers import person

    names: set[str] = set()
    for locale in (one for one in pkgutil.iter_modules(person.__path__) if one.name.startswith(language)):
        provider = importlib.import_module(f"{person.__name__}.{locale.name}").Provider
        for attribute, value in vars(provider).items():
            if kind in attribute and isinstance(value, tuple | list | dict):
                names.update(name for name in value if isinstance(name, str))
    return frozenset(fold(" ".join(names)).split())


@lru_cache(maxsize=50_000)
def is_given_name(word: str) -> bool:
    """Nearly every short English word is a name somewhere, so those count only from the lists for Britain and the USA."""
    first, hyphen, _ = fold(word).partition("-")
    if first in _listed("first_") and (is_ordinary(first) or (word.islower() and wordnet().has(first))):
        return not hyphen and first in _listed("first_", "en_US") | _listed("first_", "en_GB")
    return first in _listed("first_")


def is_surname(word: str) -> bool:
    return re.split("[-'’]", fold(word))[-1] in _listed("last_")


@lru_cache(maxsize=50_000)
def is_ordinary(word: str) -> bool:
    """Whether it is a common word, and not only a common name. It has to be in small letters."""
    return is_english_word(word) and (word in STOP_WORDS or wordnet().is_common_word(word))


def is_name(text: str) -> bool:
    """Whether these words, standing alone, read as a person's name."""
    words = [word for word in text.split() if word not in PARTICLES]
    if not 0 < len(words) <= _MOST_WORDS or not all(
        word[0].isupper() and not any(map(str.isdigit, word)) for word in words
    ):
        return False
    unusual = [not is_ordinary(word.lower()) for word in words]
    if is_given_name(words[0]):
        return any(unusual) or (len(words) > 1 and is_surname(words[-1]))
    return len(words) > 1 and all(unusual)
