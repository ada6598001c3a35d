"""Which messages of a solved thread hold its fix.

No export marks them. Each message gets a chance from plain signs (who wrote it, what it says, and what the customer
said next) by a softmax over the thread. `benchmarks.replies` fits the weights.
"""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from helpdesk.imported import Message
from helpdesk.text.english import threads as cues
from helpdesk.text.passages import passage_spans
from helpdesk.text.signs import Signs, log_odds, weights
from helpdesk.text.words import terms

_SURE = 0.4  # the chance that the chosen messages hold the fix; below it, an agent has to look
# A further message joins the likeliest if it has this chance, and more for each word that it adds.
_RUNNER_UP, _PER_WORD = 0.02, 0.0017
_MOST_JOINED = 3  # apart from the steps of one fix
_JUDGED_CHARACTERS, _NOTICE_WITHIN = 5_000, 200  # of a message, and of one of its passages
_MOST_COMPARED = 20  # replies with each message of the customer; all would take quadratic time
_FEW_WORDS = 20  # a longer reaction mostly adds details or asks how, and does not turn the advice down
_EXPLAINS = 8  # terms of a reply that offers something new without an instruction
# Of an answer without an instruction; with fewer it is a status, such as "Should be back now".
_LEAST_TERMS = 5
_OWN_FIX_TERMS = 4  # a customer's "figured it out" needs this many more to say how
_REMARK_THEN_QUESTION = re.compile(r"[.!] [^.!?]{15,200}\?\s*$")
_DEAD_ENDS = (
    "turned down",
    "superseded in few words",
    "superseded at a desk",
    "then their own fix",
    "answers an aside",
    "on another matter",
    "bystander",
)
_SAYS_SOMETHING = re.compile(
    r"\S+\s+\S+\s+\S|\d|[^\x00-\u024f]{6}"
)  # three words, a number, or an unspaced script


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


class Choice(NamedTuple):
    positions: list[int]
    is_sure: bool


def posts_of(thread: Sequence[Message], problem: str, texts: Mapping[int, str]) -> list[Post]:
    """`texts` has each candidate's own words, by its position."""
    topic = frozenset(terms(problem[:_JUDGED_CHARACTERS]))
    return [_post(at, thread[at], text, topic) for at, text in texts.items() if text]


def choose(posts: Sequence[Post], staff: Collection[str] = (), weighed_by: Signs | None = None) -> Choice:
    """`staff` are the authors who are known to be of the team."""
    rows = signs(posts, staff)
    scores = [log_odds(row, weighed_by or weights("replies")) for row in rows]
    odds = {
        at: math.exp(score - max(scores))
        for at, score in enumerate(scores)
        if _may_be_the_fix(posts[at], rows[at])
    }
    odds = {at: one for at, one in odds.items() if not _is_ruled_out(rows[at])} or odds
    if not odds:  # the fullest reply then gives an agent something to start from
        return Choice(
            [post.at for post in sorted(posts, key=lambda p: (not p.from_customer, p.words))[-1:]], False
        )
    total = sum(odds.values())
    worth = {at: odds[at] / total - _PER_WORD * posts[at].words for at in odds}
    best, *others = sorted(odds, key=lambda at: -worth[at])
    chosen = {best}
    for at in others[: _MOST_JOINED - 1]:
        if worth[at] >= _RUNNER_UP and not _is_an_afterword(posts[at]) and not _is_dead_end(rows[at]):
            chosen.add(at)
    chosen |= _steps_around(posts, rows, best)
    is_sure = sum(odds.get(at, 0) for at in chosen) / total >= _SURE and not (
        _is_ruled_out(rows[best]) or rows[best].get("then it fails") or _is_chatter(posts[best])
    )
    return Choice([posts[at].at for at in sorted(chosen)], is_sure)


def signs(posts: Sequence[Post], staff: Collection[str] = ()) -> list[dict[str, float]]:
    replies = [at for at, post in enumerate(posts) if not post.from_customer and post.has_substance]
    asked = [at for at, post in enumerate(posts) if post.from_customer]
    advice = next((at for at in replies if posts[at].instructs), len(posts))
    success = next((at for at in asked if posts[at].worked), len(posts))
    aside = next((at for at in asked if at > min(replies, default=at) and _moves_on(posts[at])), len(posts))
    has_staff = any(posts[at].author in staff for at in replies)
    # Going backwards, each post learns what followed it.
    rows: list[dict[str, float]] = []
    reaction: Post | None = None
    following: Post | None = None  # the next reply of substance
    failures = later_advice = 0
    advised_after_reaction = later_substance = False
    words = sum(post.words for post in posts) + 1
    for at in reversed(range(len(posts))):
        post = posts[at]
        row: dict[str, float]
        if post.from_customer:
            row = {
                "customer": 1,
                "customer's length": math.log1p(len(post.terms)),
                "customer says it works": post.worked,
                "customer says it fails": post.failed,
                "customer found it": bool(cues.FOUND_IT.search(post.text)),
                "customer's own work": bool(cues.OWN_WORK.search(post.text)),
                "customer did something": bool(cues.DID_SOMETHING.search(post.text)),
                "customer at a desk": has_staff,
                "customer thanks": bool(cues.THANKS.search(post.text)),
                "customer asks": "?" in post.text,
                "customer's last": reaction is None,
                "customer had no advice": at < advice,
                "customer is advised after": later_advice > 0,
                "customer's first success": at == success,
                "customer has the last word": at == len(posts) - 1,
                "customer is congratulated": at + 1 < len(posts)
                and not posts[at + 1].from_customer
                and not posts[at + 1].has_substance,
                "customer writes again": at > 0 and posts[at - 1].from_customer,
                "customer echoes the advice": max(
                    (_share(post.terms, posts[r].terms) for r in replies[:_MOST_COMPARED] if r < at),
                    default=0,
                ),
            }
            # "That worked", and then "Spoke too soon": of two messages in a row, the later verdict counts.
            is_overruled = reaction and posts[at + 1].from_customer and post.worked and reaction.failed
            reaction, failures = reaction if is_overruled else post, failures + post.failed
            advised_after_reaction = later_substance
        else:
            is_answered = reaction is not None and (following is None or following.at > reaction.at)
            said = reaction.text if reaction else ""
            is_brief = len(said.split()) <= _FEW_WORDS
            # People say in a thousand ways that advice failed. That new advice followed is the surer sign.
            is_superseded = advised_after_reaction and not (
                reaction and (reaction.worked or _moves_on(reaction))
            )
            row = {
                "length": math.log1p(len(post.terms)),
                "instructs": post.instructs,
                "has a link": "http" in post.text,
                "on topic": post.on_topic,
                "answers an aside": at > replies[0] and _is_an_aside(posts[at - 1]) if replies else False,
                "asks": "?" in post.text,
                "first reply": replies[:1] == [at],
                "last reply": following is None,
                "advice follows": math.log1p(later_advice),
                "then it works": bool(reaction and reaction.worked),
                "then it fails": bool(reaction and reaction.failed),
                "then thanks": bool(reaction and not reaction.failed and cues.THANKS.search(said)),
                "then a question": "?" in said,
                "then a long message": math.log1p(len(reaction.terms)) if reaction else 0,
                "then their own fix": bool(cues.FOUND_IT.search(said) and cues.OWN_WORK.search(said))
                and (is_brief or has_staff),
                "then the last word": bool(reaction and reaction.at == posts[asked[-1]].at),
                "answered at once": is_answered,
                "never answered": reaction is None,
                "fails later": failures > 0,
                "superseded": is_superseded,
                "superseded in few words": is_superseded and is_brief,
                "turned down": is_brief
                and bool(reaction and reaction.failed and is_answered and reaction is not posts[-1]),
                "superseded at a desk": is_superseded and has_staff,
                "share of the words": post.words / words,
                "echoed in the success": _share(post.terms, posts[success].terms)
                if at < success < len(posts)
                else 0,
                "after the success": at > success,
                "on another matter": at > aside,
                "taken back": bool(
                    following and following.author == post.author and cues.RETRACTS.search(following.text)
                ),
                "bystander": has_staff and post.author not in staff,
            }
            if post.has_substance:
                following, later_advice = post, later_advice + post.instructs
                later_substance |= at <= aside and (post.instructs or len(post.terms) >= _EXPLAINS)
        rows.append(row)
    return rows[::-1]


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
        _share(own, topic),
    )


def _moves_on(post: Post) -> bool:
    return not post.failed and bool(cues.ANOTHER_MATTER.search(post.text))


def _is_an_aside(post: Post) -> bool:
    """A remark, and then a question about something else."""
    return (
        post.from_customer
        and not post.failed
        and (post.worked or not post.on_topic)
        and bool(_REMARK_THEN_QUESTION.search(post.text))
    )


def _share(part: frozenset[str], whole: frozenset[str]) -> float:
    return len(part & whole) / math.sqrt(len(part) * len(whole) + 1)


def _may_be_the_fix(post: Post, row: Mapping[str, float]) -> bool:
    if post.from_customer:
        if row["customer found it"] or row["customer's own work"]:
            return post.has_substance
        # Thanks alone are no fix, though a forum lets people mark them as one.
        tells_more = row["customer did something"] or (
            post.words > _FEW_WORDS and (post.worked or row["customer's last"])
        )
        had_advice_from_staff = row["customer at a desk"] and not row["customer had no advice"]
        return post.has_substance and bool(tells_more) and not post.failed and not had_advice_from_staff
    return post.has_substance and not row["taken back"]


def _is_an_afterword(post: Post) -> bool:
    """A few words that give no instruction add nothing to a likelier fix."""
    return (
        not post.from_customer
        and not post.instructs
        and len(post.terms) < _EXPLAINS
        and "http" not in post.text
    )


def _is_ruled_out(row: Signs) -> bool:
    """Advice that was plainly turned down, and a bystander's "please cancel ours too", which reads as advice."""
    is_unheeded = row.get("bystander") and not (
        row["then it works"] or row["then thanks"] or row["answered at once"]
    )
    return bool(row.get("turned down") or is_unheeded)


def _is_chatter(post: Post) -> bool:
    return not post.instructs and len(post.terms) < _LEAST_TERMS and not re.search(r"\d|http|[>`]", post.text)


def _is_dead_end(row: Mapping[str, float]) -> bool:
    return any(map(row.get, _DEAD_ENDS))


def _steps_around(posts: Sequence[Post], rows: Sequence[Mapping[str, float]], best: int) -> set[int]:
    """The run of replies that give one fix step by step, of which the best is one."""
    replies = [at for at, post in enumerate(posts) if not post.from_customer and post.has_substance]
    runs: list[list[int]] = []
    for at in replies:
        if runs and _continues(posts, rows, runs[-1][-1], at):
            runs[-1].append(at)
        else:
            runs.append([at])
    return {at for run in runs if best in run for at in run}


def _continues(posts: Sequence[Post], rows: Sequence[Mapping[str, float]], earlier: int, later: int) -> bool:
    between = [post for post in posts[earlier + 1 : later] if post.from_customer]
    if (
        any(post.failed for post in between)
        or rows[earlier]["taken back"]
        or rows[later]["on another matter"]
    ):
        return False
    if cues.NEXT_STEP.match(posts[later].text) or any(cues.STEP_DONE.search(post.text) for post in between):
        return True
    same_turn = not between and posts[earlier].author == posts[later].author
    return same_turn and posts[earlier].instructs and posts[later].instructs
