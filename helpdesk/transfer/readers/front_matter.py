"""The front matter of an article: YAML between "---" lines, or TOML between "+++" lines."""

import re
import tomllib
from typing import Any

import yaml

from helpdesk.errors import BadFile
from helpdesk.transfer.readers.columns import as_text

_FENCED = re.compile(r"(---|\+\+\+) *\n(.*?)\n(?:---|\+\+\+) *(?:\n|$)", re.S)
_FIELD = re.compile(r"""^ *["']?[\w-]+["']? *[:=]""", re.M)


def split(source: str, name: str) -> tuple[dict[str, str], str]:
    """Its fields by their names in small letters, and the text below it. `name` is the file's, for an error."""
    fenced = _FENCED.match(source)
    if not fenced or not _FIELD.search(fenced[2]):  # then it is text between two rules
        return {}, source
    language = "TOML" if fenced[1] == "+++" else "YAML"
    # Without its fields nothing says whether the article is a draft, so it cannot go in.
    refusal = BadFile(
        f"The front matter of {name} is not valid {language}. "
        "Check its spaces and indentation, and put values with a colon or a backslash in 'single quotes'."
    )
    try:
        # The base loader leaves every value as it was written, so the title "No" does not become false.
        fields = tomllib.loads(fenced[2]) if language == "TOML" else yaml.load(fenced[2], yaml.BaseLoader)
    except (yaml.YAMLError, tomllib.TOMLDecodeError) as error:
        raise refusal from error
    if not isinstance(fields, dict):
        raise refusal
    return _flat(fields), source[fenced.end() :]


def _flat(fields: dict[str, Any]) -> dict[str, str]:
    """With the fields of tables such as `[params]`, where sites keep their own flags and tags."""
    flat: dict[str, str] = {}
    tables, seen = [fields], set()
    for table in tables:
        for key, value in table.items():
            if not isinstance(value, dict):
                items = value if isinstance(value, list) else [value]
                flat.setdefault(
                    key.lower(), ", ".join(as_text(i) for i in items if not isinstance(i, list | dict))
                )
            elif id(value) not in seen:  # YAML's aliases can repeat a table without end
                seen.add(id(value))
                tables.append(value)
    return flat
