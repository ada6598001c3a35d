"""Drafts that are made from other cases."""

from collections.abc import Sequence

from helpdesk.answers import Group
from helpdesk.cases import Content
from helpdesk.store.database import now


def draft_from_group(group: Group, links: Sequence[str]) -> tuple[Content, str]:
    """The content and notes of a draft that sums up a group. `links` are its cases' addresses."""
    first = group.speaker
    answer = "\n\n".join(passage.text for passage in group.summary) or first.answer
    sources = "\n".join(f"- {case.headline}: {link}" for case, link in zip(group.cases, links, strict=True))
    content = Content(
        title=first.title,
        question=first.question,
        answer=answer,
        category=first.category,
        created=now().date(),
    )
    return content, f"Sources:\n{sources}"
