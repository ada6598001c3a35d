"""Cleaning: what is done to text before it is stored, and to a question before it is searched."""

import re
import unicodedata

from helpdesk.text.words import fold

_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_UNPRINTABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff]")


def clean(text: str, keep_indent: bool = False) -> str:
    """One kind of line break, one way to write an accent, and no control characters. In Markdown, an indent makes code."""
    text = unicodedata.normalize("NFC", _UNPRINTABLE.sub("", _LINE_BREAK.sub("\n", text))).rstrip()
    bare = text.lstrip()
    indent = text[: len(text) - len(bare)].rpartition("\n")[2]
    return indent + bare if keep_indent and indent.expandtabs(4).startswith("    ") else bare


def for_encoder(question: str) -> str:
    """Full-width letters and runs of "!!!" would be foreign to the encoder."""
    return re.sub(r"([!?.])\1+", r"\1", fold(question))
