"""From text to search terms. Words are stemmed; codes, versions and model numbers stay exact."""

import re
import threading
import unicodedata
from functools import lru_cache
from itertools import chain

import Stemmer

_STOP_WORDS = """
a about also am an and any are as at be been being but by could did do does doing for from had has have
having he her here him his how i id if im in into is it its ive just me my of on or our please she should
so some such than that the their them then there these they this those to us very was we were what when
where which while who whom why will with would you your
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())
_NEGATIONS = "cannot cant couldnt didnt doesnt dont hasnt havent isnt arent wasnt werent wont wouldnt"
_SPELLINGS = dict.fromkeys(_NEGATIONS.split(), "not")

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
_LONGEST_TERM = 48

_stemmer = Stemmer.Stemmer("english", 0)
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
    return tuple(term for term in found if len(term) <= _LONGEST_TERM)


def _token_terms(token: str) -> list[str]:
    if _UNSPACED_RUN.match(token):
        return [token[at : at + 2] for at in range(max(1, len(token) - 1))]
    if version := _VERSION.fullmatch(token):
        numbers = version[1].split(".")[:6]
        return [".".join(numbers[:length]) for length in range(len(numbers), 0, -1)]
    token = token.replace("’", "'").removesuffix("'s").replace("'", "")
    parts = [_HEX.sub("", part) for part in _JOINTS.split(token)]
    if len(parts) > 1:  # "wi-fi" is found by "wifi", and "kx2200-blk" by "kx2200"
        parts.append("".join(parts))
    return stems([_SPELLINGS.get(part, part) for part in parts if part not in STOP_WORDS])
