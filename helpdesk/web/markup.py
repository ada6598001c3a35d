"""Users' text as HTML: lists, code and links work, and everything else stays text."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import paragraph
from markdown_it.token import Token
from markupsafe import Markup, escape

from helpdesk.answers import Group

Span = tuple[int, int]

_LEAST_LEFT_OUT = 80  # characters; less is a greeting and a signature
# Characters; a longer answer would slow every page that offers it, and has its link.
_LONGEST_IN_PLACE = 20_000
_SCHEDULE = re.compile(r"\*(?: [\d*/,-]+){4}(?!\S)")
_SAFE_LINK = re.compile(r"https?://|mailto:|/cases/\d", re.I)
# Asterisks in a path, a pattern or a dialling code: "/srv/*/*", "*.log", "2*3", "*#06#".
_LITERAL = re.compile(r"_+|(?<=\w)\*(?=[\w#])|(?<=[/\\=])\*+|\*(?=[/\\#@]|\.[\w*]|\d+[*#])|(?<=\*\.)\*")


def is_safe_link(url: str) -> bool:
    return _SAFE_LINK.match(url) is not None


def opens_in_place(group: Group) -> bool:
    """Whether a card leaves out enough of its answer to offer the rest."""
    quoted = sum(len(passage.text) for passage in group.summary if passage.case_id == group.speaker.id)
    return quoted + _LEAST_LEFT_OUT <= len(group.speaker.answer) <= _LONGEST_IN_PLACE


def render(text: str, quote: Span | None = None) -> Markup:
    """Markdown, with `text[quote[0]:quote[1]]` highlighted."""
    return Markup(_markdown.render(text, {"source": text, "cursor": 0, "quote": quote}))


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
    at = env["source"].find(content, env["cursor"]) if env["quote"] else -1
    if at < 0:
        return escape(content)
    env["cursor"] = at + len(content)
    html = str(marked(content, [env["quote"]], at))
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


def _build() -> MarkdownIt:
    markdown = MarkdownIt("js-default", {"breaks": True, "linkify": True, "maxNesting": 20})
    # Escapes would eat the backslashes of Windows paths, and images would call other hosts.
    markdown.disable(["escape", "entity", "image", "lheading", "reference", "strikethrough"])
    markdown.core.ruler.disable("linkify")  # the inline rule finds links with a scheme, which are all we want
    markdown.block.ruler.before("hr", "schedule", _schedule)
    markdown.inline.ruler.before("emphasis", "literal", _literal)
    markdown.validateLink = is_safe_link  # type: ignore[method-assign]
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
    markdown.add_render_rule(
        "link_open",
        lambda _, tokens, at, *__: f'<a href="{escape(tokens[at].attrs["href"])}" rel="nofollow noreferrer">',
    )
    return markdown


_markdown = _build()
