"""JSON Lines with one flat object for each case."""

import json
from pathlib import Path

from helpdesk.importers import columns
from helpdesk.importers.decoding import open_text
from helpdesk.importers.records import LeftOut, Reading, Rows


def read_json_lines(path: Path, reading: Reading) -> Rows:
    with open_text(path) as file:
        for line, text in enumerate(file, 1):
            if not text.strip():
                continue
            try:
                item = json.loads(text)
            except (ValueError, RecursionError) as error:
                yield LeftOut(line, f"It is not valid JSON: {error}.")
                continue
            if isinstance(item, dict):
                yield columns.record(line, list(item.values()), columns.matched(list(item), reading.mapping))
            else:
                yield LeftOut(line, "It is not a JSON object.")
