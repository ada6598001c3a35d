"""Takes a site generator's own markup out of an article, and keeps the text inside it.

It knows Liquid and Markdoc tags, Hugo's shortcodes, MDX, admonitions, and the HTML that Markdown allows.
"""

import re
import textwrap
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from helpdesk.cases import slug
from helpdesk.transfer.readers.markup import from_html

_VERBATIM = re.compile(
    r"^[ \t>]*(`{3,}|~{3,}).*?(?:^[ \t>]*\1|\Z)|`[^`\n]+`|\{%-? ?raw ?-?%\}.*?(?:\{%-? ?endraw ?-?%\}|\Z)",
    re.S | re.M,
)
_RAW = re.compile(r"\{%-? ?(?:end)?raw ?-?%\}\n?")
_CODE_TAGS = re.compile(r"(?:\{%-?|\{\{[<%]) ?(?:end|/ ?)?(?:highlight|codeblock)\b[^{}\n]*\}\}?")
_HELD = re.compile("(^[ \t]+)?\ue000(\\d+)\ue001", re.M)  # stands for a piece of code meanwhile
_BLOCK = "\ue002"  # where a tag opened a block, whose text may be indented
_COMMENT = re.compile(
    r"\{%-? ?comment ?-?%\}.*?(?:\{%-? ?(?:end|/)comment ?-?%\}|\Z)|\{\{?-? ?/\*.*?(?:\*/ ?-?\}\}?|\Z)"
    r"|\{# .*?(?: #\}|\Z)|<!--.*?(?:-->|\Z)",
    re.S,
)
_FILE_TAG = re.compile(
    r"""(?:\{%-? ?(?:link|post_url)|\{\{[<%] ?(?:rel)?ref) +"?([^\s"{}]+)"? ?(?:-?%\}|[>%]\}\})"""
    r"""|\{\{ ?["']([^"'{}]+)["'] ?\| ?\w+_url ?\}\}"""
)
_SITE_ROOT = re.compile(r"\{\{ ?site\.(?:base)?url ?\}\}")
_VARIABLE = re.compile(r"\{\{-? ?((?:site|page|include)\.[\w.]+)[^{}\n]{0,200}\}\}")
_TEMPLATE_TAG = re.compile(
    r"(?:\{%-?|\{\{[<%]) *(?P<end>end|/)? ?(?P<name>[\w-]+)(?P<rest>(?:[^{}]|\{[^{}]{0,200}\}){0,1000}?)(?:[>%]\}\}|%\})"
)
_ELEMENT = re.compile(
    r"""<(?P<end>/)?(?P<name>[A-Za-z][\w.]*)(?P<rest>(?:\s+[\w:-]+(?:=(?:"[^"]*"|'[^']*'|\{(?:[^{}]|\{[^{}]*\})*\}|[\w%]+))?){0,30}\s*/?)>"""
)
_ATTRIBUTE = re.compile(r"""([\w-]+)=(?:\{(?:\w+\()?)?(?:"([^"]*)"|'([^']*)')""")
_MODULE_LINE = re.compile(
    r"""^(?:import (?:[^\n;]+|\{[^{}]*\}) from ["'][^\n]+|export const [^\n]+)\n?""", re.M
)
_ADMONITION = re.compile(
    r"""^( *)(?::{3,}|!!!|===(?= ")|\?\?\?\+?|> \[!) ?(\w*)\]?(?: +|\[)?"?([^\n"\]]*)["\]]? *$""", re.M
)
# kramdown's table of contents and its styles, a heading's id, and the attributes after a picture or a link
_STYLE = re.compile(
    r"^(?:[*-]|1\.) .*\n\{:toc\}| ?\{(?::[^{}\n]{1,200}| ?#[\w-]+ ?)\}|(?<=\))\{ ?(?:\.|\w+=)[^{}\n]{1,200}\}",
    re.M,
)
_OWN_ANCHOR = re.compile(r"^#+ +([^\n{}]+)\{ ?#([\w-]+) ?\}", re.M)
_IMPORTED_FILE = re.compile(r"""^import (\w+) from ["']([^"'\n]+)["']""", re.M)
_WIKI_LINK = re.compile(r"\[\[([^\W\d][^\[\]|<>\n]*)(?:\|([^\[\]\n]*))?\]\](?!\()")
_LOOKED_BACK = 80  # characters before a tag, for the start of its line
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n]+)\]: +<?([^\s<>]+)>?(?: +[\"'(].*)?$\n?", re.M)
_REFERENCE = re.compile(r"\[([^\[\]\n]+)\](?:\[([^\[\]\n]*)\])?(?![(\[])")

_INLINE = {"b": "**", "strong": "**", "i": "*", "em": "*", "code": "`", "kbd": "`", "br": "\n", "li": "\n- "}
_HTML_BLOCKS = frozenset(
    ["p", "div", "center", "details", "summary", "figure", "figcaption", "section", "aside"]
)
_PLAIN_HTML = _HTML_BLOCKS | {"span", "ul", "ol", "u", "small", "sup", "sub", "a", "hr", "source", "picture"}
_NAMING = (
    "title",
    "label",
    "header",
    "caption",
    "name",
    "path",
)  # the attributes whose words a component shows
_EMBEDDED = frozenset(["iframe", "video", "script", "style", "svg"])
_CONDITIONS = frozenset(["if", "unless", "case", "ifversion"])
_HOLD_NO_TEXT = frozenset(["else", "elsif", "when", "assign", "br", "hr", "source"])


class Plain(NamedTuple):
    text: str  # Markdown
    left_out: list[str]  # the tags that stood for something from elsewhere
    is_conditional: bool  # its site shows parts of it to some readers only


def outside_code(text: str, change: Callable[[str], str]) -> str:
    """A block of code moves with the indentation of its first line."""
    held: list[str] = []

    def hold(code: re.Match[str]) -> str:
        indent = code[0].removesuffix(code[0].lstrip(" \t"))
        held.append(code[0].removeprefix(indent).replace(f"\n{indent}", "\n"))
        return f"{indent}\ue000{len(held) - 1}\ue001"

    def put_back(mark: re.Match[str]) -> str:
        indent = mark[1] or ""
        return indent + re.sub(r"\n(?!\n)", f"\n{indent}", held[int(mark[2])])

    changed = change(_VERBATIM.sub(hold, _HELD.sub("", text)))
    return _HELD.sub(put_back, changed)


def plain(source: str, is_mdx: bool) -> Plain:
    tags = _Tags(source, is_mdx)
    text = outside_code(_CODE_TAGS.sub("```", source), tags.removed)
    return Plain(
        re.sub(r"\n(?: *\n){2,}", "\n\n", _RAW.sub("", text)).strip(), tags.left_out, tags.is_conditional
    )


class _Tags:
    def __init__(self, source: str, is_mdx: bool) -> None:
        self._is_mdx = is_mdx or bool(_MODULE_LINE.search(source))
        self._closed = set(re.findall(r"(?:</|\{%-? *(?:end|/)|\{\{[<%] */ ?)([\w.-]+)", source))
        self._link_ends: dict[str, list[str]] = defaultdict(list)  # for the tags that are open, by name
        self.left_out: list[str] = []
        self.is_conditional = False

    def removed(self, text: str) -> str:
        text = _COMMENT.sub("", text)
        text = _FILE_TAG.sub(lambda tag: tag[1] or tag[2], _SITE_ROOT.sub("", text))
        text = _VARIABLE.sub(lambda variable: self._leave_out(variable[1]), text)
        text = re.sub(
            r"(?is)<(script|style|svg)\b.*?(?:</\1>|\Z)", lambda element: self._leave_out(element[1]), text
        )
        text = re.sub(r'(?is)<a\s[^<>]*?href="([^"]+)"[^<>]*>(.{0,500}?)</a>', r"[\2](\1)", text)
        text = re.sub(r"(?is)<table\b.*?(?:</table>|\Z)", lambda table: f"\n{from_html(table[0])}\n", text)
        text = _with_plain_anchors(_with_inline_links(_without_modules(text) if self._is_mdx else text))
        text = _WIKI_LINK.sub(lambda link: f"[{link[2] or link[1]}](<{link[1]}>)", text)
        before = text
        text = _ELEMENT.sub(self._element, _TEMPLATE_TAG.sub(self._template_tag, text))
        text = _ADMONITION.sub(
            lambda box: f"{_BLOCK}**{box[3] or box[2].capitalize()}**\n" if box[2] or box[3] else "",
            _STYLE.sub("", text),
        )
        return _unindented(text) if text != before else text

    def _template_tag(self, tag: re.Match[str]) -> str:
        self.is_conditional |= tag["name"] in _CONDITIONS
        return self._in_place_of(tag)

    def _element(self, tag: re.Match[str]) -> str:
        """ "<Enter>" and "<your name>" are text, so only known, closed or self-closing elements count."""
        name = tag["name"]
        if name in _INLINE and (name in self._closed or name == "br"):
            return "" if tag["end"] and name == "li" else _INLINE[name]
        if re.fullmatch("h[1-6]", name):
            return "\n" if tag["end"] else f"\n{'#' * int(name[1])} "
        is_html = (
            name == "img"
            or name in _EMBEDDED
            or (name in _PLAIN_HTML and (name in self._closed or name in _HOLD_NO_TEXT))
        )
        is_component = name[0].isupper() and (name in self._closed or tag["rest"].endswith("/"))
        return self._in_place_of(tag) if is_html or is_component else tag[0]

    def _in_place_of(self, tag: re.Match[str]) -> str:
        name, given = tag["name"], {key: one or other for key, one, other in _ATTRIBUTE.findall(tag["rest"])}
        before = tag.string[max(tag.start() - _LOOKED_BACK, 0) : tag.start()]
        starts_a_line = not before.rpartition("\n")[2].strip()
        following = tag.string[tag.end() : tag.end() + 1]
        ends_a_line = following in ("\n", "")
        if tag["end"] and self._link_ends[name] and (link_end := self._link_ends[name].pop()):
            return link_end
        if tag["end"] or name in _HOLD_NO_TEXT:  # the texts on its two sides must not run together
            is_a_break = name in _HTML_BLOCKS or not tag["end"] or following in ("<", "{")
            return "\n" * (is_a_break and not starts_a_line and not ends_a_line)
        if name.lower() in ("img", "image", "figure") and "src" in given:
            return f"![{given.get('alt') or given.get('caption', '')}]({given['src'].replace(' ', '%20')})"
        if name in _EMBEDDED:
            return given["src"] if given.get("src", "").startswith("https://") else self._leave_out(name)
        title = "" if name in _PLAIN_HTML else next((given[key] for key in _NAMING if given.get(key)), "")
        target = (given.get("href") or given.get("to", "")).replace(" ", "%20")
        title = f"[{title}]({target})" if title and target else title
        if name not in self._closed or tag["rest"].rstrip("- ").endswith("/"):
            words = title if target else given.get("text") or given.get("content")
            return words or self._leave_out(name)
        wraps_a_link = bool(target) and not title and not ends_a_line
        self._link_ends[name].append(f"]({target})" * wraps_a_link)
        if wraps_a_link:
            return "["
        if ends_a_line or (title and starts_a_line):
            return _BLOCK + (f"**{title}**\n" if title else "")
        return f"**{title}** " if title else ""

    def _leave_out(self, name: str) -> str:
        self.left_out.append(name)
        return ""


def _unindented(text: str) -> str:
    """Markdown would take the indented text of a block for code."""
    first, *blocks = text.split(_BLOCK)
    parts = [first.rstrip(" ")]
    for block in blocks:
        opening, _, rest = block.partition("\n")
        inside = re.match(r"(?:(?:[ \t]+[^\n]*)?\n)*(?:[ \t]+[^\n]*$)?", rest)
        end = inside.end() if inside else 0
        parts.append(f"{opening}\n{textwrap.dedent(rest[:end])}{rest[end:]}".rstrip(" "))
    return "".join(parts)


def _without_modules(text: str) -> str:
    """A picture that was imported under a name gets its path."""
    paths = dict(_IMPORTED_FILE.findall(text))
    return re.sub(
        r"src=\{(\w+)(?:\.src)?\}",
        lambda source: f'src="{paths[source[1]]}"' if source[1] in paths else source[0],
        _MODULE_LINE.sub("", text),
    )


def _with_plain_anchors(text: str) -> str:
    """Here a heading's id always comes from its words, so links to one that the author chose have to follow."""
    ids = {own: slug(words) for words, own in _OWN_ANCHOR.findall(text)}
    return re.sub(r"\]\(#([\w-]+)\)", lambda link: f"](#{ids.get(link[1], link[1])})", text)


def _with_inline_links(text: str) -> str:
    targets = {
        name.casefold(): target for name, target in _DEFINITION.findall(text) if not name.startswith("^")
    }
    if not targets:
        return text

    def inline(link: re.Match[str]) -> str:
        target = targets.get((link[2] or link[1]).casefold())
        return f"[{link[1]}]({target})" if target else link[0]

    return _REFERENCE.sub(
        inline, _DEFINITION.sub(lambda line: "" if line[1].casefold() in targets else line[0], text)
    )
