"""A test that needs no labels: the newest cases' questions, asked of the older cases."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from statistics import mean

from helpdesk.cases import Case
from helpdesk.desk import Helpdesk
from helpdesk.errors import InvalidInput
from helpdesk.progress import Progress, no_progress
from helpdesk.visibility import is_public

_LEAST_CASES = 20  # with fewer, the figures are noise


@dataclass(frozen=True)
class Replayed:
    """The shares of the questions for which a card resembles the reply that really solved it."""

    system: str
    questions: int
    first_card: float
    within_three: float


def newest(desk: Helpdesk, count: int) -> list[Case]:
    """At most half of the public cases, so that each has enough older ones."""
    cases = sorted(filter(is_public, desk.cases()), key=lambda case: (case.created or date.min, case.id))
    if len(cases) < _LEAST_CASES:
        raise InvalidInput(f"A replay needs {_LEAST_CASES} published cases, and this base has {len(cases)}.")
    chosen = cases[-min(count, len(cases) // 2) :]
    if chosen[0].created and chosen[0].created == cases[0].created:
        raise InvalidInput(
            f"Most cases have the same date, {cases[0].created}, so none is older. Import them with their own dates."
        )
    return chosen


def replayed(
    desk: Helpdesk, cases: Sequence[Case], method: str, progress: Progress = no_progress
) -> Replayed:
    screens = []
    for case in cases:
        screens.append(list(desk.replay(case, method).values()))
        progress(f"Asking with {method}", len(screens), len(cases))
    return Replayed(method, len(cases), mean(any(cards[:1]) for cards in screens), mean(map(any, screens)))


def as_text(results: Sequence[Replayed]) -> str:
    lines = [f"{'':12}  first card  within three"]
    lines += [
        f"{result.system:12}  {result.first_card:10.0%}  {result.within_three:12.0%}" for result in results
    ]
    meaning = "How often a card resembles the reply that really solved it, for the newest"
    return "\n".join([*lines, "", f"{meaning} {results[0].questions:,} cases, each asked of the older ones."])
