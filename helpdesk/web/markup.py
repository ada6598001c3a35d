"""Users' text as HTML: lists, code and links work, and everything else stays text."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from flask import has_request_context, request
from markdown_it import MarkdownIt
from markdown_it.rules_block import paragraph, table
from markdown_it.token import Token
from markupsafe import Markup, escape

from helpdesk import pictures
from helpdesk.answers import Group
from helpdesk.casebook.sendable import BLANK
from helpdesk.cases import slug

Span = tuple[int, int]

_LEAST_LEFT_OUT = 80  # characters; less is a greeting and a signature
# Characters; a longer answer would slow every page that offers it, and has its link.
_LONGEST_IN_PLACE = 20_000
_MOST_CELLS = 10_000  # in the tables of one text
_READ_FOR_A_PREVIEW = 5  # times its length, since links and markup take room
_MOST_MARKS = 200  # in one text; each is looked for in every token
_IDS_OF_THE_PAGE = ("main", "quote", "helped", "contents")
_TICKET_NUMBER = re.compile(r"(?:[A-Za-z]{1,10}[-_ ]?)?\d{1,12}")
_SCHEDULE = re.compile(r"\*(?: [\d*/,-]+){4}(?!\S)")
# Links to articles that are not in the base. Only their words show.
_TO_ANOTHER_FILE = re.compile(r"article:|\.{0,2}/|#|[\w/%.-]+\.(?:mdx?|markdown|html?)(?:$|[#?])")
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


def is_ticket_number(source_id: str) -> bool:
    """And not a file's path or a digest, which would tell a customer nothing."""
    return _TICKET_NUMBER.fullmatch(source_id) is not None


class Article(NamedTuple):
    html: Markup
    headings: list[tuple[int, str, str]]  # level from 2, id, words


def render(text: str) -> Markup:
    """Markdown."""
    return _rendered(text)


def article(text: str, quote: Span) -> Article:
    """With real headings, and with `text[quote[0]:quote[1]]` highlighted."""
    headings: list[tuple[int, str, str]] = []
    return Article(_rendered(text, marks=[quote], headings=headings), headings)


def _rendered(text: str, **options: Any) -> Markup:
    """`root` goes before each link within the site."""
    root = request.script_root if has_request_context() else ""
    return Markup(_markdown.render(text, {"source": text, "cursor": 0, "marks": [], "root": root} | options))


def preview(text: str, length: int) -> str:
    """The start of a Markdown text, as one line without any markup."""
    plain = render(text[: _READ_FOR_A_PREVIEW * length]).striptags()
    return textwrap.shorten(plain, length, placeholder="…") if len(plain) > length else plain


def render_for_mail(text: str, site: str) -> Markup:
    """To be pasted elsewhere, where neither our style sheet nor a link within `site` would work."""
    html = re.sub(
        r'<p class="subheading">(.*?)</p>',
        r"<p><strong>\1</strong></p>",
        str(_rendered(text, root=site)),
        flags=re.S,
    )
    return Markup(html.replace(BLANK, f"<mark>{BLANK}</mark>"))


def render_with_words_marked(text: str, words: Iterable[str]) -> Markup:
    pattern = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    found = islice(re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", text), _MOST_MARKS) if pattern else ()
    return _rendered(text, marks=[match.span() for match in found], anchored=True)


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
    is_own = url.startswith("/cases/") or (url.startswith("#") and "headings" in env)
    env.setdefault("link_ends", []).append("</a>" if is_own or is_safe_link(url) else "")
    if is_own:
        return f'<a href="{escape(env["root"] * url.startswith("/") + url)}">'
    return f'<a href="{escape(url)}" rel="nofollow noreferrer">' if is_safe_link(url) else ""


def _image(_: Any, tokens: Sequence[Token], at: int, __: Any, env: dict[str, Any]) -> str:
    """Only the base's own pictures load. One from elsewhere would tell its host who reads the page, so it is a link."""
    url, words = str(tokens[at].attrs["src"]), tokens[at].content
    if pictures.ADDRESS.fullmatch(url):
        return f'<img src="{escape(env["root"] + url)}" alt="{escape(words)}" loading="lazy">'
    link = f'<a href="{escape(url)}" rel="nofollow noreferrer">{escape(words or url)}</a>'
    return link if is_safe_link(url) else str(escape(words))


def _heading_open(_: Any, tokens: Sequence[Token], at: int, __: Any, env: dict[str, Any]) -> str:
    if (headings := env.get("headings")) is None:
        env["heading_end"] = "</p>\n"
        return '<p class="subheading">'
    words = "".join(token.content for token in tokens[at + 1].children or ())
    level = 2 if tokens[at].tag <= env.setdefault("first_heading", tokens[at].tag) else 3
    name, used = slug(words) or "section", env.setdefault("ids", Counter(_IDS_OF_THE_PAGE))
    id_ = f"{name}-{used[name]}" if used[name] else name
    used[name] += 1
    headings.append((level, id_, words))
    env["heading_end"] = f"</h{level}>\n"
    return f'<h{level} id="{id_}">'


def _build() -> MarkdownIt:
    markdown = MarkdownIt("js-default", {"breaks": True, "linkify": True, "maxNesting": 20})
    # Escapes would eat the backslashes of Windows paths.
    markdown.disable(["escape", "entity", "lheading", "reference", "strikethrough"])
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
    markdown.add_render_rule("heading_open", _heading_open)
    markdown.add_render_rule("heading_close", lambda _, __, ___, ____, env: env["heading_end"])
    markdown.add_render_rule("image", _image)
    markdown.add_render_rule("link_open", _link_open)
    markdown.add_render_rule("link_close", lambda _, __, ___, ____, env: env["link_ends"].pop())
    return markdown


_markdown = _build()
