"""Typos, in the question and in the cases. Only words of public cases are ever offered."""

from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from helpdesk.index.interface import Index
from helpdesk.text.english.frequencies import is_english, is_english_word, word_frequencies
from helpdesk.text.english.wordnet import wordnet
from helpdesk.text.words import TOKEN, fold, one_edit_away, stems

# Letters from which two neighbours may be swapped, any one edit made, and two. Shorter words are close to too many.
_SWAP_FROM, _ONE_EDIT_FROM, _TWO_EDITS_FROM = 4, 5, 7
_LONGEST = 20  # letters; a longer word is a code
_MOST_WORDS = 6  # each costs a look-up of some hundred spellings
# A spelling this many times rarer than its neighbour is a typo; lower also "mends" rare names.
_TYPO_RATIO = 5


def corrections(text: str, index: Index) -> dict[str, str]:
    """For each word that is not English, the closest word that the base uses far more."""
    written = {fold(word): word for word in TOKEN.findall(text)}
    suspects = [word for word in written if _is_plain(word, _SWAP_FROM) and not _is_a_word(word)]
    found = {}
    for word in suspects[:_MOST_WORDS]:
        near = one_edit_away(word)
        if len(word) < _ONE_EDIT_FROM:
            near = [spelling for spelling in near if sorted(spelling) == sorted(word)]
        best = _best(word, near, index)
        # A capital marks a name, and two edits would turn one that the base lacks into another.
        if (
            best is None
            and len(word) >= _TWO_EDITS_FROM
            and (written[word].islower() or text.startswith(written[word]))
        ):
            best = _best(word, _two_edits_away(word, index), index)
        if best:
            found[word] = best
    return found


def misspellings(term: str, index: Index) -> list[str]:
    """Those of the term that stand in cases."""
    if not _is_plain(term, _ONE_EDIT_FROM):
        return []
    spellings = [term, *one_edit_away(term)]
    counts = index.frequencies(spellings)
    found = (at for at in counts.nonzero()[0] if at and counts[at] <= max(counts[0], 1))
    return [spellings[at] for at in found if is_english(term) and not is_english(spellings[at])]


def _best(word: str, others: list[str], index: Index) -> str | None:
    spellings = [word, *others]
    stemmed = stems(spellings)
    counts = index.frequencies(stemmed)
    known = [at for at in counts.nonzero()[0] if counts[at] > _TYPO_RATIO * counts[0]]
    if not known or (counts[0] and not is_english(stemmed[counts.argmax()])):
        return None
    # Spellings with one stem ("expired", "expirer") are told apart by how common the whole word is.
    return spellings[max(known, key=lambda at: (counts[at], word_frequencies().get(spellings[at], 0)))]


def _two_edits_away(word: str, index: Index) -> list[str]:
    """English words, and the base's own. The base's English terms are stems, which nobody would want to read."""
    english, own = (
        [
            found
            for found, _, _ in process.extract(word, known, scorer=OSA.distance, score_cutoff=2, limit=None)
        ]
        for known in (_english_starting_with(word[0]), index.terms_starting_with(word[0]))
    )
    return english + sorted(term for term in own if term.isalpha() and not is_english(term))


@cache
def _english_starting_with(letter: str) -> list[str]:
    return [word for word in word_frequencies() if word.startswith(letter) and word.isalpha()]


def _is_a_word(word: str) -> bool:
    """The list of common words lacks rarer ones such as "reorder", which WordNet has."""
    return is_english_word(word) or wordnet().has(word)


def _is_plain(word: str, shortest: int) -> bool:
    return shortest <= len(word) <= _LONGEST and word.isascii() and word.isalpha()
