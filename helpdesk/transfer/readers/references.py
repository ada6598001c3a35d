"""The pictures and the other articles that an article refers to."""

import base64
import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from helpdesk import pictures
from helpdesk.errors import InvalidInput
from helpdesk.imported import digest
from helpdesk.transfer.readers import markup
from helpdesk.transfer.readers.records import ReadContext
from helpdesk.transfer.readers.site_markup import outside_code

ARTICLE_SUFFIXES = (".md", ".mdx", ".markdown", ".txt", ".html", ".htm")
# A link to an article that has no case yet. `transfer/linking.py` puts the case's address in its place.
TO_AN_ARTICLE = re.compile(r"\]\(article:([0-9a-f]{12})")

_TARGET = r"""\( *(?:<([^<>\n]+)>|((?:[^()\n"']|\([^()\n]*\))+?))(?: +["'][^\n]{0,300}?["'])? *\)"""
_IMAGE, _LINK = (
    re.compile(rf"!\[([^\[\]\n]*)\]{_TARGET}"),
    re.compile(rf"(?<!!)\[((?:[^\[\]\n]|!\[[^\[\]\n]*\])*)\]{_TARGET}"),
)
_ELSEWHERE = re.compile(r"[a-z][\w+.-]*:|//", re.I)
_OWN_ADDRESS = re.compile(r"""^(?:permalink|slug|url) *[:=] *["']?([^\s"':]+)["']? *$""", re.M)
_FRONT_MATTER = 2_000  # characters, in which that is looked for
_NOT_FETCHED = "The picture is on another host, and nothing is fetched."
_MOST_PICTURES = 100  # in one article


class Neighbours:
    """The files that were imported together, by their paths within the folder. Nothing else is ever read."""

    def __init__(self, files: Mapping[str, Path]) -> None:
        self._files = files
        self._by_last_part: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
        for name, path in files.items():
            for parts in map(_parts, [name, *_own_addresses(path)]):
                self._by_last_part[parts[-1] if parts else ""].append((parts, name))

    @classmethod
    def of_one(cls, path: Path) -> "Neighbours":
        """A lone article has the pictures beside it, and those in the folders beside it."""
        near = (file for pattern in ("*.*", "*/*.*") for file in path.parent.glob(pattern))
        own = (
            file
            for file in near
            if file.suffix.lower() in pictures.SUFFIXES
            and not (file.is_symlink() or file.parent.is_symlink())
        )
        return cls({file.relative_to(path.parent).as_posix(): file for file in own})

    def find(self, target: str, article: str) -> str | None:
        """By its path from the article. Sites move folders, so else the one file whose path ends most like it."""
        path = unquote(re.split(r"[#?]", target)[0]).replace("\\", "/")
        joined = posixpath.normpath(posixpath.join(posixpath.dirname(article), path)).lstrip("/")
        if joined in self._files:
            return joined
        wanted = _parts(joined)
        shared = defaultdict(set)
        for parts, name in self._by_last_part.get(wanted[-1] if wanted else "", ()):
            length = len(posixpath.commonprefix([parts[::-1], wanted[::-1]]))
            shared[parts == wanted, length].add(name)
        best = shared[max(shared)] if shared else set()
        return best.pop() if len(best) == 1 else None

    def read(self, name: str) -> bytes:
        with self._files[name].open("rb") as file:
            return file.read(pictures.MAX_BYTES + 1)


def without_order(name: str) -> str:
    """The name of a folder or an article without the "01-" or the date that sorts it."""
    return re.sub(r"^(?:\d+[-_])+(?=[^\W\d])", "", name)


def _own_addresses(path: Path) -> list[str]:
    """Those that an article's front matter gives it."""
    if path.suffix.lower() not in ARTICLE_SUFFIXES:
        return []
    with path.open(encoding="utf-8", errors="replace") as file:
        return _OWN_ADDRESS.findall(file.read(_FRONT_MATTER))


def _parts(name: str) -> list[str]:
    """Without what a site's addresses leave out: an article's ending, the numbers that order it, and "index"."""
    stem, suffix = posixpath.splitext(name.lower())
    parts = [
        part for part in (stem if suffix in ARTICLE_SUFFIXES else name.lower()).split("/") if part.strip(".")
    ]
    if suffix not in pictures.SUFFIXES:
        parts = list(map(without_order, parts))
    return parts[:-1] if parts and parts[-1] in ("index", "_index", "readme") else parts


def resolved(
    text: str, article: str, neighbours: Neighbours, reading: ReadContext
) -> tuple[str, dict[str, bytes]]:
    """The text, and its pictures by their keys. What cannot be brought along is noted in `reading`."""
    found: dict[str, bytes] = {}

    def picture(image: re.Match[str]) -> str:
        target = (image[2] or image[3]).strip()
        try:
            if len(found) >= _MOST_PICTURES:
                raise InvalidInput(f"An article takes {_MOST_PICTURES} pictures at most.")
            data = pictures.reencoded(_bytes_of(target, article, neighbours))
        except InvalidInput as error:
            reading.leave_out("Pictures", f"{target[:80]} in {article}", str(error))
            return ""
        found[key := pictures.key_of(data)] = data
        return pictures.as_markdown(key, image[1])

    def link(match: re.Match[str]) -> str:
        target = (match[2] or match[3]).strip()
        if _ELSEWHERE.match(target) or target.startswith("#"):
            return match[0]
        name, (_, mark, heading) = neighbours.find(target, article), target.partition("#")
        if name and name.lower().endswith(ARTICLE_SUFFIXES):
            return f"[{match[1]}](article:{digest(name)}{mark}{heading.lower().replace(' ', '-')})"
        if not pictures.IN_TEXT.fullmatch(match[1]):  # a picture often links to its own file
            reading.leave_out(
                "Links",
                f"{target[:80]} in {article}",
                "They lead to no article of this import, so only their words are kept.",
            )
        return match[1]

    return outside_code(text, lambda prose: _LINK.sub(link, _IMAGE.sub(picture, prose))).strip(), found


def note_remote_pictures(html: str, article: str, reading: ReadContext) -> None:
    for _ in range(markup.count_images(html)):
        reading.leave_out("Pictures", f"in article {article}", _NOT_FETCHED)


def _bytes_of(target: str, article: str, neighbours: Neighbours) -> bytes:
    if target.startswith("data:"):
        try:
            return base64.b64decode(unquote(target.partition(",")[2]))
        except ValueError:
            raise InvalidInput("The picture is damaged.") from None
    if _ELSEWHERE.match(target):
        raise InvalidInput(_NOT_FETCHED)
    if (name := neighbours.find(target, article)) is None:
        raise InvalidInput("The picture's file is not among those imported.")
    return neighbours.read(name)
