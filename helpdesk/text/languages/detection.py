"""Whether a question is in another language. Most are English, so those must cost nearly nothing."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from helpdesk.algorithms.arrays import Integers
from helpdesk.text.english.frequencies import is_english_word
from helpdesk.text.words import TOKEN, terms

_CHARACTERS = 600  # that are looked at
# The share of the words that neither English nor the base knows, from which the identifier is asked. Lower asks it
# about more typos, which it takes for Dutch.
_UNKNOWN_SHARE, _LEAST_UNKNOWN = 0.25, 1
_SURE = 0.9  # that it is not English


def foreign_language(text: str, cases_with: Callable[[Sequence[str]], Integers]) -> str:
    """Its ISO code. Empty for English, and for a language that the base's own cases are written in."""
    words = [
        word
        for word in TOKEN.findall(text[:_CHARACTERS])
        if len(word) > 1 and word.replace("'", "").isalpha()
    ]
    suspects = [terms(word)[-1] for word in words if not is_english_word(word)]
    if len(suspects) < max(_LEAST_UNKNOWN, _UNKNOWN_SHARE * len(words)):
        return ""
    if (cases_with(suspects) == 0).sum() < max(_LEAST_UNKNOWN, _UNKNOWN_SHARE * len(words)):
        return ""
    chances = dict(_identifier().rank(" ".join(words)))
    return "" if chances["en"] > 1 - _SURE else max(chances, key=chances.__getitem__)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
