"""Takes the headers, the quoted history, the greeting and the signature off a message."""

import re
from collections.abc import Sequence
from itertools import pairwise

from helpdesk.imported import Message
from helpdesk.text.english import messages as english
from helpdesk.text.signatures import without_name_block, without_signature
from helpdesk.text.words import plain_words, terms

_QUOTED_WITHIN = 10  # earlier messages that one may quote; looking through all is quadratic
# With this many terms of its own, a question does without what it quotes, or what it forwards. Fewer loses the
# problem below a covering note; more lets an old thread drown a new problem.
_ENOUGH_OVER_A_QUOTE, _ENOUGH_OVER_A_FORWARD = 8, 30
# The share of a quoted line's word pairs that an earlier message must have; lower drops a writer's own quotes.
_REPEATED = 0.7
_QUOTE_FOLLOWS = re.compile(r"\s*>")
_QUOTE_MARKS = re.compile(r"^(?:> ?)+", re.M)


def problem_text(message: str) -> str:
    """What a question is about: its own words and, where those say little, the mail that it quotes or forwards."""
    text = _without_headers(message)
    own, history = split_history(text)
    if attribution := english.ATTRIBUTION.search(own):
        own, history = text[: attribution.start()], text[attribution.start() :]
    own = _without_courtesies(own)
    forwards = english.PASSES_ON.search(own) or english.PASSES_ON.search(history.partition("\n")[0])
    enough = _ENOUGH_OVER_A_FORWARD if forwards else _ENOUGH_OVER_A_QUOTE
    if history and len(terms(own)) < enough:
        earlier = english.HISTORY_RULE.split(
            _without_headers(english.ATTRIBUTION.sub("", _QUOTE_MARKS.sub("", history)))
        )
        own = "\n".join([own, *map(_without_courtesies, earlier)])
    return "\n".join(filter(None, map(str.strip, own.split("\n")))) or message


def message_text(thread: Sequence[Message], at: int) -> str:
    """A quoted private note is no history to the customer, who never saw it. It may be the fix."""
    earlier = thread[max(0, at - _QUOTED_WITHIN) : at]
    own = own_words(thread[at].text, [message.text for message in earlier if not message.private])
    return (own.rpartition(f"\n{thread[at].signature}")[0].strip() if thread[at].signature else "") or own


def own_words(text: str, earlier: Sequence[str] = ()) -> str:
    """What the writer wrote. `earlier` are the messages that it may quote."""
    body = "\n".join(_unquoted(split_history(text)[0], " ".join(earlier))).strip()
    body = without_name_block(_without_greeting(body, english.THREAD_GREETING) or body)
    body = without_signature(body, english.THREAD_SIGN_OFF)
    return re.sub(r"\n{3,}", "\n\n", body).strip()


def split_history(text: str) -> tuple[str, str]:
    """The message, and any history below it that is not marked line by line."""
    starts = [
        match.start()
        for cue in (english.HISTORY_RULE, english.HISTORY_HEADERS, english.LIST_FOOTER)
        if (match := cue.search(text))
    ]
    starts += [
        m.start() for m in english.ATTRIBUTION.finditer(text) if not _QUOTE_FOLLOWS.match(text, m.end())
    ]
    at = min(starts, default=len(text))
    return text[:at], text[at:]


def quoted(text: str) -> str:
    """The message that this one replies to, as far as it is quoted."""
    own, history = split_history(text)
    marked = "\n".join(line[1:].strip() for line in own.splitlines() if line.startswith(">"))
    return english.HEADER_BLOCK.sub(
        "", marked or english.ATTRIBUTION.sub("", english.HISTORY_RULE.sub("", history))
    )


def _without_headers(text: str) -> str:
    """The subject stays, since it often states the problem."""
    bare = english.HEADER_BLOCK.sub(lambda block: "".join(english.SUBJECT.findall(block[0])), text)
    return english.SUBJECT_PREFIX.sub("", bare)


def _without_courtesies(text: str) -> str:
    """A question often starts with its title, so a greeting may open any line."""
    lines = without_signature(text.strip(), english.SIGN_OFF).split("\n")
    return english.PLEASANTRY.sub("", "\n".join(_without_greeting(line, english.GREETING) for line in lines))


def _without_greeting(text: str, greeting: re.Pattern[str]) -> str:
    found = greeting.match(text)
    return text[found.end() :] if found else text


def _unquoted(text: str, earlier: str) -> list[str]:
    """A quoted line goes if an attribution or an earlier message shows that it is history. A quoted warning stays."""
    attribution = english.ATTRIBUTION.search(text)
    attributed_from = text.count("\n", 0, attribution.start()) if attribution else len(text)
    said = set(pairwise(plain_words(earlier))) if ">" in text else set()
    known = {word for pair in said for word in pair}

    def is_repeated(line: str) -> bool:
        words = plain_words(line)
        pairs = list(pairwise(words))
        return (
            sum(pair in said for pair in pairs) >= _REPEATED * len(pairs)
            if pairs
            else known.issuperset(words)
        )

    kept, in_code = [], False
    for at, line in enumerate(english.ATTRIBUTION.sub("", text).split("\n")):
        in_code ^= line.lstrip().startswith("```")
        if in_code or not line.lstrip().startswith(">") or not (at >= attributed_from or is_repeated(line)):
            kept.append(line.rstrip())
        elif kept and kept[-1].startswith(">") and not plain_words(line):
            kept.append(">")  # between two paragraphs of a quote that stays
    return kept
