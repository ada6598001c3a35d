"""What asking returns."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from helpdesk.cases import Case

MAX_QUESTION = 50_000
FIRST_SCREEN = 3  # groups that a page shows unasked
DEFAULT_METHOD = "semantic"


@dataclass(frozen=True)
class Hit:
    case: Case
    score: float
    parts: dict[str, float] = field(default_factory=dict)  # what each signal added to the ordering
    shared_words: tuple[str, ...] = ()  # the question's words that the case has too


@dataclass(frozen=True)
class Passage:
    """A verbatim quotation: `text == source[start:end]`."""

    text: str
    start: int
    end: int
    document: int  # the source's position among the documents, or among its group's cases
    case_id: int | None = None
    field: str = "answer"  # of the case
    support: int = 1  # how many of those sources say the same, this one included


@dataclass(frozen=True)
class Group:
    label: str
    cases: list[Case]
    summary: list[Passage]
    has_fix: bool = True

    @property
    def speaker(self) -> Case:
        """The case that the summary quotes first. Links and votes go to it."""
        return self.cases[self.summary[0].document if self.summary else 0]

    @property
    def latest(self) -> date | None:
        return max((case.created for case in self.cases if case.created), default=None)


@dataclass(frozen=True)
class Choice:
    """A way to narrow an answer: ask `question` again, within `category` if there is one."""

    kind: str  # "provider", "platform", "product", "category" and the like
    label: str
    question: str
    category: str = ""


@dataclass(frozen=True)
class Answer:
    question: str
    method: str
    groups: list[Group]  # empty when nothing matches
    hits: list[Hit] = field(default_factory=list)  # the groups' cases, best first
    plain: bool = False  # the first group is the one case that plainly answers
    corrections: dict[str, str] = field(default_factory=dict)  # misspelt word -> how it was read
    doubtful: bool = False  # nothing close was found, so any groups are only related
    choices: list[Choice] = field(default_factory=list)
    language: str = ""  # the question's, such as "nl", if it is not English
    translated: bool = False  # it was searched for in English, which takes the extra `languages`

    def to_json(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "method": self.method,
            "plain": self.plain,
            "doubtful": self.doubtful,
            "language": self.language,
            "translated": self.translated,
            "choices": [vars(choice) for choice in self.choices],
            "corrections": self.corrections,
            "groups": [
                {
                    "label": group.label,
                    "has_fix": group.has_fix,
                    "summary": [vars(passage) for passage in group.summary],
                    "cases": [case_json(case) for case in group.cases],
                }
                for group in self.groups
            ],
        }


@dataclass(frozen=True)
class Explanation:
    frames: list[list[tuple[str, str]]]  # of the question: (role, phrase)
    matches: list[tuple[str, str, str]]  # question's word, case's word, their WordNet relation
    hits: list[Hit]  # in the order of the groups
    similarity: list[list[float]]  # between those hits

    @property
    def parts(self) -> list[str]:
        """The names of the signals that moved any of the scores."""
        return list(dict.fromkeys(name for hit in self.hits for name, value in hit.parts.items() if value))


def case_json(case: Case) -> dict[str, Any]:
    values = {
        name: value.isoformat() if isinstance(value, date) else value for name, value in case.values().items()
    }
    return {"id": case.id, "source_id": case.source_id, **values}
