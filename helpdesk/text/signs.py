"""Small linear models over named signs. The benchmark of the same name fits each, and writes it to data/weights."""

import json
from collections.abc import Mapping
from functools import cache

from helpdesk.resources import DATA

FOLDER = DATA / "weights"

Signs = Mapping[str, float]


@cache
def weights(model: str) -> Signs:
    return json.loads((FOLDER / f"{model}.json").read_text(encoding="utf-8"))


def log_odds(signs: Signs, weighed_by: Signs) -> float:
    return sum(weighed_by[name] * value for name, value in signs.items() if value)
