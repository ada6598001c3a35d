"""Semantic roles from a dependency parse: one frame for each verb, labelled as in the paper's Table I."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from helpdesk.text.english import grammar

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

Lemma = Callable[["Token"], str]

_OBJECTS = ("dobj", "ccomp", "xcomp")
_NOT_PREDICATES = ("aux", "auxpass", "prep", "compound", "amod")
_RELATIVES = ("WDT", "WP")


class Argument(NamedTuple):
    role: str
    head: Token
    tokens: list[Token]


def frames(sentence: Doc, lemma: Lemma) -> list[list[Argument]]:
    """Each frame starts with its verb. A sentence without one gets a frame of its own words."""
    verbs = [t for t in sentence if t.tag_.startswith("VB") and t.dep_ not in _NOT_PREDICATES]
    if verbs or not len(sentence):
        return [_frame(verb, lemma) for verb in verbs]
    phrases = [t for t in sentence if t.dep_ == "prep" and t.head.dep_ == "ROOT"]
    inside = {t.i for phrase in phrases for t in phrase.subtree}
    topic = Argument("A1", sentence[:].root, [t for t in sentence if t.i not in inside])
    return [[topic, *(Argument(_phrase_role(p), p, list(p.subtree)) for p in phrases)]]


def child(token: Token, *relations: str) -> Token | None:
    return next((c for c in token.children if c.dep_ in relations), None)


def _frame(verb: Token, lemma: Lemma) -> list[Argument]:
    heads = list(_heads(verb, lemma(verb)))
    particles = [c for c in verb.children if c.dep_ == "prt"]
    taken = {verb.i} | {head.i for _, head in heads}
    return [
        Argument("V", verb, [verb, *particles]),
        *(Argument(role, head, _span(head, taken)) for role, head in heads),
    ]


def _heads(verb: Token, action: str) -> Iterator[tuple[str, Token]]:
    undergoes = (
        _is_passive(verb)
        or action in grammar.UNDERGOING
        or (action in grammar.UNDERGOING_ALONE and not child(verb, *_OBJECTS))
    )
    subject = _subject(verb)
    if subject is not None:
        yield ("A1" if undergoes else "A0"), subject
    has_theme = undergoes and subject is not None
    addressed = action in grammar.ADDRESSING and child(verb, "ccomp", "xcomp") is not None
    for token in verb.children:
        relation = token.dep_
        if relation == "dobj" and addressed:
            yield "A2", token
        elif relation in _OBJECTS:
            if relation == "ccomp" and token.i < verb.i and child(verb, "dobj", "xcomp", "acomp", "attr"):
                continue  # two sentences joined by a comma
            yield ("A2" if has_theme else "A1"), _antecedent(token, verb)
            has_theme = True
        elif relation == "attr" and subject is None:
            yield "A1", token
        elif relation == "agent":
            yield "A0", token
        elif role := _modifier_role(token):
            yield role, token
        if relation in ("dobj", "prep"):
            yield from ((_phrase_role(phrase), phrase) for phrase in _stranded_directions(token))
    if verb.dep_ == "relcl" and not has_theme and subject is not None and subject.i != verb.head.i:
        yield "A1", verb.head  # "the file I saved"


def _is_passive(verb: Token) -> bool:
    if child(verb, "auxpass", "nsubjpass"):
        return True
    if verb.tag_ != "VBN" or child(verb, "aux", "nsubj", "dobj"):
        return False
    return verb.dep_ != "conj" or _is_passive(verb.head)


def _subject(verb: Token) -> Token | None:
    """The verb's own subject, or the one that it shares with the clause it depends on."""
    if own := child(verb, "nsubj", "nsubjpass", "csubj"):
        return _antecedent(own, verb)
    governor = verb.head
    if verb.dep_ in ("acl", "relcl"):
        return None if child(verb, "aux") and verb.dep_ == "acl" else governor
    if verb.dep_ == "xcomp":
        if governor.dep_ == "acomp":  # "I am unable to print"
            return _subject(governor.head)
        return child(governor, "dobj") or _subject(governor)
    if verb.dep_ in ("conj", "advcl"):
        return _subject(governor)
    if verb.dep_ == "pcomp" and governor.head.tag_.startswith("VB"):
        return _subject(governor.head)
    return None


def _antecedent(token: Token, verb: Token) -> Token:
    return verb.head if verb.dep_ == "relcl" and token.tag_ in _RELATIVES else token


def _modifier_role(token: Token) -> str | None:
    match token.dep_:
        case "attr" | "acomp" | "oprd" | "dative":
            return "A2"
        case "aux" if token.tag_ == "MD":
            return "AM-MOD"
        case "neg":
            return "AM-NEG"
        case "prep":
            return _phrase_role(token)
        case "npadvmod":
            return "AM-TMP"
        case "advmod":
            return "AM-TMP" if token.lower_ in grammar.TIME_ADVERBS else "AM-ADV"
        case "advcl":
            return grammar.CLAUSE_ROLES.get(token.left_edge.lower_, "AM-ADV")
    return None


def _phrase_role(preposition: Token) -> str:
    return grammar.PREPOSITION_ROLES.get(preposition.lower_, "AM-ADV")


def _stranded_directions(token: Token) -> Iterator[Token]:
    """The parser often hangs "from A to B" on the noun before it, though it belongs to the verb."""
    for below in token.children:
        if below.dep_ == "prep" and below.lower_ in (grammar.SOURCE, *grammar.DESTINATIONS):
            yield below
        if below.dep_ in ("prep", "pobj"):
            yield from _stranded_directions(below)


def _span(head: Token, taken: set[int]) -> list[Token]:
    """The head and what hangs on it, up to the frame's other parts."""
    tokens, waiting = [], [head]
    while waiting:
        token = waiting.pop()
        tokens.append(token)
        waiting.extend(c for c in token.children if c.i not in taken)
    return sorted(tokens, key=lambda token: token.i)
