"""16 clients ask while an agent edits and deletes and an import runs."""

import tempfile
from pathlib import Path

from benchmarks.shared import arguments, print_table
from harness.load import under_load
from helpdesk import Helpdesk
from helpdesk.evaluation.questions import json_lines


def main() -> None:
    data = arguments(__doc__).parse_args().data
    questions = [
        row[length] for row in json_lines(data / "scale" / "questions.jsonl") for length in ("short", "long")
    ]
    with tempfile.TemporaryDirectory() as home:
        with Helpdesk(home) as desk:
            desk.import_file(data / "thunderbird" / "cases.csv", publish=True, reviewed=True)
        drafts = Path(home) / "drafts.jsonl"
        drafts.write_text(
            (data / "ranking" / "linked-cases" / "corpus.jsonl")
            .read_text()
            .replace('"_id": "', '"id": "draft-')
        )
        figures = under_load(Path(home), questions, drafts, clients=16, seconds=120)
    print_table(list(figures), [list(figures.values())])


if __name__ == "__main__":
    main()
