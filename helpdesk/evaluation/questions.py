"""Test sets: a BEIR-layout folder, or a team's own questions with their right cases."""

import csv
import json
import re
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from helpdesk.desk import Helpdesk
from helpdesk.errors import BadFile
from helpdesk.progress import Progress, no_progress
from helpdesk.transfer.readers import formats
from helpdesk.transfer.readers.records import ReadContext, RejectedRow
from helpdesk.visibility import is_public


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    relevant: dict[str, int]  # source id -> grade


def json_lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8-sig") as file:
        return [json.loads(line) for line in file if line.strip()]


def beir_questions(folder: Path) -> list[Question]:
    """The questions that have a relevant case."""
    qrels = next(
        (path for path in (folder / "qrels.tsv", folder / "qrels" / "test.tsv") if path.exists()), None
    )
    if qrels is None or not (folder / "corpus.jsonl").exists() or not (folder / "queries.jsonl").exists():
        raise BadFile(f"{folder} needs corpus.jsonl, queries.jsonl, and qrels.tsv or qrels/test.tsv.")
    relevant: dict[str, dict[str, int]] = defaultdict(dict)
    try:
        with qrels.open(encoding="utf-8-sig", newline="") as file:
            for question, case, grade in filter(None, csv.reader(file, delimiter="\t")):
                if grade.strip().isdigit() and int(grade) > 0:
                    relevant[question][case] = int(grade)
        asked = {str(query["_id"]): query["text"] for query in json_lines(folder / "queries.jsonl")}
    except (ValueError, KeyError, TypeError) as error:
        raise BadFile(f"The queries or qrels in {folder} are not in the BEIR layout: {error!r}.") from error
    return [Question(id_, text, relevant[id_]) for id_, text in asked.items() if relevant[id_]]


def import_beir(desk: Helpdesk, folder: Path, progress: Progress = no_progress) -> None:
    """Publishes the corpus. A document without an answer is its own answer."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "cases.jsonl"
        try:
            path.write_text(
                "".join(json.dumps(_as_case(row)) + "\n" for row in json_lines(folder / "corpus.jsonl"))
            )
        except (ValueError, KeyError, TypeError) as error:
            raise BadFile(f"{folder / 'corpus.jsonl'} is not in the BEIR layout: {error!r}.") from error
        desk.import_file(path, publish=True, reviewed=True, progress=progress)


def _as_case(row: dict[str, Any]) -> dict[str, Any]:
    title, text, answer = (row.get(name) or "" for name in ("title", "text", "answer"))
    question = text if answer or not title else ""
    return {"id": row["_id"], "title": title, "question": question, "answer": answer or text or title}


def own_questions(path: Path, desk: Helpdesk) -> list[Question]:
    """A table with the columns `question` and `cases`; the latter holds source ids."""
    published = {case.source_id for case in desk.cases() if is_public(case)}
    questions = []
    # The table readers know all the ways that people save files, so the ids are read as an "answer".
    for row in formats.read(path, ReadContext({"answer": "cases"})):
        if isinstance(row, RejectedRow):
            raise BadFile(f"Line {row.line} of {path.name}: {row.reason}")
        text, listed = row.content.question or row.content.title, row.content.answer
        ids = [listed] if listed in published else re.split(r"[\s,;|]+", listed)
        if unknown := [id_ for id_ in ids if id_ not in published]:
            raise BadFile(f"Line {row.line} of {path.name}: no published case has the id {unknown[0]!r}.")
        questions.append(Question(str(row.line), text, dict.fromkeys(ids, 1)))
    return questions
