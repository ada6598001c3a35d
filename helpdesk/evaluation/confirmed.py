"""The team's confirmations as a test set."""

import time
from collections import defaultdict

from helpdesk.desk import Helpdesk
from helpdesk.errors import OutOfTime
from helpdesk.evaluation.measures import DEPTH, Result, compare
from helpdesk.evaluation.questions import Question
from helpdesk.search.methods import BASELINE, DEFAULT
from helpdesk.visibility import is_public

_NEWEST, _SECONDS = 500, 20  # more gives surer figures, and makes the page wait


def on_confirmations(desk: Helpdesk) -> list[Result]:
    """The default method against keyword search on the newest confirmations, as many as the time allows."""
    confirmations = desk.confirmations.newest(_NEWEST)
    cases = desk.editing.get([confirmation.case_id for confirmation in confirmations])
    published = {case.id for case in cases if is_public(case)}
    solved_by: dict[str, dict[str, int]] = defaultdict(dict)
    for confirmation in confirmations:
        if confirmation.case_id in published:
            solved_by[confirmation.text][str(confirmation.case_id)] = 1

    deadline = time.monotonic() + _SECONDS
    questions: list[Question] = []
    runs: dict[str, dict[str, list[str]]] = {DEFAULT.name: {}, BASELINE.name: {}}
    for text, relevant in solved_by.items():
        if time.monotonic() > deadline:
            break
        try:
            listed = desk.ask(text, BASELINE.in_time())
        except OutOfTime:
            continue  # which says nothing about its quality
        questions.append(question := Question(str(len(questions)), text, relevant))
        runs[DEFAULT.name][question.id] = [
            str(hit.case.id) for hit in desk.confirmations.rank_as_unconfirmed(text, DEPTH)
        ]
        runs[BASELINE.name][question.id] = [str(hit.case.id) for hit in listed.hits]
    return compare(questions, runs) if questions else []
