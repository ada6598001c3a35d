"""Carries a question from another language into English, so that the index needs no second encoder.

A multilingual encoder reads the question once. A linear map takes its sentence vector into the index's space, and each
word's vector, within its sentence, names the nearest English word.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from tokenizers import Tokenizer, Truncation

from helpdesk.algorithms.arrays import Floats, Integers, unit
from helpdesk.text.downloads import ENCODER_TOKENIZER, damaged
from helpdesk.text.encoder import Encoder
from helpdesk.text.english.frequencies import probability, rarity, word_frequencies
from helpdesk.text.words import TOKEN, terms

PIECES, LAYERS, ENGLISH = "pieces.npy", "layers.onnx", "english.npz"

_MAX_TOKENS = 128  # the model was trained on no more
# The commonest, that can be named; and that the map is fitted on.
_ENGLISH_WORDS, _FITTED_WORDS = 16_000, 5_000
_BATCH = 64
_RIDGE = 1.0
# How much of the sentence is taken off a word's vector. Less names the sentence's subject for every word.
_OWN_MEANING = 0.7
_LEAST_COSINE = 0.3  # of a word and its English one; below it, the word is dropped
# What an English word gains for suiting the sentence, for being in many cases, and for being typical of the base.
_CONTEXT, _FREQUENT, _TYPICAL = 0.2, 0.015, 0.03
_NEAREST = 30  # English words that are looked up in the base, for each word
_A_NAME = 0.5  # the rarity in English from which a word that the base has is taken as it is


class Carried(NamedTuple):
    words: str  # English ones, in the question's order
    vector: Floats  # (dimensions,), in the space of the index's encoder


class Multilingual:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(
                folder / LAYERS, options, providers=["CPUExecutionProvider"]
            )
            self._pieces = np.load(folder / PIECES, mmap_mode="r")
            tokenizer = Tokenizer.from_file(folder / ENCODER_TOKENIZER)
        except Exception as error:  # onnxruntime's errors share no base class
            raise damaged(folder, error) from error
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_MAX_TOKENS)
        self._tokenizer = tokenizer.compile()

    def encode_all(self, texts: Sequence[str]) -> Floats:
        """(texts, dimensions). Those of one length go together, so none needs padding."""
        ids, by_length = [self._tokenizer.encode(text).ids for text in texts], defaultdict(list)
        for row, own in enumerate(ids):
            by_length[len(own)].append(row)
        vectors = np.zeros((len(texts), self._pieces.shape[1]), dtype=np.float32)
        for rows in by_length.values():
            for batch in (rows[at : at + _BATCH] for at in range(0, len(rows), _BATCH)):
                vectors[batch] = self._tokens([ids[row] for row in batch]).mean(axis=1)
        return unit(vectors)

    def in_context(self, chunks: Sequence[str]) -> tuple[Floats, Floats]:
        """The vector of the whole, (dimensions,); and those of as many chunks as it can read, (chunks, dimensions)."""
        first, last = self._tokenizer.encode("").ids
        ids, spans = [first], []
        for chunk in chunks:
            own = self._tokenizer.encode(chunk).ids[1:-1] or [first]
            if len(ids) + len(own) >= _MAX_TOKENS:
                break
            spans.append(slice(len(ids), len(ids) + len(own)))
            ids += own
        tokens = self._tokens([[*ids, last]])[0]
        return tokens.mean(axis=0), np.array([tokens[span].mean(axis=0) for span in spans]).reshape(
            -1, tokens.shape[1]
        )

    def _tokens(self, ids: list[list[int]]) -> Floats:
        feed = {"pieces": self._pieces[ids].astype(np.float32), "positions": np.arange(len(ids[0]))}
        return self._session.run(None, feed)[0]


def fit(folder: Path, encoder: Encoder, texts: Sequence[str]) -> None:
    """Writes the vectors of common English words, and the map, which is fitted on those and on these English texts."""
    words = [
        word
        for word in word_frequencies()
        if word.isascii() and word.isalpha() and len(word) > 2 and terms(word)
    ]
    words, model = words[:_ENGLISH_WORDS], Multilingual(folder)
    vectors = model.encode_all(words)
    given = np.r_[model.encode_all(texts), vectors[:_FITTED_WORDS]]
    given, wanted = np.c_[given, np.ones(len(given))], encoder.encode_all([*texts, *words[:_FITTED_WORDS]])
    mapping = np.linalg.solve(given.T @ given + _RIDGE * np.eye(given.shape[1]), given.T @ wanted)
    np.savez(folder / ENGLISH, words=np.array(words), vectors=vectors.astype(np.float16), mapping=mapping)


class Bridge:
    def __init__(self, folder: Path) -> None:
        self._model = Multilingual(folder)
        with np.load(folder / ENGLISH) as english:
            self._words, self._mapping = english["words"].tolist(), english["mapping"]
            vectors = english["vectors"].astype(np.float32)
        self._centre = vectors.mean(axis=0)
        self._vectors = unit(vectors - self._centre)  # (English words, dimensions)

    def carry(self, text: str, cases_with: Callable[[Sequence[str]], Integers], postings: int) -> Carried:
        """Only words that the base has are named. `postings` is the sum of `cases_with` over all its terms."""
        chunks = [chunk[: _MAX_TOKENS // 4] for chunk in text.split()[:_MAX_TOKENS]]
        whole, own = self._model.in_context(chunks)
        # Shorter words are articles and prepositions, and each word costs a pass over the English ones.
        kept = [at for at in range(len(own)) if len(chunks[at]) > 2 or any(map(str.isdigit, chunks[at]))]
        chunks, own = [chunks[at] for at in kept], own[kept]
        cosines = unit(own - _OWN_MEANING * whole) @ self._vectors.T  # (chunks, English words)
        near = np.unique(np.argpartition(cosines, -_NEAREST, axis=1)[:, -_NEAREST:])
        stems = [terms(self._words[at])[0] for at in near.tolist()]
        held, in_english = cases_with(stems), np.array([probability(stem) for stem in stems])
        typical = np.log(np.clip(held / max(postings, 1) / in_english, 1, 20))
        bonus = (
            _CONTEXT * self._vectors[near] @ unit(unit(whole) - self._centre)
            + _FREQUENT * np.log1p(held)
            + _TYPICAL * typical
        )
        scores = np.where(held > 0, cosines[:, near] + bonus, -np.inf)
        named = []
        for chunk, row, own_cosines in zip(chunks, scores, cosines[:, near], strict=True):
            if _is_a_name(chunk, cases_with):
                named.append(chunk)
            elif held[best := row.argmax()] and own_cosines[best] >= _LEAST_COSINE:
                named.append(self._words[near[best]])
        return Carried(" ".join(named), unit(np.r_[unit(whole), 1] @ self._mapping).astype(np.float32))


def _is_a_name(chunk: str, cases_with: Callable[[Sequence[str]], Integers]) -> bool:
    """A product, a code or a technical word that the base has, and which is the same in every language."""
    word = "".join(TOKEN.findall(chunk))
    if any(map(str.isdigit, word)):
        return True
    return len(word) > 2 and rarity(word) >= _A_NAME and bool(cases_with(terms(chunk)).all())
