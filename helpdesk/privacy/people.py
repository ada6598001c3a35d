"""Words that may be a person's name, with the signs for and against: lists of names, and the words around them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from helpdesk.privacy.findings import Candidate, before, without_links
from helpdesk.text.english import names as english
from helpdesk.text.english import people_cues as cues
from helpdesk.text.english.frequencies import is_english_word, rarity
from helpdesk.text.english.people import PARTICLES, is_given_name, is_ordinary, is_surname
from helpdesk.text.english.wordnet import wordnet
from helpdesk.text.words import fold

_NEAR = 40  # characters on each side of a name in which a word about it counts
_MOST_WORDS = 4
_WORD = re.compile(
    r"(?<![\w@./\\#'’-])[^\W\d_]{2,30}+(?:(?:-|['’](?!s\b))[^\W\d_]{1,30}+){0,2}+(?![\w@]|[.!\\]\w)"
    r"|(?<=[A-Z]/)[A-Z]{2,30}\b"  # as airlines write them: SMITH/JO
)
_BETWEEN = re.compile(rf"[ /](?:(?:{'|'.join(PARTICLES)}|[A-Z]\.?) ){{0,2}}")
_INITIALS = re.compile(rf"\b(?:[A-HJ-Z]\.? ?){{1,2}}(?<=[. ])(?:(?:{'|'.join(PARTICLES)}) )*$")
_CAPITAL_BEFORE, _CAPITAL_AFTER = re.compile(r"\w,? [A-Z]\w+ $"), re.compile(r" [A-Z]\w")
_BEFORE_A_SIGNED_NAME = re.compile(r"[.!?)\n~-] *$")
_OPENS_A_SENTENCE = re.compile(r"(?:^|[.!?:] +|\n)[-*>\"( ]*$")


def candidates(text: str) -> Iterator[Candidate]:
    text = without_links(text)
    words, at, previous_end = list(_WORD.finditer(text)), 0, 0
    case = {"text in small letters": text.islower(), "text in capitals": text.isupper()}
    while at < len(words):
        first, at = words[at], at + 1
        if not _may_start(first[0]) or (first[0].isupper() and not _is_among_capitals(text, first)):
            continue
        name = [first]
        while at < len(words) and len(name) < _MOST_WORDS and _continues(text, name[-1], words[at]):
            name, at = [*name, words[at]], at + 1
        start, end = first.start(), name[-1].end()
        if (
            len(name) == 1
            and _is_only_a_word(first[0])
            and not cues.TITLE_BEFORE.search(before(text, start, _NEAR))
        ):
            continue
        if initials := _INITIALS.search(before(text, start, _NEAR)):
            start -= len(initials[0])
        signs = _of_the_words([word[0] for word in name]) | _around(
            before(text, start, _NEAR), text[end : end + _NEAR]
        )
        is_listed = (
            start - previous_end < _NEAR
            and previous_end > 0
            and bool(cues.AND.fullmatch(text, previous_end, start))
        )
        yield Candidate(
            start, end, "name", signs | case | {"initials": bool(initials), "listed after a name": is_listed}
        )
        previous_end = end if signs["given name"] else previous_end


@lru_cache(maxsize=50_000)
def _may_start(word: str) -> bool:
    if not _may_be_a_name(word):
        return False
    is_unusual = not is_ordinary(word.lower())
    if word.islower() or word.isupper():
        return (
            len(word) > 2
            and is_unusual
            and (is_given_name(word) or (is_surname(word) and not _is_known(word)))
        )
    is_a_brand = re.search(r"[a-z][A-Z]", word) and not re.match(r"Ma?c|De|La|Le|Di", word)  # "MariaDB"
    return word[0].isupper() and not is_a_brand and (is_unusual or is_given_name(word))


@lru_cache(maxsize=50_000)
def _is_only_a_word(word: str) -> bool:
    """Such as "Inbox": known to English, and in no list of names. Most candidates are of this kind."""
    if is_given_name(word):
        return False
    return is_ordinary(word.lower()) or (all(map(_is_known, word.split("-"))) and not is_surname(word))


def _is_among_capitals(text: str, word: re.Match[str]) -> bool:
    """A lone word in capitals is an abbreviation."""
    return bool(
        re.search(r"\b[A-Z]{2,}\W{1,2}$", before(text, word.start(), _NEAR))
        or re.match(r"\W{1,2}[A-Z]{2,}\b", text[word.end() : word.end() + _NEAR])
    )


def _continues(text: str, last: re.Match[str], word: re.Match[str]) -> bool:
    if (
        word[0] in PARTICLES
        or not _BETWEEN.fullmatch(text, last.end(), word.start())
        or not _may_be_a_name(word[0])
    ):
        return False
    if (word[0].islower(), word[0].isupper()) != (last[0].islower(), last[0].isupper()) and not is_surname(
        word[0]
    ):
        return False
    if word[0].islower():
        return (
            last[0].islower()
            and not is_ordinary(word[0])
            and (is_surname(word[0]) or not wordnet().has(word[0]))
        )
    return is_surname(word[0]) or is_given_name(word[0]) or not is_ordinary(word[0].lower())


def _of_the_words(name: Sequence[str]) -> dict[str, float]:
    first, last, several = name[0], name[-1], len(name) > 1
    return {
        "given name": is_given_name(first),
        "in no list": not is_given_name(first) and not is_surname(first),
        "starts with a surname": is_surname(first),
        "ordinary word": is_ordinary(first.lower()),
        "in the dictionary": wordnet().has(fold(first)),
        "rarity": rarity(first.lower()),
        "month or day": bool(cues.MONTH_OR_DAY.fullmatch(first)),
        "small letters": first.islower(),
        "capitals": first.isupper(),
        "several words": several,
        "given name and surname": several and is_given_name(first) and is_surname(last),
        "both names are rare": several and not (is_english_word(first) or is_english_word(last)),
        "ends with a rare word": several and not is_english_word(last),
        "ends with an ordinary word": several and is_ordinary(last.lower()),
        "ends like a place": bool(cues.PLACE_AFTER.fullmatch(f" {last}")),
    }


def _around(lead: str, rest: str) -> dict[str, float]:
    return {
        "after a title": bool(cues.TITLE_BEFORE.search(lead)),
        "a relation": bool(cues.RELATION_BEFORE.search(lead) or cues.RELATION_AFTER.match(rest)),
        "addressed": bool(cues.ADDRESSES_BEFORE.search(lead)),
        "object like a person": bool(cues.PERSON_BEFORE.search(lead)),
        "after for or from": bool(cues.PERSON_OR_THING_BEFORE.search(lead)),
        "acts like a person": bool(cues.PERSON_AFTER.match(rest)),
        "before a verb": bool(cues.VERB_AFTER.match(rest)),
        "he or she nearby": bool(cues.THIRD_PERSON.search(rest) or cues.THIRD_PERSON.search(lead)),
        "people nearby": bool(cues.ABOUT_PEOPLE.search(lead) or cues.ABOUT_PEOPLE.search(rest)),
        "owns something": rest.startswith(("'s", "’s")),
        "last words": bool(_BEFORE_A_SIGNED_NAME.search(lead)) and not rest.strip(" .!x\n"),
        "opens a sentence": bool(_OPENS_A_SENTENCE.search(lead)),
        "before a comma": rest.startswith(","),
        "after an article": bool(cues.THING_BEFORE.search(lead)),
        "near an article": bool(cues.THING_NEAR.search(lead)),
        "before a thing": bool(cues.THING_AFTER.match(rest)),
        "after in or at": bool(cues.PLACE_BEFORE.search(lead)),
        "before a place": bool(cues.PLACE_AFTER.match(rest)),
        "after a capital": bool(_CAPITAL_BEFORE.search(lead)),
        "before a capital": bool(_CAPITAL_AFTER.match(rest)),
        "after a number": lead[-2:-1].isdigit(),
    }


def _may_be_a_name(word: str) -> bool:
    return fold(word) not in english.NOT_NAMES and not cues.NO_PART_OF_A_NAME.fullmatch(word)


def _is_known(word: str) -> bool:
    return is_english_word(word) or wordnet().has(word.lower())
