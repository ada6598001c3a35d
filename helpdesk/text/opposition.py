"""Whether two replies give opposite advice, which their words and vectors hardly show."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from helpdesk.text import word_order
from helpdesk.text.english import actions as english
from helpdesk.text.english.opposites import opposites
from helpdesk.text.english.vocabulary import STOP_WORDS
from helpdesk.text.instructions import instructions
from helpdesk.text.sentences import sentences
from helpdesk.text.words import TOKEN, fold, terms

_LINK = re.compile(r"https?://\S+")
_SAID_TWICE = re.compile(
    rf"({english.TURNS_AROUND.pattern}) ?/ ?{english.TURNS_AROUND.pattern}", re.I
)  # "untick/clear"
_SWITCHING = frozenset(terms(english.SWITCHING))
# Of a clause's terms; lower finds more conflicts, and parts more replies that agree.
_SAME_SUBJECT = 0.6
_SAME_STATEMENT = 0.65  # the same for two steps that are to contradict each other
_MOST_SENTENCES = 12  # of a reply; all are compared in pairs


class _Clause(NamedTuple):
    subject: frozenset[str]  # its terms, without those that switch
    turns_on: bool


class _Advice(NamedTuple):
    """What a reply is for and against."""

    favours: list[_Clause]
    opposes: list[frozenset[str]]
    settings: dict[str, set[str]]  # "port" -> {"465"}
    steps: list[frozenset[str]]  # the words of each instruction
    directions: frozenset[str]


def are_opposed(one: str, other: str) -> bool:
    a, b = _advice(one), _advice(other)
    return (
        _contradicts(a, b)
        or _contradicts(b, a)
        or _choose_opposites(a, b)
        or any(values.isdisjoint(b.settings.get(name, values)) for name, values in a.settings.items())
        or any(
            word_order.swapped(claim) in b.directions - a.directions for claim in a.directions - b.directions
        )
    )


def contradiction(one: str, other: str) -> tuple[str, str] | None:
    """A step of each that plainly says the opposite of the other.

    `are_opposed` only keeps two replies apart, so a suspicion is enough for it. This one takes an agent's time.
    """
    pairs = [
        (a, b)
        for (a, of_a), (b, of_b) in product(_statements(one), _statements(other))
        if len(of_a & of_b)
        >= max(_SAME_STATEMENT * min(len(of_a), len(of_b)), min(2, max(len(of_a), len(of_b))))
        and len(of_a & of_b) >= _SAME_STATEMENT / 2 * max(len(of_a), len(of_b))
    ]
    opposed = [pair for pair in pairs if are_opposed(*pair)]
    agreeing = {sentence for pair in pairs if pair not in opposed for sentence in pair}
    plain = next((pair for pair in opposed if agreeing.isdisjoint(pair)), None)
    return plain if plain and are_opposed(one, other) else None


@lru_cache(maxsize=4_096)
def _statements(text: str) -> list[tuple[str, frozenset[str]]]:
    """The steps that change something, each with the terms of what is changed."""
    found = []
    for sentence in sentences(_LINK.sub("", text))[:_MOST_SENTENCES]:
        told = [step.text for step in instructions(sentence) if not step.navigates or _switches(step.text)]
        for step in told or [sentence] * bool(_advice(sentence).settings):
            if subject := frozenset(terms(english.TURNS_AROUND.sub(" ", step))) - _SWITCHING:
                found.append((step, subject))
    return found


def _switches(step: str) -> bool:
    return bool(english.TURNS_ON.search(step) or english.TURNS_AROUND.search(step))


def _contradicts(a: _Advice, b: _Advice) -> bool:
    """Whether `a` is against something that `b` is for. "Turn it off and on again" is both, and so neither."""
    return any(
        any(_is_for(clause, subject) for clause in b.favours)
        and not any(_is_for(clause, subject) for clause in a.favours)
        and not any(_overlap(own, subject, min) for own in b.opposes)
        for subject in a.opposes
    )


def _is_for(clause: _Clause, subject: frozenset[str]) -> bool:
    """A mere mention is not enough: the clause must turn the subject on, or say little else."""
    return _overlap(clause.subject, subject, min if clause.turns_on else max)


def _overlap(one: frozenset[str], other: frozenset[str], of_the: Callable[[int, int], int]) -> bool:
    """By the shorter or the longer. One shared term is enough only between very short clauses."""
    shared = len(one & other)
    return shared >= _SAME_SUBJECT * of_the(len(one), len(other)) and (
        shared > 1 or max(len(one), len(other)) <= 2
    )


def _choose_opposites(a: _Advice, b: _Advice) -> bool:
    """Two steps that share a word and differ in opposite ones: "select Dark" and "select Light"."""
    in_a, in_b = frozenset().union(*a.steps), frozenset().union(*b.steps)
    pairs = [
        (word, opposite) for word in in_a - in_b for opposite in opposites(word) if opposite in in_b - in_a
    ]
    return any(
        word in one and opposite in other and not one.isdisjoint(other)
        for word, opposite in pairs
        for one, other in product(a.steps, b.steps)
    )


@lru_cache(maxsize=4_096)
def _advice(text: str) -> _Advice:
    text = _SAID_TWICE.sub(r"\1", _LINK.sub("", text.replace("’", "'")))
    favours, opposes = [], []
    for clause in english.CLAUSE_BREAK.split(text):
        if english.CONDITIONAL.match(clause):  # it describes the problem
            continue
        for is_rejected, part in enumerate(english.REJECTED.split(clause, maxsplit=1)):
            bare, turns = english.TURNS_AROUND.subn(" ", part)
            subject = frozenset(terms(bare)) - _SWITCHING
            if subject and (turns + is_rejected) % 2:
                opposes.append(subject)
            elif subject:
                favours.append(_Clause(subject, bool(english.TURNS_ON.search(part))))
    settings = defaultdict(set)
    for name, value in english.SETTING.findall(text) + english.CHOSEN_VALUE.findall(text):
        for term in terms(name)[-1:]:
            settings[term].update(terms(value)[:1] or [value])
    told = [instruction.text for instruction in instructions(text)]
    steps = [frozenset(TOKEN.findall(fold(step))) - STOP_WORDS for step in told]
    return _Advice(favours, opposes, dict(settings), steps, word_order.directions(" . ".join(told)))
