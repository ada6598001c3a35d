"""From text to search terms. Words are stemmed; codes, versions and model numbers stay exact."""

import re
import threading
import unicodedata
from functools import lru_cache
from itertools import chain

import Stemmer

from helpdesk.text.english.vocabulary import POSSESSIVE, SPELLINGS, STEMMER, STOP_WORDS

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # Thai, kana, Han, Hangul
_LETTER = rf"[^\W_{_UNSPACED}]"
TOKEN = re.compile(rf"{_LETTER}+(?:[-_.:'’]{_LETTER}+)*(?:\+\+|#(?!\w))?|[{_UNSPACED}]+")
_UNSPACED_RUN = re.compile(rf"[{_UNSPACED}]")
_ACCENTS = re.compile("[\u0300-\u036f\u00ad\u200b-\u200d\ufeff]")
_HYPHENS = re.compile("[\u2010-\u2012\u2212]")
_JOINTS = re.compile(r"[-_.:]")
_VERSION = re.compile(r"v?(\d+(?:\.\d+)+)[a-z]*\d?")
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
    return _HYPHENS.sub("-", unicodedata.normalize("NFC", bare)).lower()


def stems(words: list[str]) -> list[str]:
    with _stemmer_lock:
        return _stemmer.stemWords(words)


def terms(text: str) -> list[str]:
    """The text's terms in order, without stop words."""
    # Chunks between spaces repeat far more than they vary, so the cache does most of the work.
    return list(chain.from_iterable(map(_chunk_terms, text.split())))


def is_exact(term: str) -> bool:
    """Whether only this very spelling will do: a code, a version, `c++`, or an unspaced script."""
    return _EXACT.search(term) is not None


@lru_cache(maxsize=100_000)
def _chunk_terms(chunk: str) -> tuple[str, ...]:
    found = chain.from_iterable(map(_token_terms, TOKEN.findall(fold(chunk))))
    return tuple(term for term in found if len(term) <= LONGEST_TERM)


def _token_terms(token: str) -> list[str]:
    if _UNSPACED_RUN.match(token):
        return [token[at : at + 2] for at in range(max(1, len(token) - 1))]
    if version := _VERSION.fullmatch(token):
        numbers = version[1].split(".")[:_VERSION_PARTS]
        return [".".join(numbers[:length]) for length in range(len(numbers), 0, -1)]
    token = token.replace("’", "'").removesuffix(POSSESSIVE).replace("'", "")
    parts = [_HEX.sub("", part) for part in _JOINTS.split(token)]
    if len(parts) > 1:  # "wi-fi" is found by "wifi", and "kx2200-blk" by "kx2200"
        parts.append("".join(parts))
    return stems([SPELLINGS.get(part, part) for part in parts if part not in STOP_WORDS])
