"""Signatures: below a sign-off, as a name with a job title, or as an ending that one author repeats."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from helpdesk.imported import Message
from helpdesk.text.english import cues
from helpdesk.text.english import messages as english
from helpdesk.text.english.people import is_name

_SIGNATURE_LINES, _NAME_WORDS = 12, 5  # more takes longer signatures, and risks real text below a "Thanks"
_REPEATS = 3  # tickets with different replies above one ending; with two, a pasted answer could pass for it
_LONGEST_LINE = 90  # characters, in a signature
_MOST_ENDINGS = 200_000  # that are remembered, which bounds memory
_CONTENT = re.compile(rf"[-*] |\d+[.)] |\$ |`|--\w|{english.POSTSCRIPT}")
_SENTENCE = re.compile(r" \w+ .*[a-z]{3}[.:]$")
_AFTER_A_NAME, _NO_NAME = re.compile(r"[,|(<]| [-–] "), re.compile(r"\w:(?: |$)| \w*\d")


def without_signature(text: str, sign_off: re.Pattern[str]) -> str:
    """The paragraphs below a signature stay if they say something, as an afterthought or a link does."""
    lines = text.split("\n")
    filled = [at for at, line in enumerate(lines) if line]
    for at in filled[1:][-_SIGNATURE_LINES - 1 :]:
        if not sign_off.fullmatch(lines[at].strip()):
            continue
        above = "\n".join(lines[:at])
        first, *further = re.split(r"\n\s*\n", "\n".join(lines[at + 1 :]).strip())
        block = first.split("\n") if first else []
        is_signed = not block or (_is_name(block[0]) and not _is_content(block[0]))
        if is_signed and above.count("```") % 2 == 0 and not any(map(_is_a_step, block[1:])):
            return "\n\n".join([above.rstrip(), *filter(_says_something, further)])
    return text


def _says_something(paragraph: str) -> bool:
    if english.DISCLAIMER.search(paragraph):
        return False
    return paragraph.lstrip("<[").startswith("http") or any(map(_is_content, paragraph.split("\n")))


def _is_a_step(line: str) -> bool:
    return bool(
        _CONTENT.match(line)
        or cues.WARNING.match(line)
        or (cues.INSTRUCTION.match(line) and line.endswith("."))
    )


def _is_name(line: str) -> bool:
    """Whether the line starts with a name, as in "Jo Bloggs | Accounts", and not with a remark or a model number."""
    name = _AFTER_A_NAME.split(line, maxsplit=1)[0]
    words = name.split()
    small = sum(word.islower() for word in words[1:])
    reads_as_a_phrase = small >= 2 and (small == len(words) - 1 or name.endswith("."))
    return len(words) <= _NAME_WORDS and not (
        reads_as_a_phrase or _NO_NAME.search(name) or _SENTENCE.search(line)
    )


def without_name_block(text: str) -> str:
    """Without a closing disclaimer, and without a person's name that has a job title or contact details below it."""
    *body, last = re.split(r"\n\s*\n", text)
    if body and english.DISCLAIMER.search(last):
        text = text[: -len(last)].rstrip()
    lines = text.split("\n")
    for at in _last_lines(lines):
        block = list(filter(None, lines[at:]))
        name, *beside = _AFTER_A_NAME.split(block[0].strip("*_ -–—~"), maxsplit=1)
        above = "\n".join(lines[:at]).rstrip()
        if (
            is_name(name.strip("*_ "))
            and english.OF_A_SIGNATURE.search(" ".join([*beside, *block[1:]]))
            and not any(len(line) > _LONGEST_LINE or _is_content(line) for line in block)
            and not above.endswith(":")
            and not english.NAMES_A_CONTACT.search(above.rpartition("\n")[2])
            and above.count("```") % 2 == 0
        ):
            return above
    return text


class RepeatedEndings:
    """What one author puts below different replies in different tickets is no part of any fix."""

    def __init__(self) -> None:
        self._above: dict[int, set[int]] = defaultdict(set)  # by author and ending, the lines seen above it

    def learn(self, thread: Sequence[Message]) -> None:
        for key, above in {key: above for message in thread for key, above, _ in _endings(message)}.items():
            if (key in self._above or len(self._above) < _MOST_ENDINGS) and len(self._above[key]) < _REPEATS:
                self._above[key].add(hash(above))

    def marked(self, thread: Sequence[Message]) -> list[Message]:
        return [message._replace(signature=self._first_line(message)) for message in thread]

    def _first_line(self, message: Message) -> str:
        repeated = [lines for key, _, lines in _endings(message) if len(self._above.get(key, ())) >= _REPEATS]
        longest = max(repeated, key=len, default=[])
        # A step or a warning that they often add stays, so the signature starts at the first line that is no sentence.
        return next((line for line in longest if not _is_content(line) and not _is_technical(line)), "")


def _endings(message: Message) -> Iterator[tuple[int, str, list[str]]]:
    """Each run of last lines: its key, the line above it, and its lines."""
    lines = [line.strip() for line in message.text.split("\n") if line.strip()]
    for at in _last_lines(lines) if message.author and "```" not in message.text else ():
        if not lines[at - 1].endswith(":"):
            yield hash((message.author, *lines[at:])), lines[at - 1], lines[at:]


def _last_lines(lines: Sequence[str]) -> list[int]:
    """The positions at which a signature may start."""
    return [at for at, line in enumerate(lines) if line][1:][-_SIGNATURE_LINES:]


def _is_content(line: str) -> bool:
    is_instruction = (
        cues.INSTRUCTION.match(line) and " " in line and not is_name(_AFTER_A_NAME.split(line)[0])
    )
    return bool(_CONTENT.match(line) or _SENTENCE.search(line) or is_instruction or line.endswith(";"))


def _is_technical(line: str) -> bool:
    """A link, a path or a setting may be the fix, however often it is given."""
    return bool(re.search(r"[:/\\=>\d]", line))
