"""Users' text as HTML: lists, code and links work, and everything else stays text."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import paragraph, table
from markdown_it.token import Token
from markupsafe import Markup, escape

from helpdesk.answers import Group
from helpdesk.casebook.sendable import BLANK

Span = tuple[int, int]

_LEAST_LEFT_OUT = 80  # characters; less is a greeting and a signature
# Characters; a longer answer would slow every page that offers it, and has its link.
_LONGEST_IN_PLACE = 20_000
_MOST_CELLS = 10_000  # in the tables of one text
_READ_FOR_A_PREVIEW = 5  # times its length, since links and markup take room
_MOST_MARKS = 200  # in one text; each is looked for in every token
_SCHEDULE = re.compile(r"\*(?: [\d*/,-]+){4}(?!\S)")
# An article links to its neighbours by their files. Those are not here, so only the words show.
_TO_ANOTHER_FILE = re.compile(r"\.{0,2}/|#|[\w/%.-]+\.(?:mdx?|markdown|html?)(?:$|[#?])")
_SAFE_LINK = re.compile(r"https?://|mailto:|/cases/\d", re.I)
# Asterisks in a path, a pattern or a dialling code: "/srv/*/*", "*.log", "2*3", "*#06#".
_LITERAL = re.compile(r"_+|(?<=\w)\*(?=[\w#])|(?<=[/\\=])\*+|\*(?=[/\\#@]|\.[\w*]|\d+[*#])|(?<=\*\.)\*")


def is_safe_link(url: str) -> bool:
    return _SAFE_LINK.match(url) is not None


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def opens_in_place(group: Group) -> bool:
    """Whether a card leaves out enough of its answer to offer the rest."""
    quoted = sum(len(passage.text) for passage in group.summary if passage.case_id == group.speaker.id)
    return quoted + _LEAST_LEFT_OUT <= len(group.speaker.answer) <= _LONGEST_IN_PLACE


def render(text: str, quote: Span | None = None) -> Markup:
    """Markdown, with `text[quote[0]:quote[1]]` highlighted."""
    return Markup(_markdown.render(text, {"source": text, "cursor": 0, "marks": [quote] if quote else []}))


def preview(text: str, length: int) -> str:
    """The start of a Markdown text, as one line without any markup."""
    plain = render(text[: _READ_FOR_A_PREVIEW * length]).striptags()
    return textwrap.shorten(plain, length, placeholder="…") if len(plain) > length else plain


def render_for_mail(text: str, site: str) -> Markup:
    """To be pasted elsewhere, where neither our style sheet nor a link within `site` would work."""
    html = re.sub(
        r'<p class="subheading">(.*?)</p>', r"<p><strong>\1</strong></p>", str(render(text)), flags=re.S
    )
    return Markup(
        html.replace('<a href="/', f'<a href="{escape(site)}').replace(BLANK, f"<mark>{BLANK}</mark>")
    )


def render_with_words_marked(text: str, words: Iterable[str]) -> Markup:
    pattern = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    found = islice(re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", text), _MOST_MARKS) if pattern else ()
    environment = {"source": text, "cursor": 0, "marks": [match.span() for match in found], "anchored": True}
    return Markup(_markdown.render(text, environment))


def marked(text: str, spans: Iterable[Span], offset: int = 0) -> Markup:
    """Plain text with highlights. `text` starts at `offset` of the source that the spans refer to."""
    parts, at = [], 0
    for start, end in spans:
        start, end = max(start - offset, at), min(end - offset, len(text))
        if start < end:
            parts += [escape(text[at:start]), Markup("<mark>%s</mark>") % text[start:end]]
            at = end
    return Markup().join([*parts, text[at:]])


def _placed(content: str, env: dict[str, Any]) -> str:
    """Escapes are off, so each token's text stands verbatim in the source, after that of the last."""
    at = env["source"].find(content, env["cursor"]) if env["marks"] else -1
    if at < 0:
        return escape(content)
    env["cursor"] = at + len(content)
    html = str(marked(content, env["marks"], at))
    if "<mark>" in html and not env.get("anchored"):
        env["anchored"] = True
        return html.replace("<mark>", '<mark id="quote">', 1)
    return html


def _literal(state: Any, silent: bool) -> bool:
    """Support text is full of `__init__` and `2*3*4`, which mean no emphasis."""
    found = _LITERAL.match(state.src, state.pos)
    if found:
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


def _schedule(state: Any, start: int, end: int, silent: bool) -> bool:
    """A cron line such as `* * * * * run` is neither a rule nor five nested lists."""
    is_schedule = _SCHEDULE.match(state.src, state.bMarks[start] + state.tShift[start])
    return bool(is_schedule) and paragraph(state, start, end, silent)


def _table(state: Any, start: int, end: int, silent: bool) -> bool:
    """Markdown pads short rows, so a few kilobytes can ask for a million cells. Past a limit, tables stay text."""
    if not table(state, start, end, True):
        return False
    columns, left = (
        state.getLines(start, start + 1, 0, False).count("|") + 1,
        state.env.get("cells", _MOST_CELLS),
    )
    rows = next(
        (row for row in range(left // columns + 1) if start + row >= end or state.isEmpty(start + row)), None
    )
    if not silent:
        state.env["cells"] = 0 if rows is None else left - rows * columns
    return rows is not None and table(state, start, end, silent)


def _link_open(_: Any, tokens: Sequence[Token], at: int, __: Any, env: dict[str, Any]) -> str:
    url = str(tokens[at].attrs["href"])
    env.setdefault("link_ends", []).append("</a>" if is_safe_link(url) else "")
    return f'<a href="{escape(url)}" rel="nofollow noreferrer">' if is_safe_link(url) else ""


def _build() -> MarkdownIt:
    markdown = MarkdownIt("js-default", {"breaks": True, "linkify": True, "maxNesting": 20})
    # Escapes would eat the backslashes of Windows paths, and images would call other hosts.
    markdown.disable(["escape", "entity", "image", "lheading", "reference", "strikethrough"])
    markdown.core.ruler.disable("linkify")  # the inline rule finds links with a scheme, which are all we want
    markdown.block.ruler.before("hr", "schedule", _schedule)
    markdown.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    markdown.inline.ruler.before("emphasis", "literal", _literal)
    markdown.validateLink = lambda url: is_safe_link(url) or bool(_TO_ANOTHER_FILE.match(url))  # type: ignore[method-assign]
    markdown.normalizeLinkText = str  # type: ignore[method-assign, assignment]

    def wrap(kind: str, before: str, after: str) -> None:
        def rule(_: Any, tokens: Sequence[Token], at: int, __: Any, env: dict[str, Any]) -> str:
            return f"{before}{_placed(tokens[at].content, env)}{after}"

        markdown.add_render_rule(kind, rule)

    wrap("text", "", "")
    wrap("code_inline", "<code>", "</code>")
    wrap("fence", "<pre><code>", "</code></pre>\n")
    wrap("code_block", "<pre><code>", "</code></pre>\n")
    wrap("heading_open", '<p class="subheading">', "")
    wrap("heading_close", "", "</p>\n")
    markdown.add_render_rule("link_open", _link_open)
    markdown.add_render_rule("link_close", lambda _, __, ___, ____, env: env["link_ends"].pop())
    return markdown


_markdown = _build()
