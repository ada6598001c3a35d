"""Chooses the posts that make the answer, by a softmax over their signs. `benchmarks.replies` fits the weights."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from helpdesk.text.english import threads as cues
from helpdesk.text.replies.posts import EXPLAINS, FEW_WORDS, Post
from helpdesk.text.replies.reactions import signs
from helpdesk.text.signs import Signs, log_odds, weights

_SURE = 0.4  # the chance that the chosen messages hold the fix; below it, an agent has to look
# A further message joins the likeliest if it has this chance, and more for each word that it adds.
_RUNNER_UP, _PER_WORD = 0.02, 0.0017
_MOST_JOINED = 3  # apart from the steps of one fix
# Of an answer without an instruction; with fewer it is a status, such as "Should be back now".
_LEAST_TERMS = 5
_DEAD_ENDS = (
    "turned down",
    "superseded in few words",
    "superseded at a desk",
    "then their own fix",
    "answers an aside",
    "on another matter",
    "bystander",
)


class Choice(NamedTuple):
    positions: list[int]
    is_sure: bool


def choose(posts: Sequence[Post], staff: Collection[str] = (), weighed_by: Signs | None = None) -> Choice:
    """`staff` are the authors who are known to be of the team."""
    rows = signs(posts, staff)
    scores = [log_odds(row, weighed_by or weights("replies")) for row in rows]
    highest = max(scores, default=0)
    odds = {
        at: math.exp(score - highest)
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


def _may_be_the_fix(post: Post, row: Mapping[str, float]) -> bool:
    if post.from_customer:
        if row["customer found it"] or row["customer's own work"]:
            return post.has_substance
        # Thanks alone are no fix, though a forum lets people mark them as one.
        tells_more = row["customer did something"] or (
            post.words > FEW_WORDS and (post.worked or row["customer's last"])
        )
        had_advice_from_staff = row["customer at a desk"] and not row["customer had no advice"]
        return post.has_substance and bool(tells_more) and not post.failed and not had_advice_from_staff
    return post.has_substance and not row["taken back"]


def _is_an_afterword(post: Post) -> bool:
    """A few words that give no instruction add nothing to a likelier fix."""
    return (
        not post.from_customer
        and not post.instructs
        and len(post.terms) < EXPLAINS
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
