"""Claims that word order alone shows. Short titles keep their order even where the parser goes wrong.

Each claim is a pair of terms, and the swapped pair is its reversal:

    mp3>wav          "convert MP3 to WAV", "make a WAV from an MP3", "replace MP3 with WAV"
    pay<confirm      "paid before it was confirmed"
    phone~webcam     "a phone as a webcam"
    wifi/ethernet    "Wi-Fi works but Ethernet does not", "no Ethernet, only Wi-Fi"
"""

import re
from collections.abc import Iterable
from itertools import pairwise, product, takewhile

from helpdesk.text.english import grammar
from helpdesk.text.words import TOKEN, fold, terms

_WORD = re.compile(rf"{TOKEN.pattern}|->|[→.,;:?!()]")
_PHRASE_TERMS = 3  # on each side; more find the noun among its adjectives, and pair more words by chance
_WORKING = frozenset(terms(grammar.WORKING_WORDS))


def swapped(claim: str) -> str:
    first, sign, second = re.split("([<>~/])", claim, maxsplit=1)
    return second + sign + first


def directions(text: str) -> frozenset[str]:
    text = fold(text)
    words = _WORD.findall(text)
    relations = dict(grammar.RELATIONS)
    if grammar.REPLACING.search(text):
        relations |= dict.fromkeys(grammar.REPLACED_BY, grammar.RELATIONS[grammar.DESTINATIONS[0]])
    if not grammar.MOVING.search(text):
        del relations[grammar.SOURCE]
    places = [] if grammar.MUTUAL.search(text) else [at for at, word in enumerate(words) if word in relations]
    claims: set[tuple[str, str, str]] = set()
    for at in places:
        sign, is_reversed = relations[words[at]]
        before, after = _phrase(reversed(words[:at])), _phrase(words[at + 1 :])
        claims.update(product(after, sign, before) if is_reversed else product(before, sign, after))
    for first, second in pairwise(places):  # "to the laptop from the phone"
        if words[first] in grammar.DESTINATIONS and words[second] == grammar.SOURCE:
            claims.update(product(_phrase(words[second + 1 :]), ">", _phrase(words[first + 1 :])))
    return frozenset(first + sign + second for first, sign, second in claims if first != second)


def contrasts(text: str) -> frozenset[str]:
    """What works, paired with what does not."""
    working: list[str] = []
    failing: list[str] = []
    for clause in grammar.CONTRAST.split(fold(text).replace("’", "'")):
        bare, failures = grammar.FAILS.subn(" ", clause)
        (failing if failures else working).extend(term for term in terms(bare) if term not in _WORKING)
    only_working = [term for term in working if term not in failing][: 2 * _PHRASE_TERMS]
    only_failing = [term for term in failing if term not in working][: 2 * _PHRASE_TERMS]
    return frozenset(f"{good}/{bad}" for good, bad in product(only_working, only_failing))


def _phrase(words: Iterable[str]) -> list[str]:
    """The first terms, up to the next preposition or mark."""
    inside = takewhile(
        lambda word: (
            word[0].isalnum() and word not in grammar.RELATIONS and word not in grammar.PHRASE_BREAKS
        ),
        words,
    )
    return [term for word in inside for term in terms(word)[-1:]][:_PHRASE_TERMS]
