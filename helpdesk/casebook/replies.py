"""A reply to a ticket, made from the cases that an agent has ticked."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from helpdesk import indexing
from helpdesk.casebook.sendable import BLANK, Sendable, sendable, with_blanks
from helpdesk.cases import Case, Scope
from helpdesk.context import Context
from helpdesk.errors import InvalidInput
from helpdesk.fields import Audience
from helpdesk.privacy import names
from helpdesk.search.query import Query, checked_question, with_vector
from helpdesk.search.ranking.matches import Match
from helpdesk.search.ranking.replies import reply_to
from helpdesk.site import Site
from helpdesk.store import metadata
from helpdesk.text.cleaning import clean
from helpdesk.text.english import remarks
from helpdesk.text.english.people import is_given_name
from helpdesk.visibility import is_public

MOST_CASES = 8
_WHOLE_WORDS = 400  # of a longer case, the reply has the part that fits the ticket, and a link to the rest
_LONGEST_COURTESY = 1_000  # characters
_GREETING, _SIGN_OFF = "reply greeting", "reply sign-off"
_FIELD = re.compile(r"( ?)\{(\w*)\}")
_FIELDS = ("customer", "agent", "team")


class Courtesies(NamedTuple):
    """They may hold {customer}, {agent} and {team}."""

    greeting: str
    sign_off: str


class Part(NamedTuple):
    case: Case
    text: str  # Markdown
    left_out: Sequence[str]  # the case's sentences that were meant for somebody else


class Reply(NamedTuple):
    greeting: str
    parts: list[Part]
    sign_off: str

    @property
    def blanks(self) -> int:
        """Details that were masked, for the agent to fill in."""
        return sum(part.text.count(BLANK) for part in self.parts)

    @property
    def for_agents(self) -> list[Case]:
        return [part.case for part in self.parts if not is_public(part.case)]


class Replies:
    def __init__(self, context: Context, site: Site) -> None:
        self._context, self._database, self._site = context, context.database, site

    def write(
        self, ticket: str, case_ids: Sequence[int], link: Callable[[Case], str], agent: str = ""
    ) -> Reply:
        """`link` gives the address of a public case."""
        ids = list(dict.fromkeys(case_ids))
        if not 0 < len(ids) <= MOST_CASES:
            raise InvalidInput(f"Tick between 1 and {MOST_CASES} cases for the reply.")
        query = with_vector(checked_question(ticket), self._context, Scope(audience=Audience.AGENTS))
        loaded = indexing.shown_analyses(self._context, Audience.AGENTS, ids)
        if len(loaded) < len(ids):
            raise InvalidInput("One of those cases is no longer shown in answers. Tick others.")
        parts = []
        for at, (case, analysis) in enumerate(loaded[case_id] for case_id in ids):
            lead = [remarks.FURTHER_OPTION if at else remarks.FIRST_OPTION] * (len(ids) > 1)
            parts.append(_part(query, Match(case, analysis=analysis), lead, link))
        values = {
            "customer": _first_name(query.question),
            "agent": _as_a_name(agent),
            "team": self._site.settings().name,
        }
        greeting, sign_off = (
            _FIELD.sub(lambda field: values[field[2]] and field[1] + values[field[2]], text)
            for text in self.courtesies()
        )
        return Reply(greeting, parts, sign_off)

    def courtesies(self) -> Courtesies:
        with self._database.read() as connection:
            return Courtesies(
                metadata.get(connection, _GREETING) or remarks.GREETING,
                metadata.get(connection, _SIGN_OFF) or remarks.SIGN_OFF,
            )

    def set_courtesies(self, greeting: str, sign_off: str) -> None:
        """An empty one returns to the default."""
        texts = {_GREETING: clean(greeting), _SIGN_OFF: clean(sign_off)}
        for text in texts.values():
            if len(text) > _LONGEST_COURTESY:
                raise InvalidInput(
                    f"A greeting or a sign-off takes {_LONGEST_COURTESY:,} characters at most."
                )
            if unknown := [name for _, name in _FIELD.findall(text) if name not in _FIELDS]:
                raise InvalidInput(f"There is no {{{unknown[0]}}}. Use {{customer}}, {{agent}} or {{team}}.")
        with self._database.write() as connection:
            for name, text in texts.items():
                metadata.put(connection, name, text)


def _part(query: Query, match: Match, lead: list[str], link: Callable[[Case], str]) -> Part:
    case = match.case
    text = case.answer
    if is_long := len(text.split()) > _WHOLE_WORDS:
        text = "\n\n".join(case.answer[start:end] for start, end in reply_to(query, match).spans)
    own = Sendable(with_blanks(text), False) if case.approved else sendable(text)
    paragraphs = [own.text]
    if own.is_own_story:
        paragraphs = [remarks.ANOTHER_CUSTOMER, re.sub(r"^", "> ", paragraphs[0], flags=re.M)]
    # A ticket's page shows another customer's problem, so it is linked only for what was left out.
    if is_public(case) and (case.approved or is_long):
        title = re.sub(r"[\[\]*`]", "", with_blanks(case.headline))
        paragraphs.append(remarks.READ_MORE.format(f"[{title}]({link(case)})"))
    return Part(case, "\n\n".join(lead + paragraphs), own.left_out)


def _first_name(ticket: str) -> str:
    """Empty unless the ticket is signed with a known one, since a wrong name is worse than none."""
    firsts = (name.split()[0] for name in names.of_requester("", ticket, ""))
    return next((first.title() if first.islower() else first for first in firsts if is_given_name(first)), "")


def _as_a_name(user: str) -> str:
    """ "ada.king@example.com" signs as "Ada King"."""
    return (
        user if " " in user and not user.islower() else re.sub(r"[._]", " ", user.partition("@")[0]).title()
    )
