"""Recognises a file's format from its content, and hands it to its reader."""

import csv
from pathlib import Path

from helpdesk.errors import BadFile
from helpdesk.importers.decoding import open_text
from helpdesk.importers.json_lines import read_json_lines
from helpdesk.importers.records import Reading, Rows
from helpdesk.importers.tables import read_csv


def read(path: Path, reading: Reading) -> Rows:
    try:
        with open_text(path) as file:
            is_json = file.read(4096).lstrip().startswith("{")
        reading.format = "JSON Lines" if is_json else "CSV"
        yield from (read_json_lines if is_json else read_csv)(path, reading)
    except OSError as error:
        raise BadFile(f"{path} cannot be read: {error.strerror or error}.") from error
    except (UnicodeError, csv.Error) as error:
        raise BadFile(f"{path.name} is damaged: {error}.") from error
