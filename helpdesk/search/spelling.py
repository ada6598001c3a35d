"""Typos, in the question and in the cases. Only words of published cases are ever offered."""

import string

from helpdesk.index.interface import Index
from helpdesk.text.english.frequencies import is_english, word_frequencies
from helpdesk.text.words import TOKEN, fold, stems, terms

_SHORTEST = 5  # letters; a shorter word is one edit away from too many others
_LONGEST = 20  # letters; a longer one is a code, and has a thousand edits
_MOST_WORDS = 6  # each costs a look-up of some hundred spellings
# A spelling this many times rarer than its neighbour is a typo; lower also "mends" rare names.
_TYPO_RATIO = 5


def corrections(text: str, index: Index) -> dict[str, str]:
    """For each word that is not English, a word one edit away that the base uses far more."""
    words = dict.fromkeys(TOKEN.findall(fold(text)))
    suspects = [word for word in words if _is_plain(word) and not all(map(is_english, terms(word)))]
    found = {}
    for word in suspects[:_MOST_WORDS]:
        spellings = [word, *_edits(word)]
        stemmed = stems(spellings)
        counts = index.frequencies(stemmed)
        known = [at for at in counts.nonzero()[0] if counts[at] > _TYPO_RATIO * counts[0]]
        # Spellings with one stem ("expired", "expirer") are told apart by how common the whole word is.
        if known and (counts[0] == 0 or is_english(stemmed[counts.argmax()])):
            best = max(known, key=lambda at: (counts[at], word_frequencies().get(spellings[at], 0)))
            found[word] = spellings[best]
    return found


def misspellings(term: str, index: Index) -> list[str]:
    """Misspellings of the term that stand in cases."""
    if not _is_plain(term):
        return []
    spellings = [term, *_edits(term)]
    counts = index.frequencies(spellings)
    found = (at for at in counts.nonzero()[0] if at and counts[at] <= max(counts[0], 1))
    return [spellings[at] for at in found if is_english(term) and not is_english(spellings[at])]


def _is_plain(word: str) -> bool:
    return _SHORTEST <= len(word) <= _LONGEST and word.isascii() and word.isalpha()


def _edits(word: str) -> list[str]:
    """Every spelling one edit away. The first letter is seldom the wrong one, so it stays."""
    splits = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
    edits = [left + right[1:] for left, right in splits]
    edits += [left + right[1] + right[0] + right[2:] for left, right in splits if len(right) > 1]
    edits += [
        left + c + right[skip:] for left, right in splits for c in string.ascii_lowercase for skip in (0, 1)
    ]
    return [edit for edit in dict.fromkeys(edits) if edit != word]
