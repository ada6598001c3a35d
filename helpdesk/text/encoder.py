"""Sentence vectors from an ONNX encoder."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from helpdesk.text.downloads import ENCODER_TOKENIZER, ENCODER_WEIGHTS, damaged

MAX_TOKENS = 256  # the model was trained on no more, and time grows with the length
_MAX_CHARACTERS = 12 * MAX_TOKENS  # more than those tokens can hold; it spares tokenizing the rest

Vectors = NDArray[np.float32]

_threads = ThreadPoolExecutor(min(8, os.cpu_count() or 1), "encoder")


class Encoder:
    def __init__(self, folder: Path) -> None:
        onnxruntime.disable_telemetry_events()  # for Windows, and for a program that imported it before us
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # callers run one text on each core, which scales better
        try:
            weights = (folder / ENCODER_WEIGHTS).read_bytes()
            self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
            tokenizer = Tokenizer.from_file(folder / ENCODER_TOKENIZER)
        except Exception as error:  # onnxruntime's errors share no base class
            raise damaged(folder, error) from error
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        self._inputs = [node.name for node in self._session.get_inputs()]
        self.fingerprint = hashlib.sha256(weights).hexdigest()[:16]
        self.dimensions = len(self.encode(""))

    def encode(self, text: str) -> Vectors:
        """A unit vector.

        Texts are never batched: the model quantizes each batch as a whole, so a vector would
        depend on its neighbours, and an updated index would differ from a rebuilt one.
        """
        ids = np.array([self._tokenizer.encode(text[:_MAX_CHARACTERS]).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0]
        mean = tokens.mean(axis=0)
        return mean / np.linalg.norm(mean)

    def encode_all(self, texts: Sequence[str]) -> Vectors:
        with self.encoding_in_background(texts) as vectors:
            return vectors

    @contextmanager
    def encoding_in_background(self, texts: Sequence[str]) -> Iterator[Vectors]:
        """Encodes on all cores while the block runs. The array is filled by the time the block is left.

        Threads suffice, since the model runs without the interpreter's lock.
        """
        vectors = np.zeros((len(texts), self.dimensions), dtype=np.float32)
        pending = {text: _threads.submit(self.encode, text) for text in dict.fromkeys(texts)}
        try:
            yield vectors
            for row, text in enumerate(texts):
                vectors[row] = pending[text].result()
        finally:
            for future in pending.values():
                future.cancel()
