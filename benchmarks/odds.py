"""Fits `Weights.odds`, and cross-validates the fit on the first-screen questions.

A forum alone would teach too much trust in agreement, so three collections of articles and answers are fitted with it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize

from benchmarks.first_screen import labels, scorer
from benchmarks.shared import arguments, print_table, ranking_base
from helpdesk import Helpdesk
from helpdesk.algorithms.arrays import Floats
from helpdesk.evaluation.questions import beir_questions
from helpdesk.search import pipeline
from helpdesk.search.grouping import same_fix
from helpdesk.search.methods import DEFAULT
from helpdesk.search.query import Query
from helpdesk.search.ranking.matches import Match
from helpdesk.search.ranking.odds import signs_of
from helpdesk.search.ranking.replies import reply_to
from helpdesk.search.weights import Odds
from helpdesk.text.words import terms

_OTHER_COLLECTIONS, _QUESTIONS_EACH = ("help-articles", "techqa", "stackfaq"), 300
_WORTH_TRYING = 0.25  # beside 1 for a case that solves
_DECAY = 3.0
_FOLDS = 5


class Example(NamedTuple):
    query: Query
    matches: list[Match]
    signs: Floats  # (selected cases, signs)
    gains: Floats  # (selected cases,)


def example(desk: Helpdesk, text: str, gains: Mapping[str, float]) -> Example:
    query, matches = pipeline.find(desk._context, text, DEFAULT, limit=DEFAULT.near_cases)
    # The base goes on growing, so the frequencies are kept as they are now.
    listed = list(
        {*terms(text), *(term for match in matches for term in terms(" ".join(match.case.texts().values())))}
    )
    cases_with = dict(zip(listed, query.cases_with(listed).tolist(), strict=True))
    query = replace(
        query, cases_with=lambda asked: np.array([cases_with.get(term, 0) for term in asked], dtype=int)
    )
    replies = [reply_to(query, match) for match in DEFAULT.select(query, matches).matches]
    if not replies:
        return Example(query, matches, np.zeros((0, len(Odds._fields))), np.zeros(0))
    signs = signs_of(query, replies, same_fix.between(query, replies).alike)
    own_gains = np.array([gains.get(reply.match.case.source_id, 0) for reply in replies])
    return Example(query, matches, np.column_stack([signs[name] for name in Odds._fields]), own_gains)


def fit(examples: Sequence[Example]) -> Odds:
    """A softmax over each question's cases, with weight decay."""
    useful = [one for one in examples if one.gains.any()]
    signs = np.vstack([one.signs - one.signs.mean(axis=0) for one in useful])
    spread = signs.std(axis=0)
    signs /= spread
    gains = np.concatenate([one.gains / max(one.gains.sum(), 1) for one in useful])
    question = np.repeat(np.arange(len(useful)), [len(one.gains) for one in useful])

    def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
        odds = signs @ weights
        log_shares = odds - np.log(np.bincount(question, np.exp(odds)))[question]
        errors = np.bincount(question, gains)[question] * np.exp(log_shares) - gains
        return float(_DECAY * weights @ weights - gains @ log_shares), errors @ signs + 2 * _DECAY * weights

    fitted = minimize(loss_and_gradient, np.zeros(len(spread)), jac=True, method="L-BFGS-B").x
    return Odds(*(fitted / spread).round(2).tolist())


def forum_examples(data: Path) -> Iterator[tuple[dict[str, Any], Example, Example]]:
    """In date order: each label, with its whole question and its title alone."""
    rules = scorer(data)
    cases = {case["id"]: case for case in rules.thunderbird()}
    for label, desk in rules.replay(list(cases.values()), labels(data)):
        title, question = cases[label["id"]]["title"], cases[label["id"]]["question"]
        gains = dict.fromkeys(label["worth_trying"], _WORTH_TRYING) | dict.fromkeys(label["solves"], 1.0)
        yield label, example(desk, f"{title}\n{question}", gains), example(desk, title, gains)


def other_examples(data: Path) -> Iterator[Example]:
    for name in _OTHER_COLLECTIONS:
        with ranking_base(data, name) as desk:
            for question in beir_questions(data / "ranking" / name)[:_QUESTIONS_EACH]:
                yield example(desk, question.text, dict.fromkeys(question.relevant, 1.0))


def main() -> None:
    data = arguments(__doc__).parse_args().data
    rules, forum, others = scorer(data), list(forum_examples(data)), list(other_examples(data))
    cases = {case["id"]: case for case in rules.thunderbird()}
    print(fit([one for _, *both in forum for one in both] + others))

    solved: list[list[list[bool]]] = [[], []]
    for held_out in np.array_split(np.arange(len(forum)), _FOLDS):  # consecutive stretches of time
        rest = [one for at, (_, *both) in enumerate(forum) if at not in held_out for one in both]
        method = DEFAULT.with_weights(odds=fit(rest + others))
        for label, *both in (forum[at] for at in held_out if forum[at][0]["solves"]):
            for screens, one in zip(solved, both, strict=True):
                groups = pipeline.answer_from(one.query, one.matches, method).answer.groups[: rules.CARDS]
                cards = (
                    [(group.speaker.source_id, passage.text) for passage in group.summary] for group in groups
                )
                screens.append([rules.shows(card, label["solves"], cases) for card in cards])
    print_table(
        ["cross-validated", "solved", "by the first card"],
        (
            [asked, mean(map(any, screens)), mean(any(screen[:1]) for screen in screens)]
            for asked, screens in zip(("whole question", "title alone"), solved, strict=True)
        ),
    )


if __name__ == "__main__":
    main()
