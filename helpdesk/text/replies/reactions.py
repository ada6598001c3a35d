"""The signs of each post in its thread: who wrote it, what it says, and what followed it."""

import math
import re
from collections.abc import Collection, Sequence

from helpdesk.text.english import threads as cues
from helpdesk.text.replies.posts import EXPLAINS, FEW_WORDS, Post, share

_MOST_COMPARED = 20  # replies with each message of the customer; all would take quadratic time
_REMARK_THEN_QUESTION = re.compile(r"[.!] [^.!?]{15,200}\?\s*$")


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
                    (share(post.terms, posts[r].terms) for r in replies[:_MOST_COMPARED] if r < at),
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
            is_brief = len(said.split()) <= FEW_WORDS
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
                "echoed in the success": share(post.terms, posts[success].terms)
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
                later_substance |= at <= aside and (post.instructs or len(post.terms) >= EXPLAINS)
        rows.append(row)
    return rows[::-1]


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
