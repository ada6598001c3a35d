"""Drafts that are made from other cases."""

from collections.abc import Sequence

from helpdesk.answers import Group
from helpdesk.cases import Content
from helpdesk.store.database import now
from helpdesk.text.messages import problem_text
from helpdesk.text.sentences import sentences
from helpdesk.visibility import is_public

_LONGEST_TITLE = 150  # characters


def draft_from_group(group: Group, links: Sequence[str]) -> tuple[Content, str]:
    """The content and notes of a draft that sums up a group. `links` are its cases' addresses."""
    first = group.speaker
    answer = "\n\n".join(passage.text for passage in group.summary) or first.answer
    sources = "\n".join(f"- {case.headline}: {link}" for case, link in zip(group.cases, links, strict=True))
    content = Content(
        title=first.title,
        question=first.question,
        answer=answer,
        category=first.category if is_public(first) else "",
        created=now().date(),
        audience=first.audience,
    )
    return content, f"Sources:\n{sources}"


def draft_from_question(text: str) -> Content:
    """Titled with the problem's first line or sentence, and not with the greeting of a pasted mail."""
    first, _, rest = problem_text(text).partition("\n")
    title = first if len(first) <= _LONGEST_TITLE else next(iter(sentences(first)), "")
    if len(title) > _LONGEST_TITLE:
        title = ""
    return Content(title=title, question=f"{first}\n{rest}".strip() if rest or title != first else "")
