"""What a sentence claims about direction and polarity: the part that sentence vectors miss.

A claim is a short string, so that finding a reversal is a set intersection:

    from:phone  to:laptop    direction
    firewall>antivirus       who acts on what, and the pairs of `word_order`
    +send  -receive          what works and what does not; `+caller:hear` with its subject
    =hide                    what is done or wished, which an antonym reverses
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from helpdesk.text import word_order
from helpdesk.text.english import grammar
from helpdesk.text.english.opposites import opposites
from helpdesk.text.english.vocabulary import STOP_WORDS
from helpdesk.text.roles import Argument, Lemma, child
from helpdesk.text.words import stems

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_PLACE_WORDS = 4  # after "from" or "to"; more would run on into the next clause
_SIGNS = {"+": "-", "-": "+"}


def claims(sentence: Doc, frames: list[list[Argument]], lemma: Lemma) -> frozenset[str]:
    found = {
        *_directions(sentence, lemma),
        *word_order.directions(sentence.text),
        *word_order.contrasts(sentence.text),
    }
    found.update("=" + word for word in grammar.EXCESS.findall(sentence.text.lower()))
    if opening := grammar.WISH.match(sentence.text.lower()):  # which the parser often takes for a noun
        found.add("=" + opening[1])
    contrasts = any(token.lower_ in grammar.CONTRASTS for token in sentence)
    for frame in frames:
        if frame[0].role == "V":
            found.update(_polarities(frame, contrasts, lemma))
            found.update(_actors(frame))
    for match in grammar.WORKS.finditer(sentence.text.lower()):
        found.add(("-" if match["fails"] else "+") + stems([match["action"]])[0])
    found.update(f"={m[1]} {m[2]}" for m in grammar.SWITCH.finditer(sentence.text.lower()))
    if frames and frames[0][0].role != "V":
        found.update(_actors_by_order(sentence))
    return frozenset(found)


def reversals(held: Iterable[str]) -> frozenset[str]:
    """The claims that would say the opposite of these."""
    own = set(held)
    return frozenset(opposite for claim in own for opposite in _opposites(claim)) - own


@lru_cache(maxsize=20_000)
def _opposites(claim: str) -> list[str]:
    sign, rest = claim[0], claim[1:]
    if sign in _SIGNS:
        return [_SIGNS[sign] + rest]
    if sign == "=":
        verb, _, particle = rest.partition(" ")
        switched = [f"{verb} {grammar.PARTICLES[particle]}"] if particle in grammar.PARTICLES else []
        return ["=" + word for word in (*switched, *opposites(rest))]
    end, colon, place = claim.partition(":")
    if colon and end in ("from", "to"):
        return [f"{'to' if end == 'from' else 'from'}:{place}"]
    return [word_order.swapped(claim)]


def _directions(sentence: Doc, lemma: Lemma) -> Iterator[str]:
    """Read from word order, which short titles keep even where the parser goes wrong."""
    words = [token.lower_ for token in sentence]
    sources = [at for at, word in enumerate(words) if word == grammar.SOURCE]
    marks = [at for at, word in enumerate(words) if word in grammar.DESTINATIONS]
    # In "from tablet to watch" the parser sees an infinitive; after a bare noun it seldom is one.
    targets = [at for at in marks if sentence[at].dep_ != "aux" or at - 2 in sources]
    if not sources or not targets:
        return
    source = sources[0]
    target = next((at for at in targets if at > source), targets[-1])
    for end, start in (("from", source), ("to", target)):
        for token in sentence[start + 1 : start + 1 + _PLACE_WORDS]:
            if token.tag_ in ("IN", "TO", "CC") or token.is_punct:
                break
            if token.lower_ not in STOP_WORDS:
                yield f"{end}:{lemma(token)}"


def _polarities(frame: list[Argument], contrasts: bool, lemma: Lemma) -> Iterator[str]:
    verb = frame[0].head
    action = " ".join(lemma(token) for token in frame[0].tokens)
    negated = _is_negated(verb, lemma)
    if negated and verb.dep_ == "conj" and not verb.head.tag_.startswith("VB"):
        # "the printer prints but does not scan", with "prints" read as a noun
        yield "+" + stems([verb.head.lower_])[0]
    if action in grammar.EMPTY_VERBS:
        return
    if not negated:
        yield "=" + action
    # "How do I send mail?" does not contradict "I cannot send mail". "I can send, but..." does.
    if negated or contrasts:
        sign = "-" if negated else "+"
        yield sign + " ".join(stems(action.split()))
        for role, head, _ in frame:
            if role == "A0":
                yield f"{sign}{'i' if head.lower_ in grammar.WRITER else lemma(head)}:{action}"


def _is_negated(verb: Token, lemma: Lemma) -> bool:
    if child(verb, "neg"):
        return True
    if verb.dep_ == "xcomp":
        return lemma(verb.head) in grammar.FAILING or _is_negated(verb.head, lemma)
    if verb.dep_ == "conj" and not child(verb, "aux", "nsubj"):  # "cannot send or receive"
        joint = child(verb.head, "cc")
        return (joint is None or joint.lower_ != grammar.BUT) and _is_negated(verb.head, lemma)
    return any(c.dep_ in ("dobj", "nsubj") and c.left_edge.lower_ == grammar.NO for c in verb.children)


def _actors(frame: list[Argument]) -> Iterator[str]:
    names = {}
    for role, head, _ in frame:
        noun = child(head, "pobj") if head.dep_ == "agent" else head
        if role in ("A0", "A1") and noun is not None and noun.tag_.startswith(("NN", "JJ", "RB")):
            names[role] = stems([noun.lower_])[0]  # unlike the lemma, it does not depend on a doubtful tag
    if len(set(names.values())) == 2:
        yield f"{names['A0']}>{names['A1']}"


def _actors_by_order(sentence: Doc) -> Iterator[str]:
    """In "the scanner jams the feeder" the tagger finds only nouns; the second article gives the verb away."""
    words = [token for token in sentence if not token.is_punct]
    for before, verb, after in zip(words, words[1:], words[2:-1], strict=False):
        if (
            verb.lower_.endswith(grammar.THIRD_PERSON)
            and after.tag_ in ("DT", "PRP$")
            and before.tag_.startswith("NN")
        ):
            yield ">".join(stems([before.lower_, words[-1].lower_]))
