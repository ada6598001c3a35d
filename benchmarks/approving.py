"""What approving does to the first screen: of the commonest fixes as they are offered, and of cases at random.

The base is the older half of the Thunderbird cases, and the questions are the labelled ones, which all came later.
"""

import json
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks import first_screen
from benchmarks.shared import SETTINGS, arguments, print_table
from helpdesk import Helpdesk
from helpdesk.search.methods import DEFAULT, Method

_OLDER, _APPROVED, _RANDOM_SHARE = 930, 30, 0.1
COLUMNS = [
    "",
    "solved within three",
    "by the first card",
    "counting covered cases",
    "led by an approved answer",
]


class Trial:
    def __init__(self, data: Path) -> None:
        self._rules = first_screen.scorer(data)
        every = sorted(self._rules.thunderbird(), key=lambda case: (case["created"], case["id"]))
        self.older, self._by_id = every[:_OLDER], {case["id"]: case for case in every}
        known = {case["id"] for case in self.older}
        self._labels = [label for label in first_screen.labels(data) if not known.isdisjoint(label["solves"])]

    def approve_common_fixes(self, desk: Helpdesk) -> int:
        """Returns how many cases they stand for."""
        covered = 0
        for _ in range(_APPROVED):
            offered = (
                fix for group in desk.common_fixes.every() for fix in desk.common_fixes.described([group])
            )
            fix = next(fix for fix in offered if not fix.statement.approved)
            drafted = desk.common_fixes.draft(fix.statement.id)
            for action in ("for-everyone", "approve", "publish"):
                desk.bulk.apply(action, [drafted.answer.id])
            covered += drafted.covered
        return covered

    def figures(self, desk: Helpdesk, method: Method = DEFAULT) -> list[float]:
        numbers = {case.id: case.source_id for case in desk.cases()}
        rows = []
        for label in self._labels:
            case = self._by_id[label["id"]]
            groups = desk.ask(f"{case['title']}\n{case['question']}", method).groups[: self._rules.CARDS]
            covered = [
                [numbers[id_] for id_ in desk.replacing.stands_for(g.speaker.id).replaced] for g in groups
            ]
            solving = [self._solves(group, own, label) for group, own in zip(groups, covered, strict=True)]
            stands_for_one = any(number in label["solves"] for own in covered for number in own)
            leads = bool(groups) and groups[0].speaker.approved
            rows.append([any(solving), any(solving[:1]), any(solving) or stands_for_one, leads])
        return [float(mean(column)) for column in zip(*rows, strict=True)]

    def _solves(self, group: Any, covered: list[str], label: dict[str, Any]) -> bool:
        """An approved answer has no label, so its text has to hold the words of a solving case that it stands for."""
        return any(
            self._rules.shows(
                [(number, passage.text) for passage in group.summary], label["solves"], self._by_id
            )
            for number in covered or [group.speaker.source_id]
        )


def rows(data: Path) -> Iterator[list[object]]:
    trial = Trial(data)
    with tempfile.TemporaryDirectory() as folder, Helpdesk(Path(folder, "home"), SETTINGS) as desk:
        Path(folder, "older.jsonl").write_text("".join(json.dumps(case) + "\n" for case in trial.older))
        desk.import_file(Path(folder, "older.jsonl"), publish=True, reviewed=True)
        yield ["Nothing approved", *trial.figures(desk)]

        ids = [case.id for case in desk.cases("published")]
        outcome = desk.bulk.apply("approve", random.Random(0).sample(ids, int(_RANDOM_SHARE * len(ids))))
        yield ["A random tenth approved", *trial.figures(desk)]
        desk.bulk.undo(outcome.versions)

        covered = trial.approve_common_fixes(desk)
        yield [f"The top {_APPROVED} approved, for {covered} cases", *trial.figures(desk)]
        desk.bulk.apply("for-agents", ids)
        yield ["The same, with every ticket for agents only", *trial.figures(desk)]


def main() -> None:
    print_table(COLUMNS, rows(arguments(__doc__).parse_args().data))


if __name__ == "__main__":
    main()
