"""What a text is tied to: platforms, providers and products, and the details of one customer's situation."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from helpdesk.text.english import actions, products
from helpdesk.text.english.frequencies import is_english_word, word_frequencies
from helpdesk.text.sentences import sentences
from helpdesk.text.words import one_edit_away, terms

_KNOWN = [(kind, name, pattern) for kind, names in products.KNOWN.items() for name, pattern in names.items()]
_ANY_KNOWN = re.compile(rf"\b(?:{'|'.join(f'({pattern})' for _, _, pattern in _KNOWN)})\b", re.I)
_LINK = re.compile(r"https?://\S+|\bwww\.\S+")
# A capital inside a sentence or inside the word, as in "the Aeropress" and "iPod", or a model such as "X200".
_PRODUCT = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}\w*|\b[a-z]+[A-Z][a-z]\w*|\b[A-Z]{1,3}-?\d{2,4}[A-Za-z]?\b")
_HOST = re.compile(
    r"(?<![\w.@/\\])(?:[a-z][\w-]+\.)+([a-z][\w-]{2,})"
    r"\.(?:com|net|org|edu|gov|biz|cloud|example|(?:com?\.)?[a-z]{2})\b(?!\.?\w)"
)
_LONE_WORD = re.compile(r"(?<!\S)[a-z]{5,20}\d*(?=[\s,.]*(?:\s|$))")
_CHARACTERS_READ = 8_000  # what a text is tied to shows early, and the patterns are slow

PRODUCT, PROVIDER = "product", "provider"


class Subject(NamedTuple):
    kind: str  # PRODUCT, or one of the kinds in `products.KNOWN`
    name: str
    written: str  # as it stands in the text

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, self.name


class Detail(StrEnum):
    HOST = "host"  # a server, which may be a stranger's
    HANDLE = "handle"  # a user name: a word that is no English and no typo, in a sentence about signing in
    VERSION = "version"
    OUTAGE = "outage"
    LOSS = "loss"  # advice that destroys data, which is a last resort


def named(text: str) -> list[Subject]:
    text = _LINK.sub(" ", text[:_CHARACTERS_READ])
    known = [
        Subject(*_KNOWN[(match.lastindex or 0) - 1][:2], match[0]) for match in _ANY_KNOWN.finditer(text)
    ]
    spelt = _PRODUCT.findall(_ANY_KNOWN.sub(" ", text))
    return list(
        {
            one.key: one
            for one in known + [Subject(PRODUCT, word.lower(), word) for word in spelt if _is_name(word)]
        }.values()
    )


def details(reply: str) -> list[tuple[Detail, str]]:
    """Each with the term by which a question would point at it."""
    text = _LINK.sub(" ", reply[:_CHARACTERS_READ])
    found = [(Detail.HOST, host) for host in _HOST.findall(text)]
    about_accounts = " ".join(filter(actions.ACCOUNT_NAME.search, sentences(text)))
    found += [(Detail.HANDLE, word) for word in _LONE_WORD.findall(about_accounts) if _is_handle(word)]
    found += [(Detail.VERSION, "".join(major)) for major in actions.VERSION.findall(text)]
    found += [(Detail.OUTAGE, cue) for cue in actions.OUTAGE.findall(text)]
    found += [(Detail.LOSS, cue) for cue in actions.DESTROYS.findall(text)]
    return list(dict.fromkeys((kind, own[-1]) for kind, word in found if (own := terms(word))))


def _is_name(word: str) -> bool:
    return word[1:] != word[1:].lower() or not is_english_word(word)


@lru_cache(maxsize=20_000)
def _is_handle(word: str) -> bool:
    if is_english_word(word):
        return False
    joined = any(_is_word(word[:at]) and _is_word(word[at:]) for at in range(2, len(word) - 1))
    return not joined and not any(map(_is_word, one_edit_away(word)))


def _is_word(word: str) -> bool:
    return word in word_frequencies()
