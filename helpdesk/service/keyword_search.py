"""The method `keyword`: Whoosh's flat list, with a snippet for each case."""

from helpdesk.answers import Answer, Group, Hit, Passage
from helpdesk.cases import Status
from helpdesk.service.base import Base
from helpdesk.store import cases

LIST_LENGTH = 10


def rank(base: Base, question: str, limit: int) -> list[Hit]:
    return as_hits(base, base.keywords.search(question, limit))


def rank_in_time(base: Base, question: str) -> tuple[list[Hit], float]:
    """The list and its seconds, from another process. Raises `OutOfTime`."""
    listed = base.keyword_process.search(question, LIST_LENGTH)
    return as_hits(base, listed.scored), listed.seconds


def as_hits(base: Base, scored: list[tuple[int, float]]) -> list[Hit]:
    with base.database.read() as connection:
        found = cases.get(connection, [case_id for case_id, _ in scored])
    shown = {case.id: case for case in found.values() if case.status is Status.PUBLISHED}
    return [Hit(shown[case_id], points) for case_id, points in scored if case_id in shown]


def ask(base: Base, question: str) -> Answer:
    return as_answer(question, rank(base, question, LIST_LENGTH))


def as_answer(question: str, hits: list[Hit]) -> Answer:
    """A flat list is a group for each case."""
    from helpdesk.index.keyword import snippet, words

    wanted = words(question)
    groups = []
    for case in (hit.case for hit in hits):
        part = snippet(case, wanted)
        text = getattr(case, part.field)[part.start : part.end]
        groups.append(
            Group(case.headline, [case], [Passage(text, part.start, part.end, 0, case.id, part.field)])
        )
    return Answer(question, "keyword", groups, hits)
