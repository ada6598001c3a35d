"""Fits the weights of replies, writes them to data/weights, and cross-validates the choice of replies.

On a forum the asker marks the solution, often on their own thanks. So model-written help-desk threads are fitted too.
"""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from benchmarks.shared import arguments, print_table, write_weights
from helpdesk.algorithms.arrays import Floats
from helpdesk.imported import Message
from helpdesk.text.replies.choice import Choice, choose
from helpdesk.text.replies.posts import Post, posts_of
from helpdesk.text.replies.reactions import signs
from helpdesk.transfer.readers import threads, zendesk
from helpdesk.transfer.readers.records import ReadContext, Record

_DECAY, _FOLDS = 1.0, 5


class Example(NamedTuple):
    posts: list[Post]
    staff: Sequence[str]
    fix: set[int]
    dead: set[int]  # advice that failed


def posts(title: str, thread: Sequence[Message]) -> list[Post]:
    question, texts = threads.candidates(thread)
    return posts_of(thread, f"{title} {question}", texts)


def forum(folder: Path) -> Iterator[Example]:
    marked = dict(line.split("\t") for line in (folder / "solutions.tsv").read_text().splitlines())
    for ticket in map(json.loads, (folder / "tickets.json").read_text("utf-8").splitlines()):
        record = zendesk.ticket(0, ticket, ReadContext())
        assert isinstance(record, Record)
        fix = [str(comment["id"]) for comment in ticket["comments"]].index(marked[record.source_id])
        yield Example(posts(record.content.title, record.thread), (), {fix}, set())


def desk(path: Path) -> Iterator[Example]:
    for ticket in map(json.loads, path.read_text("utf-8").splitlines()):
        thread = [
            Message(author, text, author == "c", author == "bot") for author, text in ticket["messages"]
        ]
        yield Example(posts(ticket["subject"], thread), ("a1", "a2"), set(ticket["fix"]), set(ticket["dead"]))


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """Maximises the chance of the marked messages, with a Gaussian prior."""
    tables = [signs(one.posts, one.staff) for one in examples]
    names = list(dict.fromkeys(name for rows in tables for row in rows for name in row))
    data = []
    for one, rows in zip(examples, tables, strict=True):
        kept = [at for at, post in enumerate(one.posts) if post.has_substance]
        if any(truth := [one.posts[at].at in one.fix for at in kept]):
            signs = np.array([[rows[at].get(name, 0) for name in names] for at in kept], dtype=float)
            data.append((signs, np.array(truth) / sum(truth)))

    def loss(weights: Floats) -> tuple[float, Floats]:
        value, gradient = float(_DECAY * weights @ weights / 2), _DECAY * weights
        for signs, truth in data:
            scores = signs @ weights
            value, gradient = (
                value + logsumexp(scores) - truth @ scores,
                gradient + (softmax(scores) - truth) @ signs,
            )
        return value, gradient

    return dict(zip(names, minimize(loss, np.zeros(len(names)), jac=True).x.round(2).tolist(), strict=True))


def figures(pairs: Sequence[tuple[Example, Choice]]) -> list[float]:
    solved = [(one, choice) for one, choice in pairs if one.fix]
    return [
        mean(one.fix <= set(choice.positions) for one, choice in solved),
        mean(sum(post.words for post in one.posts if post.at in choice.positions) for one, choice in solved),
        mean(bool(one.dead & set(choice.positions)) for one, choice in solved),
        mean(bool(set(choice.positions) - one.fix - one.dead) for one, choice in solved),
        mean(not choice.is_sure for _, choice in solved),
        mean([not choice.is_sure for one, choice in pairs if not one.fix] or [float("nan")]),
    ]


def main() -> None:
    data = arguments(__doc__).parse_args().data
    sets = {
        "forum": list(forum(data / "threads")),
        "desk": list(desk(Path(__file__).with_name("desk-threads.jsonl"))),
    }
    folds = [
        fit([one for own in sets.values() for at, one in enumerate(own) if at % _FOLDS != fold])
        for fold in range(_FOLDS)
    ]
    chosen = {
        name: [(one, choose(one.posts, one.staff, folds[at % _FOLDS])) for at, one in enumerate(own)]
        for name, own in sets.items()
    }
    write_weights("replies", fit([one for own in sets.values() for one in own]))
    print_table(
        [
            "threads",
            "holds the fix",
            "words",
            "holds failed advice",
            "holds other text",
            "held back",
            "held back, of those without a fix",
        ],
        ([name, *figures(pairs)] for name, pairs in chosen.items()),
    )


if __name__ == "__main__":
    main()
