"""Masks a case with the help of its thread, which shows the requester's name and the team's private notes."""

from collections.abc import Collection, Sequence

from helpdesk.cases import Content
from helpdesk.imported import Message
from helpdesk.privacy import masking, names
from helpdesk.text.english.people import is_ordinary
from helpdesk.text.messages import message_text, split_history
from helpdesk.text.words import plain_words

# Reasons to hold a case back.
RELAYS_A_NOTE = "a reply repeats a private note"
LOOKS_PERSONAL = "some of their words may be personal"
_QUOTED_WORDS = 5  # in a row; fewer would also hold back everyday phrases that a note happens to share


def mask_ticket(
    content: Content, thread: Sequence[Message], requester: Sequence[str], team: Collection[str]
) -> masking.Masked:
    """`requester` holds the names that the export gives. `team` is as for `mask_case`."""
    known = [*requester, *_requester_names(content.title, thread)]
    return masking.mask_case(content, known, team)


def relays_a_note(answer: str, thread: Sequence[Message]) -> bool:
    """Whether it repeats five words in a row of a private note, or a whole shorter one, that the question lacks."""
    notes = _notes_before_the_answer(thread)
    if not notes:
        return False
    question = next((message.text for message in thread if message.from_customer and not message.private), "")
    own, asked = plain_words(answer), plain_words(question)
    for note in map(plain_words, notes):
        size = min(_QUOTED_WORDS, len(note))
        if size < _QUOTED_WORDS and all(map(is_ordinary, note)):
            continue
        if (_runs(note, size) & _runs(own, size)) - _runs(asked, size):
            return True
    return False


def _runs(words: list[str], size: int) -> set[tuple[str, ...]]:
    return {tuple(words[at : at + size]) for at in range(len(words) - size + 1)}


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
