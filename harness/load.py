"""Clients ask while an agent edits and deletes and an import runs."""

import re
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.serving import ask_for, served
from helpdesk import Content, Helpdesk
from helpdesk.cases import Status

_TOPIC = "The zeppelin will not inflate"


def under_load(
    home: Path, questions: Sequence[str], drafts: Path, clients: int, seconds: float
) -> dict[str, float]:
    deleted_at: dict[str, float] = {}

    def is_sound(page: str, started: float) -> bool:
        shown = re.findall(r'href="/cases/(\d+)', page)
        seen.update(map(int, shown))
        return not any(deleted_at.get(case_id, started) < started for case_id in shown)

    seen: set[int] = set()
    mixed = [text for question in questions for text in (question, question, _TOPIC)]
    with Helpdesk(home) as desk, served(home) as server, ThreadPoolExecutor(1) as thread:
        command = [sys.executable, "-m", "helpdesk", "--home", str(home), "import", str(drafts)]
        importing = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        asking = thread.submit(ask_for, server, mixed, clients, seconds, is_sound)
        memory = []
        while not asking.done():  # a locked database would raise here
            desk.editing.create(Content(title=_TOPIC, answer="This is a draft."))
            case = desk.editing.create(
                Content(title=_TOPIC, answer="Open the valve."), status=Status.PUBLISHED
            )
            desk.editing.save(
                case.id, case.version, case.with_changes(answer="Open both valves."), "", case.status
            )
            time.sleep(0.3)
            desk.editing.apply("delete", [case.id])
            deleted_at[str(case.id)] = time.monotonic()
            memory.append(server.megabytes())
        replies = asking.result()
        return {
            "answers": len(replies),
            "not 200": sum(reply.status != 200 for reply in replies),
            "showing a deleted case": sum(not reply.sound for reply in replies),
            "drafts shown": len(seen & {case.id for case in desk.cases("draft")}),
            "agent's changes": 4 * len(deleted_at),
            "import's exit code": importing.wait(),
            "median ms": round(1000 * statistics.median(reply.seconds for reply in replies)),
            "MB at half-time": round(memory[len(memory) // 2]),
            "MB at the end": round(memory[-1]),
        }
