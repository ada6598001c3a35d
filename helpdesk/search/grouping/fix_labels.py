"""Names each card by its fix or its cause, in the words of its quote."""

import re
from collections.abc import Iterator

import numpy as np

from helpdesk.answers import Passage
from helpdesk.pictures import IN_TEXT
from helpdesk.search.grouping import same_fix
from helpdesk.search.grouping.groups import MatchGroup
from helpdesk.search.grouping.labels import tidy
from helpdesk.search.query import Query
from helpdesk.search.ranking.replies import reply_to
from helpdesk.text.english import actions as english
from helpdesk.text.english.cues import FIRST_PERSON
from helpdesk.text.english.vocabulary import VAGUE_WORDS
from helpdesk.text.instructions import instructions
from helpdesk.text.opposition import are_opposed
from helpdesk.text.sentences import Shape, looks_like_a_heading, sentence_spans
from helpdesk.text.words import stems, terms

_MOST_WORDS, _MOST_STATEMENT_WORDS = 10, 14  # more names the fix more fully, and reads less like a heading
# What each kind of phrase counts. A change names a fix best, and a title only names the problem.
_CHANGE, _ROUTINE, _NAVIGATION, _STATEMENT, _HEADING = 1.0, 0.55, 0.4, 0.45, 1.2
_CAUSE, _OPENING = 0.5, 0.2  # a statement counts more if its passage explains, and if it opens the passage
_FIRST_SENTENCES = 2  # of a passage; later statements lean on these
_ON_TOPIC = 0.15  # for a phrase with a term of the problem
_FULL_INFORMATION = 7  # summed IDF from which a phrase is specific enough; more prefers longer phrases
_AGREEMENT = 0.6  # for a phrase whose terms all the group's other replies have too
_SHARED = 0.5  # of its terms; from this, a phrase is to the point without a term of the problem
_LATE = 0.25  # what the last phrase of a quote loses against the first
_LEAST_SCORE = 0.15  # below this, the case's title says more
_SAME_LABEL = 0.7  # of the shorter label's terms; higher lets two cards say nearly the same
_ROUTINE_STEMS = frozenset(stems(english.ROUTINE.split()))
_VAGUE_TERMS = frozenset(terms(VAGUE_WORDS))
_LINK = re.compile(r"\[([^\]]+)\]\([^)]*\)")
_NAMED_PAGE = re.compile(r"https?://\S+[/:]([a-z]+(?:[-_][a-z]+){2,8})(?=[\s#?).,]|$)", re.I)
_MARKS = re.compile(r"\*\*|`|^#+ ", re.M)
_UNFIT = re.compile(r"https?:|\[\w+\]|\?|\S{30}")  # a link, a mask, a question, a long path


def from_quotes(query: Query, groups: list[MatchGroup], summaries: list[list[Passage]]) -> list[str]:
    labels: list[str] = []
    for group in groups:
        options = [*_best_first(query, group), tidy(group.matches[0].case.headline)]
        fresh = (option for option in options if not any(_say_the_same(option, label) for label in labels))
        labels.append(
            next(fresh, None)
            or next((one for one in options if one not in labels), f"{options[-1]} ({len(labels) + 1})")
        )
    return labels


def _best_first(query: Query, group: MatchGroup) -> list[str]:
    reply, case = reply_to(query, group.matches[0]), group.matches[0].case
    if case.approved and not reply.is_article:  # the team has named it
        return [case.headline]
    phrases = [
        phrase
        for text, passage in reply.passages
        for phrase in _phrases(_LINK.sub(r"\1", IN_TEXT.sub("", text)), passage.cause)
    ]
    if reply.is_article:  # its writer has named its parts
        opening = reply.passages[0][0]
        name = opening.partition("\n")[0] if looks_like_a_heading(opening) else tidy(case.title)
        phrases.insert(0, (_as_label(name, _MOST_STATEMENT_WORDS), _HEADING))
    bags = [sorted(set(terms(text)) - _VAGUE_TERMS) for text, _ in phrases]
    listed = [term for bag in bags for term in bag]
    idf = dict(zip(listed, same_fix.inverse_frequencies(query, listed), strict=True))
    others = [set(terms(match.case.answer)) for match in group.matches[1:]]
    topic = {*query.terms, *terms(group.matches[0].case.headline)}
    scores: dict[str, float] = {}
    for at, ((text, worth), bag) in enumerate(zip(phrases, bags, strict=True)):
        if len(bag) < 2 or _UNFIT.search(text) or FIRST_PERSON.search(text):
            continue
        information = sum(idf[term] for term in bag)
        agreed = (
            np.mean([sum(idf[term] for term in bag if term in other) for other in others or [set()]])
            / information
        )
        bonus = 1 + _AGREEMENT * agreed + _ON_TOPIC * bool(topic.intersection(bag))
        score = worth * min(information / _FULL_INFORMATION, 1) * bonus * (1 - _LATE * at / len(phrases))
        if worth < _HEADING and topic.isdisjoint(bag) and agreed < _SHARED:
            score /= np.sqrt(len(phrases))  # the more a reply says, the less a stray phrase stands for it
        scores[text] = max(score, scores.get(text, 0))
    return [text for text in sorted(scores, key=lambda text: -scores[text]) if scores[text] >= _LEAST_SCORE]


def _phrases(passage: str, cause: float) -> Iterator[tuple[str, float]]:
    """Each possible label, with what its kind counts. `cause` is the chance that the passage explains."""
    for at, sentence in enumerate(sentence_spans(passage)):
        if sentence.shape is Shape.HEADING:
            yield _as_label(sentence.text, _MOST_STATEMENT_WORDS), _HEADING
        elif (
            sentence.shape is Shape.SENTENCE
            and at < _FIRST_SENTENCES
            and (statement := _statement(sentence.text))
        ):
            yield (
                _as_label(statement, _MOST_STATEMENT_WORDS),
                _STATEMENT + _CAUSE * cause + (0 if at else _OPENING),
            )
    for step in instructions(passage):
        worth = _NAVIGATION if step.navigates else _ROUTINE if step.verb in _ROUTINE_STEMS else _CHANGE
        if not english.VAGUE_OBJECT.match(step.text) and len(step.text.split()) > 1 + step.navigates:
            yield _as_label(step.text, _MOST_WORDS), worth
    for page in _NAMED_PAGE.findall(passage):
        name = _as_label(re.sub("[-_]", " ", page), _MOST_WORDS)
        yield english.READ_THE_PAGE.format(name), _NAVIGATION


def _statement(sentence: str) -> str:
    """Its first clause, if that stands alone: "The battery is worn out"."""
    lead = english.STATEMENT_LEAD.match(sentence)
    text = sentence[lead.end() if lead else 0 :]
    if (
        english.DEPENDENT_START.match(text)
        or sentence.endswith((":", "?"))
        or any(text.startswith(step.text) for step in instructions(text))
    ):
        return ""
    end = english.INSTRUCTION_END.search(text)
    clause = text[: end.start()] if end else text
    return clause if english.HAS_A_VERB.search(clause) and not english.POINTS_ELSEWHERE.search(clause) else ""


def _as_label(phrase: str, most_words: int) -> str:
    """Cut before a preposition if it is too long. Where that fails it is empty, since half a phrase misleads."""
    text = " ".join(_MARKS.sub("", phrase).split()).rstrip(".,;:!")
    # A second action goes first, so that no cut leaves its verb without an object.
    cuts = sorted(
        english.PHRASE_START.finditer(text), key=lambda cut: (cut[0].lower() != " and ", -cut.start())
    )
    ends = [len(text), *(cut.start() for cut in cuts)]
    fitting = (
        english.DANGLING_END.sub("", text[:end]) for end in ends if len(text[:end].split()) <= most_words
    )
    label = next((one for one in fitting if not _has_open_quote(one)), "")
    return label[:1].upper() + label[1:] if label.split(" ")[0].islower() else label


def _has_open_quote(text: str) -> bool:
    marks = re.findall(r"[\"“”()]|(?<!\w)['‘]|['’](?!\w)", text)
    return len(marks) % 2 == 1


def _say_the_same(one: str, other: str) -> bool:
    a, b = set(terms(one)), set(terms(other))
    return one.casefold() == other.casefold() or (
        len(a & b) >= _SAME_LABEL * min(len(a), len(b)) > 0 and not are_opposed(one, other)
    )
