"""Decides which of the base's sources a file continues.

File names prove little: the next export has another date in its name, and two teams both call theirs "cases.csv".
So the rows whose ids a source already has vote, and the file as a whole continues that source or does not.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

from helpdesk.cases import SEARCHED_FIELDS, Case, Content
from helpdesk.imported import Origin, digest
from helpdesk.store import cases, origins
from helpdesk.store.database import Connection
from helpdesk.text.words import terms
from helpdesk.transfer.checking import key_of
from helpdesk.transfer.readers.records import Record, Source

# A row's vote. Unrelated files hardly ever have one case under one id, but they do share titles such as "Warranty".
SAME_CASE, _SAME_TEXT, _NO_TEXT, _OTHER_CASE = 5, 1, 0.1, -2.5
# A file's name only breaks a tie. A ticket system is overruled only by a few strangers, as from a second account.
_SAME_NAME, _SAME_SYSTEM = 0.5, 9
_MOST_VOTES = 200  # for one source; more change nothing, and each compares two texts
_SAME_WORDS = 0.8  # of two texts; lower takes "Cannot connect to VPN" and "... to wifi" for one case
_TELLING_WORDS = 3  # a shorter question or answer, such as "n/a", is the same in unrelated files


class Sources:
    """`weigh` sees every record first. A `named` source takes them all, with no vote."""

    def __init__(self, named: str = "") -> None:
        self._named = named
        self._votes: dict[Source, dict[str, dict[int, float]]] = {}  # by stored source, and then by origin
        self._weighed: set[tuple[Source, str]] = set()
        self._continued: dict[Source, list[str]] = {}

    def weigh(self, connection: Connection, records: Sequence[Record]) -> None:
        for record in records:
            self._votes.setdefault(record.source, defaultdict(dict))
        if self._named:
            return
        new = {(record.source, key) for record in records for key in keys(record)} - self._weighed
        self._weighed |= new
        known = origins.by_key(connection, [key for _, key in new])
        known = defaultdict(list, {key: _first_of_each_source(found) for key, found in known.items()})
        pairs = [
            (record, origin)
            for record in records
            for key in keys(record)
            for origin in known[key]
            if len(self._votes[record.source][origin.source]) < _MOST_VOTES
        ]
        stored = cases.get(connection, [origin.case_id for _, origin in pairs if origin.case_id])
        for record, origin in pairs:
            votes, vote = (
                self._votes[record.source][origin.source],
                likeness(record, origin, stored.get(origin.case_id or 0)),
            )
            if record.source.is_system and not _is_one_system(record.source.name, origin.source):
                vote = vote if vote == SAME_CASE else _OTHER_CASE  # one shared text does not outweigh that
            if vote > 0 or origin.key in keys(record):  # a mere case number proves nothing against it
                votes[origin.id] = max(vote, votes.get(origin.id, vote))

    def settle(self, connection: Connection) -> None:
        """A file that continues no source starts one, under a name that is free."""
        self._named = self._named and origins.spelling(connection, self._named)
        for source, votes in self._votes.items():
            scores = defaultdict[str, float](float, {name: sum(own.values()) for name, own in votes.items()})
            scores[source.name] += 0 if source.is_system else _SAME_NAME
            for name in scores if source.is_system else ():
                scores[name] += _SAME_SYSTEM if _is_one_system(source.name, name) else 0
            agreeing = sorted((name for name in scores if scores[name] > 0), key=lambda name: -scores[name])
            if source.name in agreeing and (source.is_system or origins.has_source(connection, source.name)):
                agreeing.insert(0, source.name)
            self._continued[source] = (
                [self._named] if self._named else agreeing or [self._free_name(connection, source)]
            )

    def continued(self, source: Source) -> list[str]:
        """The stored sources in which its ids count. New cases join the first."""
        return self._continued.get(source) or [self._named or source.name]

    def remarks(self) -> list[str]:
        """One for each file that was kept apart from a source which has its ids."""
        remarks = []
        for source, votes in self._votes.items():
            own = self._continued[source]
            rivals = [
                name
                for name in votes
                if votes[name]
                and name not in own
                and (not source.is_system or _is_one_system(source.name, name))
            ]
            if rivals and not any(votes.get(name) for name in own):
                remarks.append(
                    f"The source “{rivals[0]}” has some of these ids in use for another problem, so these cases form "
                    f"the source “{own[0]}”. Only if this file is a new version of that one, undo this import "
                    f"and name “{rivals[0]}” as its source."
                )
        return remarks

    def names(self) -> list[str]:
        return list(dict.fromkeys(own[0] for own in self._continued.values()))

    def _free_name(self, connection: Connection, source: Source) -> str:
        names = (f"{source.name} ({number})" for number in count(2))
        return next(
            name for name in names if name not in self.names() and not origins.has_source(connection, name)
        )


def keys(record: Record) -> tuple[str, ...]:
    """Its own key, and the one that it has after masking, as in an exported table."""
    return tuple(dict.fromkeys([record.key, key_of(record)]))


def given_digests(record: Record) -> dict[str, str]:
    if record.extras:
        return record.extras.origin.digests
    return {name: digest(getattr(record.content, name)) for name in SEARCHED_FIELDS}


def likeness(record: Record, origin: Origin, case: Case | None) -> float:
    """The record's vote on whether it is this case, by their texts."""
    given = given_digests(record)
    filled = [name for name in SEARCHED_FIELDS if given[name]]
    if not filled:
        return _NO_TEXT  # it can only withdraw a case, which is safe
    same = [name for name in filled if given[name] == origin.digests[name]]
    if len(same) > 1 or (case and overlap(_whole_text(record.content), _whole_text(case)) >= _SAME_WORDS):
        return SAME_CASE
    if not same:
        return _OTHER_CASE
    is_telling = same == ["title"] or len(getattr(record.content, same[0]).split()) >= _TELLING_WORDS
    return _SAME_TEXT if is_telling else 0


def _whole_text(content: Content) -> str:
    return " ".join(getattr(content, name) for name in SEARCHED_FIELDS)


def _is_one_system(one: str, other: str) -> bool:
    """Some exports name their account, as in "zendesk:acme", and others do not."""
    return one in (other, other.partition(":")[0]) or other == one.partition(":")[0]


def overlap(one: str, other: str) -> float:
    """Dice's coefficient of their terms."""
    a, b = set(terms(one)), set(terms(other))
    return 2 * len(a & b) / max(len(a) + len(b), 1)


def _first_of_each_source(found: Sequence[Origin]) -> list[Origin]:
    """Rows without ids can share a key by the thousand."""
    return list({origin.source: origin for origin in reversed(found)}.values())
