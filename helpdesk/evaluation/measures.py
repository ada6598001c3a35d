"""Scores the runs of several systems, and tests each against the first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import ir_measures
import numpy as np
from ir_measures import RR, P, R, nDCG
from scipy.stats import ttest_rel

from helpdesk.answers import MAX_QUESTION
from helpdesk.desk import Helpdesk
from helpdesk.errors import InvalidInput
from helpdesk.evaluation.questions import Question
from helpdesk.progress import Progress, no_progress
from helpdesk.search.methods import Method, named

DEPTH = 10
Run = Mapping[str, Sequence[str]]  # question id -> source ids, best first

_DEPTHS = range(1, DEPTH + 1)
_MEASURES = [nDCG @ DEPTH, RR, *(P @ depth for depth in _DEPTHS), *(R @ depth for depth in _DEPTHS)]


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
    """(questions, measures). A question for which a system found nothing scores zero."""
    rows = {question.id: row for row, question in enumerate(questions)}
    columns = {measure: column for column, measure in enumerate(_MEASURES)}
    scored = {id_: {case: -float(at) for at, case in enumerate(ranked[id_][:DEPTH])} for id_ in rows}
    scores = np.zeros((len(rows), len(columns)))
    for metric in ir_measures.iter_calc(_MEASURES, {q.id: q.relevant for q in questions}, scored):
        scores[rows[metric.query_id], columns[metric.measure]] = metric.value
    return scores


def _p_value(one: np.ndarray, other: np.ndarray) -> float | None:
    if np.allclose(one, other):
        return 1.0
    return float(ttest_rel(one, other).pvalue) if np.ptp(one - other) > 1e-9 else None
