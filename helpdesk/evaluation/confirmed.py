"""The team's confirmations as a test set."""

import time
from collections import defaultdict

from helpdesk.cases import Status
from helpdesk.errors import OutOfTime
from helpdesk.evaluation.measures import DEPTH, Result, compare
from helpdesk.evaluation.questions import Question
from helpdesk.service.desk import Helpdesk

_NEWEST = 500
_SECONDS = 20


def on_confirmations(desk: Helpdesk) -> list[Result]:
    """`semantic` against keyword search on the newest confirmations, as many as the time allows."""
    confirmations = desk.learning.confirmations(_NEWEST)
    cases = desk.editing.get([confirmation.case_id for confirmation in confirmations])
    published = {case.id for case in cases if case.status is Status.PUBLISHED}
    solved_by: dict[str, dict[str, int]] = defaultdict(dict)
    for confirmation in confirmations:
        if confirmation.case_id in published:
            solved_by[confirmation.text][str(confirmation.case_id)] = 1

    deadline = time.monotonic() + _SECONDS
    questions: list[Question] = []
    runs: dict[str, dict[str, list[str]]] = {"semantic": {}, "keyword": {}}
    for text, relevant in solved_by.items():
        if time.monotonic() > deadline:
            break
        try:
            listed = desk.ask_keywords_in_time(text)
        except OutOfTime:
            continue  # which says nothing about its quality
        questions.append(question := Question(str(len(questions)), text, relevant))
        runs["semantic"][question.id] = [str(hit.case.id) for hit in desk.learning.rank_unseen(text, DEPTH)]
        runs["keyword"][question.id] = [str(hit.case.id) for hit in listed.hits]
    return compare(questions, runs) if questions else []
