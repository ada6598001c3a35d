"""Word-by-word differences between two versions of a case."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup
from rapidfuzz.distance import Indel

from helpdesk.cases import Content, Revision
from helpdesk.fields import as_text


def between_revisions(history: Sequence[Revision]) -> list[tuple[Revision, dict[str, Markup]]]:
    """Each revision with what it changed, newest first."""
    state: dict[str, Any] = Content().values()
    steps = []
    for revision in history:
        steps.append((revision, field_differences(state, revision.fields)))
        state |= revision.fields
    return steps[::-1]


def field_differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Markup]:
    pairs = {
        name: (as_text(old.get(name)), as_text(value))
        for name, value in new.items()
        if name not in ("merged_into", "replaced_by")
    }
    return {name: _difference(*pair) for name, pair in pairs.items() if pair[0] != pair[1]}


def _difference(old: str, new: str) -> Markup:
    before, after = re.findall(r"\s*\S+", old), re.findall(r"\s*\S+", new)
    parts = []
    for step in Indel.opcodes(before, after):
        kind = step.tag
        words = "".join(
            after[step.dest_start : step.dest_end]
            if kind == "insert"
            else before[step.src_start : step.src_end]
        )
        parts.append(Markup({"insert": "<ins>%s</ins>", "delete": "<del>%s</del>"}.get(kind, "%s")) % words)
    return Markup().join(parts)
