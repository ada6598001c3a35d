"""Kills a process again and again while it imports, edits and merges, and checks the base after each time."""

import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from helpdesk import Content, Helpdesk
from helpdesk.cases import Status
from helpdesk.resources import DATA

_QUESTIONS = ("printer will not print", "battery drains fast", "no sound from the tv", "restart the router")


def write_forever(home: Path, seed: int) -> None:
    """Prints what must hold from now on, after each change has been acknowledged."""
    lines, chance = (DATA / "sample-cases.jsonl").read_text().splitlines(), random.Random(seed)
    with Helpdesk(home) as desk:
        for step in count():
            mark = f"run{seed}step{step}"
            one, other = (
                desk.editing.create(Content(title=mark, answer="Restart it."), status=Status.PUBLISHED)
                for _ in "ab"
            )
            edited = desk.editing.save(
                one.id, one.version, one.with_changes(answer=f"Restart {mark}."), "", one.status
            )
            print(json.dumps({"id": one.id, "answer": edited.answer}), flush=True)
            desk.duplicates.merge(other.id, one.id)
            print(json.dumps({"id": other.id, "merged_into": one.id}), flush=True)
            rows = [
                json.loads(line) | {"id": f"{mark}-{at}"} for at, line in enumerate(chance.sample(lines, 8))
            ]
            (home / "next.jsonl").write_text("\n".join(map(json.dumps, rows)))
            desk.import_file(home / "next.jsonl", publish=True, reviewed=True)
            print(json.dumps({"imported": [row["id"] for row in rows]}), flush=True)


def killed(home: Path, times: int) -> Iterator[tuple[int, int, bool]]:
    """For each kill: the changes acknowledged, those of them lost, and whether the index equals a rebuild."""
    chance = random.Random(0)
    with Helpdesk(home) as watcher:
        for seed in range(times):
            command = [sys.executable, "-m", "harness.kills", str(home), str(seed)]
            with subprocess.Popen(
                command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parent.parent
            ) as writer:
                assert writer.stdout
                lines = [writer.stdout.readline()]
                watcher.warm_up()
                time.sleep(chance.uniform(0, 1.2))
                writer.kill()
                facts = [json.loads(line) for line in [*lines, *writer.stdout] if line.endswith("\n")]
            with Helpdesk(home) as rebuilt:
                numbers = {case.source_id for case in rebuilt.cases()}
                lost = sum(
                    not numbers.issuperset(fact["imported"])
                    if "imported" in fact
                    else not fact.items() <= vars(rebuilt.editing.details(fact["id"]).case).items()
                    for fact in facts
                )
                same = all(
                    watcher.rank(q, method) == rebuilt.rank(q, method)
                    for q in _QUESTIONS
                    for method in ("semantic", "paper")
                )
                restarts = {
                    case.id for case in rebuilt.cases("published") if case.title.startswith(f"run{seed}step0")
                }
                listed = {hit.case.id for hit in rebuilt.rank(f"run{seed}step0", "keyword")}
            yield len(facts), lost, same and listed == restarts


if __name__ == "__main__":
    write_forever(Path(sys.argv[1]), int(sys.argv[2]))
