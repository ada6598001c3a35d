"""Finds the case that each record stands for: by source and id, or by its text where it has no id."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice

from helpdesk.cases import SEARCHED_FIELDS, Case
from helpdesk.imported import Origin, digest
from helpdesk.store import cases, origins
from helpdesk.store.database import Connection
from helpdesk.transfer.readers.records import Record
from helpdesk.transfer.sources import SAME_CASE, Sources, given_digests, keys, likeness, overlap

_SAME_FIX = 0.5  # of two answers' words; higher makes a new case of a reworded answer
# Changed cases under one key; without a bound, rows that share a title take quadratic time.
_MOST_COMPARED = 20


class Matcher:
    """`expect` sees every record first. Each case is then matched once, and never one that this import added."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._expected: set[int] = set()
        self._loaded: set[str] = set()
        self._matched: set[int] = set()
        # The origins whose text is in the file as it was, by that text; and the others, by key.
        self._unchanged: dict[int, list[Origin]] = defaultdict(list)
        self._changed: dict[str, dict[int, Origin]] = defaultdict(dict)

    def expect(self, records: Sequence[Record]) -> None:
        self._expected.update(
            _fingerprint(key, given_digests(record)) for record in records for key in keys(record)
        )

    def match(self, connection: Connection, records: Sequence[Record]) -> list[Origin | None]:
        self._load(connection, records)
        return [self._identical(record) or self._closest(connection, record) for record in records]

    def _load(self, connection: Connection, records: Sequence[Record]) -> None:
        new = {key for record in records for key in keys(record)} - self._loaded
        self._loaded |= new
        for key, found in origins.by_key(connection, list(new)).items():
            for origin in found:
                if (fingerprint := _fingerprint(key, origin.digests)) in self._expected:
                    self._unchanged[fingerprint].append(origin)
                else:
                    self._changed[key][origin.id] = origin

    def _identical(self, record: Record) -> Origin | None:
        for key in keys(record):
            for origin in self._unchanged.get(_fingerprint(key, given_digests(record)), ()):
                if self._is_free(record, origin):
                    return self._take(origin)
        return None

    def _closest(self, connection: Connection, record: Record) -> Origin | None:
        free = [
            origin
            for key in keys(record)
            for origin in islice(self._changed.get(key, {}).values(), _MOST_COMPARED)
            if self._is_free(record, origin)
        ]
        if len(free) <= 1 and all(_has_its_id(record, origin) for origin in free):
            return self._take(free[0]) if free else None
        stored = cases.get(connection, [origin.case_id or 0 for origin in free])
        fits = [(_fit(record, origin, stored.get(origin.case_id or 0)), origin) for origin in free]
        fit, origin = max(fits, key=lambda pair: pair[0])
        return self._take(origin) if fit > 0 else None

    def _is_free(self, record: Record, origin: Origin) -> bool:
        return origin.id not in self._matched and origin.source in self._sources.continued(record.source)

    def _take(self, origin: Origin) -> Origin:
        self._matched.add(origin.id)
        self._changed.get(origin.key, {}).pop(origin.id, None)
        return origin


def _fingerprint(key: str, digests: Mapping[str, str]) -> int:
    return hash((key, *(digests[name] for name in SEARCHED_FIELDS)))


def _has_its_id(record: Record, origin: Origin) -> bool:
    return bool(record.source_id) and origin.key == record.key


def _fit(record: Record, origin: Origin, case: Case | None) -> float:
    """Positive if the record can stand for this case."""
    if record.source_id:
        vote = likeness(record, origin, case)
        return vote + SAME_CASE if _has_its_id(record, origin) else vote == SAME_CASE
    # Without an id, one problem may well have two cases with different fixes.
    if case is None or digest(case.answer) != origin.digests["answer"] or not record.content.answer:
        return _SAME_FIX  # there is no imported answer to compare
    shared = overlap(record.content.answer, case.answer)
    return shared if shared >= _SAME_FIX else 0
