"""The front matter of an article: YAML between "---" lines, or TOML between "+++" lines."""

import re
import tomllib
from typing import Any

import yaml

from helpdesk.errors import BadFile
from helpdesk.transfer.readers.columns import as_text

_FENCED = re.compile(r"(---|\+\+\+) *\n(.*?)\n\1 *(?:\n|$)", re.S)


def split(source: str, name: str) -> tuple[dict[str, str], str]:
    """Its fields by their names in small letters, and the text below it. `name` is the file's, for an error."""
    fenced = _FENCED.match(source)
    if not fenced:
        return {}, source
    try:
        # The base loader leaves every value as it was written, so the title "No" does not become false.
        fields = tomllib.loads(fenced[2]) if fenced[1] == "+++" else yaml.load(fenced[2], yaml.BaseLoader)
    except (yaml.YAMLError, tomllib.TOMLDecodeError) as error:
        # Without it, nothing says whether the article is a draft.
        reason = " ".join(str(getattr(error, "problem", error)).split())
        raise BadFile(
            f"The front matter of {name} cannot be read: {reason}. Put values with a colon or other signs in quotes."
        ) from error
    if isinstance(fields, str):  # text between two rules
        return {}, source
    return {key.lower(): _as_text(value) for key, value in dict(fields or {}).items()}, source[fenced.end() :]


def _as_text(value: Any) -> str:
    """A list has commas between its items. Anything deeper is not expanded, since YAML's aliases can make it huge."""
    items = value if isinstance(value, list) else [value]
    return ", ".join("…" if isinstance(item, list | dict) else as_text(item) for item in items)
