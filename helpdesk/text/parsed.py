"""What the parser keeps of a text."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from helpdesk.text.english import grammar

Frame = dict[str, list[str]]  # role -> its distinct lemmas, without stop words


class ParsedText(NamedTuple):
    frames: list[Frame]
    claims: list[str]
    phrases: list[str]  # noun phrases as written, from which labels are made

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(
            [frame for part in parts for frame in part.frames],
            sorted({claim for part in parts for claim in part.claims}),
            list(dict.fromkeys(phrase for part in parts for phrase in part.phrases)),
        )

    @property
    def is_negated(self) -> bool:
        return any(
            "AM-NEG" in frame or any(grammar.NO in words for words in frame.values()) for frame in self.frames
        )

    def lemmas(self) -> list[str]:
        return list(dict.fromkeys(w for frame in self.frames for words in frame.values() for w in words))


UNPARSED = ParsedText([], [], [])


class ParsedQuestion(NamedTuple):
    parsed: ParsedText
    labelled: list[list[tuple[str, str]]]  # each frame as (role, phrase) in reading order, for people
