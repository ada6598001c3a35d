"""HTML and Jira's wiki markup as Markdown."""

import re
from html import unescape

from helpdesk.text.cleaning import clean

_IMAGE = re.compile(
    r"<img\b[^<>]*>|!\[[^\[\]]*\]\([^()]*\)|!\S[^!\n]*\.(?:png|jpe?g|gif)(?:\|[^!\n]*)?!", re.I
)
_HTML = re.compile(r"<(?:p|div|ul|ol|html|h[1-6])\b[^<>]*>.*</\w+>", re.I | re.S)
_WIKI = [
    (re.compile(pattern, re.M), replacement)
    for pattern, replacement in [
        (r"^ *##+ ", "   1. "),
        (r"^ *# ", "1. "),
        (r"^h[1-6]\. ", "## "),
        (r"^bq\. ", "> "),
        (r"\{\{(.+?)\}\}", r"`\1`"),
        (r"\[([^\[\]|]+)\|(https?://[^\[\]|]+)[^\[\]]*\]", r"[\1](\2)"),
        (r"\[~[^\[\]]+\]", "[name]"),
        (r"\{(?:color|panel)[^{}]*\}", ""),
    ]
]


def from_html(html: str) -> str:
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    page = BeautifulSoup(html, "html.parser")
    for unseen in page.select(
        "head, title, script, style, nav, img, [hidden], [style*='display:none' i], [style*='display: none' i]"
    ):
        unseen.extract()
    converter = MarkdownConverter(
        heading_style="ATX", bullets="-", escape_asterisks=False, escape_underscores=False
    )
    return clean(re.sub(r"[ \xa0]+$", "", converter.convert_soup(page), flags=re.M).replace("\xa0", " "))


def from_cell(text: str) -> str:
    """Some systems export their rich text as HTML. A stray tag in plain text stays text."""
    if "<br" in text and "<" not in (lines := re.sub(r"<br ?/?>\n?", "\n", text)):
        return clean(unescape(lines))
    return from_html(text) if text.startswith("<") and _HTML.fullmatch(text) else text


def from_wiki(text: str) -> str:
    parts = re.split(r"\{(?:code|noformat)[^{}]*\}", clean(text))
    for at in range(0, len(parts), 2):
        parts[at] = re.sub(
            r"(?s)\{quote\}(.*?)\{quote\}", lambda m: re.sub(r"(?m)^", "> ", m[1].strip()), parts[at]
        )
        for pattern, replacement in _WIKI:
            parts[at] = pattern.sub(replacement, parts[at])
    return clean("\n```\n".join(part.strip("\n") for part in parts))


def has_image(text: str) -> bool:
    return _IMAGE.search(text) is not None


def without_images(text: str) -> str:
    return _IMAGE.sub("", text).strip()
