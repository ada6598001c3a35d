"""HTML and Jira's wiki markup as Markdown."""

import re
from html import unescape

from helpdesk.text.cleaning import clean

_IMAGE = re.compile(
    r"<img\b[^<>]*>|!\[[^\[\]]*\]\([^()]*\)|!\S[^!\n]*\.(?:png|jpe?g|gif)(?:\|[^!\n]*)?!", re.I
)
_CODE = re.compile(r"(```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|`[^`\n]+`)", re.S)
_CODE_OR_COMMENT = re.compile(rf"{_CODE.pattern}|<!--.*?(?:-->|\Z)", re.S)
# What a reader does not see, or sees struck out.
_NOT_MEANT = (
    "head, title, script, style, nav, [hidden], [style*='display:none' i], [style*='display: none' i], "
    "del, s, strike, [style*='line-through' i]"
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


def from_html(html: str, with_images: bool = False) -> str:
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    page = BeautifulSoup(html, "html.parser")
    for unseen in page.select(_NOT_MEANT if with_images else f"{_NOT_MEANT}, img"):
        unseen.extract()
    for table in page.select("table"):  # one that only lays a mail out would put all its text on one line
        if (
            table.get("role") == "presentation"
            or not table.select_one("td + td, th")
            or table.select_one("table, blockquote")
        ):
            for part in (
                table,
                *(
                    one
                    for one in table.select("thead, tbody, tr, td, th")
                    if one.find_parent("table") is table
                ),
            ):
                part.name = "div"
    converter = MarkdownConverter(
        heading_style="ATX",
        bullets="-",
        escape_asterisks=False,
        escape_underscores=False,
        keep_inline_images_in=["td", "th", "a", "p", "span"],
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
    return any(map(_IMAGE.search, _CODE.split(text)[::2]))


def count_images(text: str) -> int:
    return sum(len(_IMAGE.findall(part)) for part in _CODE.split(text)[::2])


def without_images(text: str) -> str:
    parts = _CODE.split(text)
    parts[::2] = [_IMAGE.sub("", part) for part in parts[::2]]
    return "".join(parts).strip()


def without_comments(text: str) -> str:
    """Whichever starts first wins, since a comment may hold code, and code a comment."""
    return _CODE_OR_COMMENT.sub(lambda found: found[1] or "", text).strip()
