"""Past solved cases, found by meaning, grouped by cause and summarized."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from helpdesk.errors import HelpdeskError

if TYPE_CHECKING:
    from helpdesk.answers import Answer, Group, Hit, Passage
    from helpdesk.cases import Case, Content
    from helpdesk.desk import Helpdesk
    from helpdesk.search.texts import group, similarity, summarize

__all__ = [
    "Answer",
    "Case",
    "Content",
    "Group",
    "Helpdesk",
    "HelpdeskError",
    "Hit",
    "Passage",
    "group",
    "similarity",
    "summarize",
]

# Both libraries report their use to their makers, unless told otherwise before they are imported.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")


def __getattr__(name: str) -> Any:
    """Imports on first use, which keeps `helpdesk --help` quick."""
    if name in __all__:
        for module in ("cases", "answers", "desk", "search.texts"):
            if found := getattr(import_module(f"helpdesk.{module}"), name, None):
                return found
    raise AttributeError(f"module 'helpdesk' has no attribute {name!r}")
