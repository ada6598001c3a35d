"""The stack that an engineer would assemble: sentence-transformers, bm25s, k-means and LexRank.

It runs in an environment of its own, since its libraries need PyTorch and an older `tokenizers`.
"""

import json
import pickle
import subprocess
import sys
import time
from collections.abc import Sequence

import bm25s
import numpy as np
import Stemmer
from sklearn.cluster import KMeans
from sumy.summarizers.lex_rank import LexRankSummarizer

from benchmarks.scale import latency
from benchmarks.summaries import by_sumy
from helpdesk.algorithms.arrays import Floats
from helpdesk.cases import Case
from helpdesk.text.sentences import sentences

_SHOWN, _GROUPS, _FUSED = 16, 3, 100


class Words:
    def __init__(self, cases: Sequence[Case]) -> None:
        self._stemmer, self._index = Stemmer.Stemmer("english"), bm25s.BM25()
        self._index.index(self._tokens([_text(case) for case in cases]), show_progress=False)

    def search(self, question: str, limit: int = 10) -> np.ndarray:
        return self._index.retrieve(self._tokens([question]), k=limit, show_progress=False).documents[0]

    def _tokens(self, texts: list[str]) -> object:
        return bm25s.tokenize(texts, stemmer=self._stemmer, show_progress=False)


class Assembled:
    """It is given the cases' vectors by the same model, which it would need most of an hour to make."""

    def __init__(self, cases: Sequence[Case], vectors: Floats, words: Words) -> None:
        from sentence_transformers import SentenceTransformer

        self._cases, self._vectors, self._words = cases, vectors, words
        self._model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")

    def ask(self, question: str) -> list[list[str]]:
        cosines = self._vectors @ self._model.encode(question, show_progress_bar=False)
        nearest = np.argpartition(-cosines, _FUSED)[:_FUSED]
        fused = np.zeros(len(cosines))
        for order in (nearest[np.argsort(-cosines[nearest])], self._words.search(question, _FUSED)):
            fused[order] += 1 / (60 + np.arange(_FUSED))
        shown = np.argpartition(-fused, _SHOWN)[:_SHOWN]
        labels = KMeans(_GROUPS, random_state=0).fit_predict(self._vectors[shown])
        answers = (
            [sentences(self._cases[at].answer) for at in shown[labels == label]] for label in range(_GROUPS)
        )
        return [by_sumy(LexRankSummarizer, documents)[:3] for documents in answers]

    def cases_a_second(self, cases: Sequence[Case]) -> float:
        started = time.perf_counter()
        self._model.encode([_text(case) for case in cases], show_progress_bar=False)
        return len(cases) / (time.perf_counter() - started)


def _text(case: Case) -> str:
    return f"{case.title}\n{case.question}\n{case.answer}"


def measured(
    python: str, cases: Sequence[Case], vectors: Floats, asked: list[list[str]], budget: float
) -> tuple[list[str], float]:
    """By that interpreter: the latency on each list of questions, and the cases encoded in a second."""
    result = subprocess.run(
        [python, "-m", "benchmarks.assembled"],
        input=pickle.dumps((cases, vectors, asked, budget)),
        stdout=subprocess.PIPE,
        check=True,
    )
    return json.loads(result.stdout.splitlines()[-1])


def main() -> None:
    cases, vectors, asked, budget = pickle.load(sys.stdin.buffer)
    stack = Assembled(cases, vectors, Words(cases))
    print(
        json.dumps(
            [
                [latency(stack.ask, questions, budget) for questions in asked],
                stack.cases_a_second(cases[:320]),
            ]
        )
    )


if __name__ == "__main__":
    main()
