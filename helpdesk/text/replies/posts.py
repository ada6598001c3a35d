"""What the wording of one message shows."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from helpdesk.imported import Message
from helpdesk.text.english import threads as cues
from helpdesk.text.passages import passage_spans
from helpdesk.text.words import terms

FEW_WORDS = 20  # a longer reaction mostly adds details or asks how, and does not turn the advice down
EXPLAINS = 8  # terms of a reply that offers something new without an instruction
_JUDGED_CHARACTERS, _NOTICE_WITHIN = 5_000, 200  # of a message, and of one of its passages
_OWN_FIX_TERMS = 4  # a customer's "figured it out" needs this many more to say how
# Three words, a number, or an unspaced script.
_SAYS_SOMETHING = re.compile(r"\S+\s+\S+\s+\S|\d|[^\x00-\u024f]{6}")


@dataclass(frozen=True)
class Post:
    """A public message below the question, with what its wording shows."""

    at: int  # in the thread
    author: str
    from_customer: bool
    text: str
    words: int
    terms: frozenset[str]  # of the passages that are no courtesy, request, notice or chatter
    instructs: bool
    worked: bool
    failed: bool
    on_topic: float  # how much it shares with the question

    @property
    def has_substance(self) -> bool:
        if self.from_customer:
            return len(self.terms) >= _OWN_FIX_TERMS
        return bool(self.terms) or self.instructs


def posts_of(thread: Sequence[Message], problem: str, texts: Mapping[int, str]) -> list[Post]:
    """`texts` has each candidate's own words, by its position."""
    topic = frozenset(terms(problem[:_JUDGED_CHARACTERS]))
    return [_post(at, thread[at], text, topic) for at, text in texts.items() if text]


def share(part: frozenset[str], whole: frozenset[str]) -> float:
    return len(part & whole) / math.sqrt(len(part) * len(whole) + 1)


def _post(at: int, message: Message, text: str, topic: frozenset[str]) -> Post:
    judged = text[:_JUDGED_CHARACTERS].replace("’", "'")
    useful = [
        span
        for span in passage_spans(judged)
        if (not span.filler or (message.from_customer and cues.DID_SOMETHING.search(span.text)))
        and not cues.NOTICE.search(span.text[:_NOTICE_WITHIN])
        and (span.instructs or "http" in span.text or _SAYS_SOMETHING.search(span.text))
        and not all(cues.CHATTER.search(sentence) for sentence in span.sentences or ["code"])
    ]
    # What the customer says last counts, and a further question says nothing about the advice.
    *before_failures, rest = (
        cues.FAILED.split(cues.ANOTHER_MATTER.split(judged)[0]) if message.from_customer else [""]
    )
    worked = bool(cues.WORKED.search(rest) or (before_failures and cues.CREDITS.search(judged)))
    own = frozenset(term for span in useful for term in terms(span.text))
    return Post(
        at,
        message.author,
        message.from_customer,
        judged,
        len(text.split()),
        own,
        any(span.instructs for span in useful),
        worked,
        bool(before_failures) and not worked,
        share(own, topic),
    )
