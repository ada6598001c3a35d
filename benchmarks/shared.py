"""What the benchmarks have in common: their argument, their kept bases and their tables."""

import argparse
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from helpdesk import Helpdesk
from helpdesk.evaluation.questions import import_beir
from helpdesk.settings import Settings
from helpdesk.text import signs
from helpdesk.text.models import Models

KEPT = Path(__file__).parent.parent / ".cache" / "bases"
SETTINGS = Settings.from_environment().for_scratch_base()
MODELS = Models(SETTINGS)


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of collections")
    return parser


def ranking_base(data: Path, name: str) -> Helpdesk:
    """Kept between runs: importing it again redoes nothing."""
    desk = Helpdesk(KEPT / name, SETTINGS)
    import_beir(desk, data / "ranking" / name)
    return desk


def thunderbird_base(data: Path) -> Helpdesk:
    desk = Helpdesk(KEPT / "thunderbird", SETTINGS)
    desk.import_file(data / "thunderbird" / "cases.csv", publish=True, reviewed=True)
    return desk


def write_weights(model: str, weights: Mapping[str, float]) -> None:
    rounded = {name: round(float(weight), 2) for name, weight in weights.items()}
    (signs.FOLDER / f"{model}.json").write_text(json.dumps(rounded, indent=2) + "\n", encoding="utf-8")


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, as docs/figures.md has them."""
    print("\n| " + " | ".join(headers) + " |\n|" + " --- |" * len(headers))
    for row in rows:
        cells = (
            f"{cell:.3f}".replace("0.", ".", cell < 1) if isinstance(cell, float) else str(cell)
            for cell in row
        )
        print("| " + " | ".join(cells) + " |", flush=True)
