"""From text to search terms. Words are stemmed; codes, versions and model numbers stay exact."""

import re
import string
import threading
import unicodedata
from functools import lru_cache
from itertools import chain

import Stemmer

from helpdesk.text.english.vocabulary import POSSESSIVE, SPELLINGS, STEMMER, STOP_WORDS

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # Thai, kana, Han, Hangul
_INDIC = "\u0900-\u0963\u0966-\u0dff"  # their vowel signs are no letters to `re`, and would split every word
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[{_INDIC}])"
TOKEN = re.compile(rf"{_LETTER}+(?:[-_.:'’]{_LETTER}+)*(?:\+\+|#(?!\w))?|[{_UNSPACED}]+")
_UNSPACED_RUN = re.compile(rf"[{_UNSPACED}]")
_ACCENTS = re.compile("[\u0300-\u036f\u05b0-\u05bd\u064b-\u0655\u00ad\u200b-\u200d\ufeff]")
# Letters that Unicode does not take apart into a plain one and an accent, and look-alikes of the hyphen.
_PLAIN = str.maketrans(
    dict(zip("ıłøđðħŧς\u2010\u2011\u2012\u2212", "iloddhtσ----", strict=True))
    | {"æ": "ae", "œ": "oe", "þ": "th"}
)
_JOINTS = re.compile(r"[-_.:]")
_VERSION = re.compile(r"v?(\d+(?:\.\d+)+)[a-z]*\d?")
_DOTTED = re.compile(r"(?<!\d)\d+(?:\.\d+)+")
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff\uff00-\uff5a]")
_HEX = re.compile(r"0x(?=[0-9a-f]{4,}$)")
_EXACT = re.compile(rf"\d.{{2}}|.\d.|.{{2}}\d|.[+#]|[{_UNSPACED}]")
LONGEST_TERM = 48  # characters; anything longer is encoded data, which nobody searches for
_VERSION_PARTS = 6  # each part adds a term, so that "2.10" finds "2.10.4"

_stemmer = Stemmer.Stemmer(STEMMER, 0)
_stemmer_lock = threading.Lock()


def fold(text: str) -> str:
    """Lower case, without accents, full-width forms or invisible characters."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", bare).lower().translate(_PLAIN)


def stems(words: list[str]) -> list[str]:
    with _stemmer_lock:
        return _stemmer.stemWords(words)


def terms(text: str) -> list[str]:
    """The text's terms in order, without stop words."""
    # Chunks between spaces repeat far more than they vary, so the cache does most of the work.
    return list(chain.from_iterable(map(_chunk_terms, text.split())))


def plain_words(text: str) -> list[str]:
    """Every word in small letters, unstemmed, for telling whether one text repeats another."""
    return re.findall(r"\w+", text.casefold())


def is_exact(term: str) -> bool:
    """Whether only this very spelling will do: a code, a version, `c++`, or an unspaced script."""
    return _EXACT.search(term) is not None


def is_latin(text: str) -> bool:
    """Whether at least half of its letters are."""
    return text.isascii() or 2 * len(_OTHER_SCRIPT.findall(text)) <= sum(map(str.isalpha, text))


def one_edit_away(word: str) -> list[str]:
    """Every spelling one edit away. The first letter is seldom the wrong one, so it stays."""
    splits = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
    edits = [left + right[1:] for left, right in splits]
    edits += [left + right[1] + right[0] + right[2:] for left, right in splits if len(right) > 1]
    edits += [
        left + c + right[skip:] for left, right in splits for c in string.ascii_lowercase for skip in (0, 1)
    ]
    return [edit for edit in dict.fromkeys(edits) if edit != word]


@lru_cache(maxsize=100_000)
def _chunk_terms(chunk: str) -> tuple[str, ...]:
    found = chain.from_iterable(map(_token_terms, TOKEN.findall(fold(chunk))))
    return tuple(term for term in found if len(term) <= LONGEST_TERM)


def _token_terms(token: str) -> list[str]:
    if _UNSPACED_RUN.match(token):
        return [token[at : at + 2] for at in range(max(1, len(token) - 1))]
    if version := _VERSION.fullmatch(token):
        return _version_terms(version[1])
    # "10.0.0.7:8443" is found by its address, and "firmware-2.10.4" by its version.
    inner = [term for number in _DOTTED.findall(token) for term in _version_terms(number)[:-1]]
    token = token.replace("’", "'").removesuffix(POSSESSIVE).replace("'", "")
    parts = [_HEX.sub("", part) for part in _JOINTS.split(token)]
    if len(parts) > 1:  # "wi-fi" is found by "wifi", and "kx2200-blk" by "kx2200"
        parts.append("".join(parts))
    return inner + stems([SPELLINGS.get(part, part) for part in parts if part not in STOP_WORDS])


def _version_terms(version: str) -> list[str]:
    numbers = version.split(".")[:_VERSION_PARTS]
    return [".".join(numbers[:length]) for length in range(len(numbers), 0, -1)]
