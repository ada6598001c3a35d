"""Masks a case with the help of its thread, which shows the requester's name and the team's private notes."""

from collections.abc import Collection, Sequence

from helpdesk.cases import Content, Mask, Message
from helpdesk.privacy import masking, names
from helpdesk.text.messages import message_text, split_history


def mask_ticket(
    content: Content, thread: Sequence[Message], requester: Sequence[str], team: Collection[str]
) -> tuple[Content, list[Mask]]:
    """`requester` holds the names that the export gives. `team` is as for `mask_case`."""
    known = [*requester, *_requester_names(content.title, thread)]
    return masking.mask_case(content, known, team, _notes_before_the_answer(thread))


def _notes_before_the_answer(thread: Sequence[Message]) -> list[str]:
    """The private notes that a chosen reply could be quoting. A later note may well quote the reply."""
    last = max((at for at, message in enumerate(thread) if message.chosen), default=0)
    return [message_text(thread, at) for at, message in enumerate(thread[:last]) if message.private]


def _requester_names(title: str, thread: Sequence[Message]) -> list[str]:
    """From the greetings and signatures that `own_words` takes off."""
    public = [(split_history(m.text)[0].strip(), m.from_customer) for m in thread if not m.private]
    found = (
        names.of_requester(title, text, "") if from_customer else names.of_requester(title, "", text)
        for text, from_customer in public
    )
    return list(dict.fromkeys(name for own in found for name in own))
