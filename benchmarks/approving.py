"""What approving does to the first screen: of the commonest fixes as they are offered, and of cases at random.

The base is the older half of the Thunderbird cases, and the questions are the labelled ones, which all came later.
"""

import json
import random
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks import first_screen
from benchmarks.shared import SETTINGS, arguments, print_table, ranking_base
from helpdesk import Helpdesk
from helpdesk.cases import Content, Status
from helpdesk.evaluation.questions import beir_questions, json_lines

_OLDER, _APPROVED, _RANDOM_SHARE, _PINS = 930, 30, 0.1, 20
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

    def figures(self, desk: Helpdesk) -> list[float]:
        numbers = {case.id: case.source_id for case in desk.cases()}
        rows = []
        for label in self._labels:
            case = self._by_id[label["id"]]
            groups = desk.ask(f"{case['title']}\n{case['question']}").groups[: self._rules.CARDS]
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

        articles = [
            row | {"id": row["_id"], "approved": True}
            for row in json_lines(data / "ranking/help-articles/corpus.jsonl")
        ]
        Path(folder, "articles.jsonl").write_text("".join(json.dumps(row) + "\n" for row in articles))
        report = desk.import_file(Path(folder, "articles.jsonl"), publish=True, reviewed=True)
        yield [f"{len(articles)} help articles added", *trial.figures(desk)]
        desk.imports.undo(report.id or 0)

        covered = trial.approve_common_fixes(desk)
        yield [f"The top {_APPROVED} approved, for {covered} cases", *trial.figures(desk)]
        desk.bulk.apply("for-agents", ids)
        yield ["The same, with every ticket for agents only", *trial.figures(desk)]


def pin_rows(data: Path) -> Iterator[list[object]]:
    """Pins one question each of 20 problems to a notice that says nothing about them, and asks all the others."""
    for name in ("stackfaq", "banking77"):
        problems = defaultdict(list)
        for question in beir_questions(data / "ranking" / name):
            problems[min(question.relevant)].append(question.text)
        with ranking_base(data, name) as kept, tempfile.TemporaryDirectory() as folder:
            home = shutil.copytree(kept.home, Path(folder, "home"))
            with Helpdesk(home, SETTINGS) as desk:
                pinned = {}
                for key in random.Random(0).sample(
                    [key for key in sorted(problems) if len(problems[key]) > 2], _PINS
                ):
                    notice = desk.editing.create(
                        Content(title="Notice", answer="Call us.", approved=True), "", Status.PUBLISHED
                    )
                    desk.pins.pin(problems[key].pop(0), notice.id)
                    pinned[notice.id] = key
                got = [
                    (key, pinned.get(desk.rank(text, limit=1)[0].case.id))
                    for key in problems
                    for text in problems[key]
                ]
        covered = mean(key == pin for key, pin in got if key in pinned.values())
        yield [name, covered, mean(pin not in (None, key) for key, pin in got)]


def main() -> None:
    data = arguments(__doc__).parse_args().data
    print_table(COLUMNS, rows(data))
    print_table(
        ["", "questions of a pinned problem that get its answer", "questions that get a wrong pin"],
        pin_rows(data),
    )


if __name__ == "__main__":
    main()
