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
from helpdesk.text.words import TOKEN, fold, terms

_LINK = re.compile(r"https?://\S+")
_SWITCHING = frozenset(terms(english.SWITCHING))
# Of a clause's terms; lower finds more conflicts, and parts more replies that agree.
_SAME_SUBJECT = 0.6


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
    text = _LINK.sub("", text.replace("’", "'"))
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
