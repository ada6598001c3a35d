"""Whether a question is in another language. Most are English, so those must cost nearly nothing."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from helpdesk.algorithms.arrays import Integers
from helpdesk.text.english.frequencies import is_english_word
from helpdesk.text.words import TOKEN, terms

_CHARACTERS = 600  # that are looked at
# The share of the words that neither English nor the base knows, from which the identifier is asked. Much of French
# and Spanish is English too, so higher misses those.
_UNKNOWN_SHARE = 0.15
_SURE = 0.9  # that it is not English


def foreign_language(typed: str, mended: str, cases_with: Callable[[Sequence[str]], Integers]) -> str:
    """Its ISO code. Empty for English, and for a language that the base's own cases are written in.

    Unknown words are counted as `typed`, since mending typos turns foreign words into English ones. The identifier reads
    the `mended` text, since it takes typos for Dutch.
    """
    words = _words(typed)
    suspects = [word for word in words if not is_english_word(word)]
    if not suspects:
        return ""
    held = cases_with([terms(word)[-1] for word in suspects])
    unknown = [word.lower() for word, count in zip(suspects, held, strict=True) if not count]
    if len(unknown) < _UNKNOWN_SHARE * len(words):
        return ""
    chances = dict(_identifier().rank(" ".join(_words(mended))))
    if chances["en"] > 1 - _SURE:
        return ""
    if not all(map(str.isascii, unknown)):
        return max(chances.keys() - {"en"}, key=chances.__getitem__)
    # The identifier names some language for any letters, so one of the words must really belong to it.
    from wordfreq import available_languages, get_frequency_dict

    language = max((chances.keys() & available_languages("small")) - {"en"}, key=chances.__getitem__)
    return language if get_frequency_dict(language, "small").keys() & unknown else ""


def _words(text: str) -> list[str]:
    return [
        word
        for word in TOKEN.findall(text[:_CHARACTERS])
        if len(word) > 1 and word.replace("'", "").isalpha()
    ]


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
