"""What a reply tells the reader to do, and what a customer has done already.

These go by wording and word order, since the parser takes most imperatives for nouns.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from helpdesk.text.english import actions as english
from helpdesk.text.words import stems, terms

_NAVIGATING, _CHANGING = frozenset(english.NAVIGATING.split()), frozenset(english.CHANGING.split())
_CHANGING_STEMS = dict(zip(stems(english.CHANGING.split()), english.CHANGING.split(), strict=True))
_NAVIGATING_STEMS = frozenset(stems(english.NAVIGATING.split()))
_HOW_OFTEN = frozenset(terms(english.HOW_OFTEN))
_TRIED_SHARE = 0.6  # of the shorter one's terms; lower mistakes a related step for the one that was tried


class Instruction(NamedTuple):
    text: str  # as an imperative, from its verb to the end of its object
    verb: str  # the stem
    navigates: bool  # it only leads to a place, as "open Settings" does


@lru_cache(maxsize=4_096)
def instructions(text: str) -> list[Instruction]:
    text = text.replace("’", "'")
    starts = [match for match in english.INSTRUCTION_START.finditer(text) if _has_verb(match)]
    found = []
    for at, match in enumerate(starts):
        stop = starts[at + 1].start() if at + 1 < len(starts) else len(text)
        end = english.INSTRUCTION_END.search(text, match.end("verb"), stop)
        words, verb = text[match.end() : end.start() if end else stop].strip(), match["verb"].lower()
        if (
            verb in _NAVIGATING
            and (control := english.CONTROL.match(words))
            and control["verb"].lower() in _CHANGING
        ):
            words, verb = control["name"], control["verb"].lower()
        (stem,) = stems([verb])
        if (match["gerund"] or match["past"]) and not match["negated"]:
            words = _CHANGING_STEMS[stem] + words[len(verb) :]
        found.append(Instruction(words, english.SAME_ACTION.get(stem, stem), stem in _NAVIGATING_STEMS))
    return found


def tried(question: str) -> list[set[str]]:
    """The terms of each thing that the customer says did not help."""
    question = question.replace("’", "'")
    lists = (match["what"] for cue in english.TRIED for match in cue.finditer(question))
    return [
        own
        for listed in lists
        for part in english.ALSO_TRIED.split(listed)
        if (own := set(_action_terms(part)) - _HOW_OFTEN)
    ]


def repeats(step: Instruction, attempt: set[str]) -> bool:
    """Whether the step is what was tried. An attempt may name only a thing: "I tried another cable"."""
    own = _action_terms(step.text)
    same_action = not attempt.isdisjoint([step.verb, *own[:1]]) or attempt.isdisjoint(_CHANGING_STEMS)
    return same_action and len(attempt.intersection(own)) >= _TRIED_SHARE * min(len(own), len(attempt))


def _action_terms(text: str) -> list[str]:
    """With one word for each action, so that "turned it off" is "disable it"."""
    for verb, wording in english.SWITCHED.items():
        text = wording.sub(rf"{verb}\g<what>", text)
    return [english.SAME_ACTION.get(term, term) for term in terms(text)]


def _has_verb(match: re.Match[str]) -> bool:
    verb = match["verb"].lower()
    if match["gerund"] or match["past"]:
        return stems([verb])[0] in _CHANGING_STEMS
    return verb in _CHANGING or verb in _NAVIGATING or bool(match["any_verb"] and _could_be_a_verb(match))


def _could_be_a_verb(match: re.Match[str]) -> bool:
    verb = match["verb"].lower()
    return verb not in english.NOT_A_VERB and bool(terms(verb)) and not verb.endswith(english.NOT_BASE_FORMS)
