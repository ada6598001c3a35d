"""spaCy's parser, behind one lock, turning sentences into statements."""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import spacy
from spacy.tokens import Doc, Token
from thinc.api import use_ops

from helpdesk.text import roles
from helpdesk.text.claims import claims
from helpdesk.text.downloads import damaged
from helpdesk.text.statements import Frame, Statement
from helpdesk.text.words import STOP_WORDS, fold

_MAX_CHARACTERS = 320  # of one sentence; longer ones are logs or lack punctuation
_CLAUSES = ("ccomp", "xcomp", "advcl")


class Parser:
    def __init__(self, folder: Path) -> None:
        try:
            with use_ops("numpy", use_blis=False):  # NumPy's BLAS parses a third faster than BLIS
                self._nlp = spacy.load(folder, exclude=["ner", "senter"])
        except Exception as error:  # what a damaged file raises depends on the file
            raise damaged(folder, error) from error
        # These two take a third of the parsing time, so they run once for each word and tag.
        self._lemmatizers = [self._nlp.remove_pipe(name)[1] for name in ("attribute_ruler", "lemmatizer")]
        self._lemma_of = lru_cache(maxsize=50_000)(self._lemmatize)
        self._lock = threading.Lock()

    def statements(self, sentences: Sequence[str]) -> list[Statement]:
        with self._parsed(sentences) as docs:
            return [self._statement(doc) for doc in docs]

    def labelled(self, sentences: Sequence[str]) -> list[list[tuple[str, str]]]:
        """Every frame as (role, phrase) pairs in reading order, for people to look at."""
        with self._parsed(sentences) as docs:
            return [
                [(a.role, _phrase(a.tokens)) for a in sorted(frame, key=lambda a: a.tokens[0].i)]
                for doc in docs
                for frame in roles.frames(doc, self._lemma)
            ]

    def role_heads(self, words: list[str]) -> set[tuple[int, str, int]]:
        """(verb, role, head) positions in a sentence that is already split, as treebanks give them."""
        with self._parsed([Doc(self._nlp.vocab, words)]) as docs:
            return {
                (frame[0].head.i, role, (roles.child(head, "pobj") or head).i)
                for frame in roles.frames(next(docs), self._lemma)
                for role, head, _ in frame[1:]
            }

    @contextmanager
    def _parsed(self, sentences: Sequence[str | Doc]) -> Iterator[Iterator[Doc]]:
        # Without the memory zone, spaCy keeps every word that a customer ever typed.
        with self._lock, self._nlp.memory_zone():
            yield self._nlp.pipe(map(self._one_sentence, sentences), batch_size=64)

    def _one_sentence(self, sentence: str | Doc) -> Doc:
        if isinstance(sentence, str):
            sentence = self._nlp.make_doc(" ".join(sentence[:_MAX_CHARACTERS].replace("’", "'").split()))
        for token in sentence[1:]:
            token.is_sent_start = False
        return sentence

    def _statement(self, doc: Doc) -> Statement:
        frames = roles.frames(doc, self._lemma)
        reduced = [frame for frame in map(self._reduced, frames) if frame]
        return Statement(reduced, sorted(claims(doc, frames, self._lemma)), _noun_phrases(doc))

    def _reduced(self, arguments: list[roles.Argument]) -> Frame:
        frame: Frame = {}
        for role, head, tokens in arguments:
            if role == "V":
                lemmas = [" ".join(map(self._lemma, tokens))]
            elif head.dep_ in _CLAUSES:  # its other words are in the clause's own frame
                lemmas = [self._lemma(head)]
            else:
                lemmas = [self._lemma(token) for token in tokens if token.tag_ != "IN"]
            if kept := [w for w in lemmas if w not in STOP_WORDS and w[:1].isalnum()]:
                frame[role] = list(dict.fromkeys(frame.get(role, []) + kept))
        return frame

    def _lemma(self, token: Token) -> str:
        return self._lemma_of(token.lower_, token.tag_)

    def _lemmatize(self, word: str, tag: str) -> str:
        doc = Doc(self._nlp.vocab, [word], tags=[tag.replace("NNP", "NN")])
        for step in self._lemmatizers:
            doc = step(doc)
        return fold(doc[0].lemma_)[:48]


def _phrase(tokens: list[Token]) -> str:
    return "".join(token.text_with_ws for token in tokens).strip()


def _noun_phrases(doc: Doc) -> list[str]:
    """Runs of up to three adjectives and nouns that end in a noun."""
    kinds = "".join(
        {"NN": "n", "JJ": "a"}.get(token.tag_[:2], " ") if token.text[0].isalpha() else " " for token in doc
    )
    found = (doc[run.start() : run.end()][-3:].text for run in re.finditer("a?n+", kinds))
    return [phrase for phrase in found if len(phrase) <= 40]
