"""Scores the runs of several systems, and tests each against the first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import ttest_rel

from helpdesk.answers import MAX_QUESTION
from helpdesk.desk import Helpdesk
from helpdesk.errors import InvalidInput
from helpdesk.evaluation.questions import Question
from helpdesk.progress import Progress, no_progress
from helpdesk.search.methods import Method, named

DEPTH = 10
Run = Mapping[str, Sequence[str]]  # question id -> source ids, best first


@dataclass(frozen=True)
class Result:
    system: str
    questions: int
    ndcg: float
    mrr: float
    precision: list[float]  # at 1 to 10
    recall: list[float]
    p_value: float | None  # of a paired t-test on nDCG@10 against the first system


def run(
    desk: Helpdesk, questions: Sequence[Question], method: str | Method, progress: Progress = no_progress
) -> Run:
    ranked = {}
    for done, question in enumerate(questions, 1):
        ranked[question.id] = [
            hit.case.source_id for hit in desk.rank(question.text[:MAX_QUESTION], method, DEPTH)
        ]
        progress(f"Asking with {named(method).name}", done, len(questions))
    return ranked


def compare(questions: Sequence[Question], runs: Mapping[str, Run]) -> list[Result]:
    if not questions:
        raise InvalidInput("There is no question with a right case to score.")
    scores = {system: _scores(questions, ranked) for system, ranked in runs.items()}
    first = next(iter(scores.values()))
    results = []
    for system, own in scores.items():
        ndcg, mrr, *curves = own.mean(axis=0).tolist()
        p_value = None if own is first else _p_value(own[:, 0], first[:, 0])
        results.append(Result(system, len(questions), ndcg, mrr, curves[:DEPTH], curves[DEPTH:], p_value))
    return results


def _scores(questions: Sequence[Question], ranked: Run) -> np.ndarray:
    """(questions, measures): nDCG, reciprocal rank, then precision and recall at each depth, as trec_eval defines them."""
    gains, ideal = np.zeros((2, len(questions), DEPTH))
    for row, question in enumerate(questions):
        found = [question.relevant.get(case, 0) for case in dict.fromkeys(ranked[question.id][:DEPTH])]
        best = sorted(question.relevant.values(), reverse=True)[:DEPTH]
        gains[row, : len(found)], ideal[row, : len(best)] = found, best
    depths = np.arange(1, DEPTH + 1)
    discounts, right = 1 / np.log2(depths + 1), np.cumsum(gains > 0, axis=1)
    ndcg, reciprocal_rank = (gains @ discounts) / (ideal @ discounts), ((gains > 0) / depths).max(axis=1)
    wanted = np.array([len(question.relevant) for question in questions])
    return np.column_stack([ndcg, reciprocal_rank, right / depths, right / wanted[:, None]])


def _p_value(one: np.ndarray, other: np.ndarray) -> float | None:
    if np.allclose(one, other):
        return 1.0
    return float(ttest_rel(one, other).pvalue) if np.ptp(one - other) > 1e-9 else None
