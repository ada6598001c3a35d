"""spaCy's parser, behind one lock, turning sentences into parsed texts."""

import re
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import numpy as np
import spacy
from spacy.attrs import SENT_START
from spacy.tokens import Doc, Token
from thinc.api import use_ops
from threadpoolctl import ThreadpoolController

from helpdesk.text import roles
from helpdesk.text.claims import claims
from helpdesk.text.downloads import damaged
from helpdesk.text.english.cues import INSTRUCTION
from helpdesk.text.english.vocabulary import STOP_WORDS
from helpdesk.text.parsed import Frame, ParsedQuestion, ParsedText
from helpdesk.text.words import LONGEST_TERM, fold

_MAX_CHARACTERS = 320  # of one sentence; longer ones are logs or lack punctuation
_PHRASE_TAGS = {"NN": "n", "NNS": "n", "NNP": "n", "NNPS": "n", "JJ": "a"}
# "Wi-Fi" and "e-mail" are one word each.
_SHORT_PREFIX = re.compile(r"\b([A-Za-z]{1,2})-(?=[A-Za-z]+\b(?!-))")
_BATCH = 48  # sentences; more parse faster, and make a customer's question wait longer
_CLAUSES = ("ccomp", "xcomp", "advcl")
_PHRASE_WORDS = 3  # a longer run of nouns is usually a menu path, or a misparse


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
        self._aside = ThreadPoolExecutor(1, "parser")
        self._blas = ThreadpoolController()  # on matrices this small, BLAS threads only spin

    def parse(self, sentences: Sequence[str]) -> list[ParsedText]:
        found: list[ParsedText] = []
        for at in range(0, len(sentences), _BATCH):  # between batches, a customer's question gets its turn
            with self._documents(sentences[at : at + _BATCH]) as docs, self._blas.limit(limits=1):
                found += map(self._parsed_text, docs)
        return found

    def question(self, sentences: Sequence[str]) -> ParsedQuestion:
        texts, labelled = [], []
        with self._documents(sentences) as docs:
            for doc in docs:
                frames = roles.frames(doc, self._lemma)
                texts.append(
                    ParsedText(self._reduced_all(frames), sorted(claims(doc, frames, self._lemma)), [])
                )
                ordered = (sorted(frame, key=lambda argument: argument.tokens[0].i) for frame in frames)
                labelled += [
                    [(argument.role, _phrase(argument.tokens)) for argument in frame] for frame in ordered
                ]
        return ParsedQuestion(ParsedText.joined(texts), labelled)

    def start_on_question(self, sentences: Sequence[str]) -> Future[ParsedQuestion]:
        """Parses on another core while the caller encodes and scans, which release the interpreter's lock."""
        return self._aside.submit(self.question, sentences)

    def role_heads(self, words: list[str]) -> set[tuple[int, str, int]]:
        """(verb, role, head) positions in a sentence that is already split, as treebanks give them."""
        with self._documents([Doc(self._nlp.vocab, words)]) as docs:
            return {
                (frame[0].head.i, role, (roles.child(head, "pobj") or head).i)
                for frame in roles.frames(next(docs), self._lemma)
                for role, head, _ in frame[1:]
            }

    @contextmanager
    def _documents(self, sentences: Sequence[str | Doc]) -> Iterator[Iterator[Doc]]:
        # Without the memory zone, spaCy keeps every word that a customer ever typed.
        with self._lock, self._nlp.memory_zone():
            yield self._nlp.pipe(map(self._one_sentence, sentences), batch_size=_BATCH)

    def _one_sentence(self, sentence: str | Doc) -> Doc:
        if isinstance(sentence, str):
            text = _SHORT_PREFIX.sub(r"\1", sentence[:_MAX_CHARACTERS].replace("’", "'"))
            sentence = self._nlp.make_doc(" ".join(text.split()))
        starts = np.full((len(sentence), 1), -1).astype(np.uint64)
        starts[:1] = 1
        return sentence.from_array([SENT_START], starts)  # type: ignore[arg-type]

    def _parsed_text(self, doc: Doc) -> ParsedText:
        frames = roles.frames(doc, self._lemma)
        return ParsedText(
            self._reduced_all(frames), sorted(claims(doc, frames, self._lemma)), _noun_phrases(doc)
        )

    def _reduced_all(self, frames: list[list[roles.Argument]]) -> list[Frame]:
        return [frame for frame in map(self._reduced, frames) if frame]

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
        return fold(doc[0].lemma_)[:LONGEST_TERM]


def _phrase(tokens: list[Token]) -> str:
    return "".join(token.text_with_ws for token in tokens).strip()


def _noun_phrases(doc: Doc) -> list[str]:
    """Runs of two or three adjectives and nouns that end in a noun."""
    kinds = "".join(_PHRASE_TAGS.get(token.tag_, " ") if token.is_alpha else " " for token in doc)
    # The tagger often takes an opening imperative ("Uninstall Avast") for a noun.
    runs = re.compile("[an]n+").finditer(kinds, 1 if INSTRUCTION.match(doc.text) else 0)
    spans = (doc[run.start() : run.end()] for run in runs if len(run[0]) <= _PHRASE_WORDS)
    return [span.text for span in spans if not span.start or doc[span.start - 1].text != "-"]
