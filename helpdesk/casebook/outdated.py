"""Cases that may no longer be right: those that disagree with a newer one, and those that are due for a look."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple

from helpdesk import indexing
from helpdesk.casebook import scans
from helpdesk.context import Context
from helpdesk.search.grouping import disagreements
from helpdesk.search.grouping.disagreements import Disagreement
from helpdesk.store import browsing, cases, listing, questions
from helpdesk.visibility import today

_UNHELPFUL_VOTES = 3  # fewer would let one annoyed customer put a case up for review
_NOTICE = timedelta(days=30)  # before a case expires, and after


class Due(NamedTuple):
    case_id: int
    shown: int  # times on a first screen, among the logged questions
    unhelpful: int  # votes; without any, and without an expiry, it is due for its age
    expires: bool
    owner: str

    @property
    def is_idle(self) -> bool:
        """It is only old, and nobody has been shown it."""
        return not (self.shown or self.unhelpful or self.expires)


class Outdated:
    def __init__(self, context: Context) -> None:
        self._context, self._database = context, context.database

    def disagreements(self) -> list[Disagreement]:
        """Those whose cases are shown most often first. `Duplicates.keep_apart` takes a pair off the list."""
        indexing.catch_up(self._context)
        found = scans.remembered(self._context, "disagreements", lambda: disagreements.find(self._context))
        with self._database.read() as connection:
            current, judged = listing.shown_dates(connection), listing.distinct(connection)
        shown = self._times_shown()
        listed = (
            one for one in map(Disagreement._make, found) if one.older in current and one.newer in current
        )
        open_ones = (one for one in listed if listing.pair(one.older, one.newer) not in judged)
        return sorted(open_ones, key=lambda one: -shown[one.older] - shown[one.newer])

    def due(self, owner: str = "") -> list[Due]:
        """Of one owner, or of all. Those that are shown most often come first, and then the oldest."""
        cutoff = today() - timedelta(days=self._context.settings.review_after_days)
        with self._database.read() as connection:
            votes = browsing.votes(connection, since_review=True)
            unhelpful = {id_: no for id_, (yes, no) in votes.items() if no >= _UNHELPFUL_VOTES and no > yes}
            expiring = listing.expiring_unreviewed(connection, today() - _NOTICE, today() + _NOTICE)
            ids = list(dict.fromkeys([*unhelpful, *expiring, *listing.unreviewed_since(connection, cutoff)]))
            owners = listing.owners(connection)
        shown, expires = self._times_shown(), set(expiring)
        found = [
            Due(id_, shown[id_], unhelpful.get(id_, 0), id_ in expires, owners.get(id_, "")) for id_ in ids
        ]
        return sorted((one for one in found if owner in ("", one.owner)), key=lambda one: -one.shown)

    def mark_reviewed(self, case_id: int) -> None:
        with self._database.write() as connection:
            cases.mark_reviewed(connection, [cases.one(connection, case_id).id])

    def _times_shown(self) -> Counter[int]:
        times: Counter[int] = Counter()
        with self._database.read() as connection:
            for ids, count in questions.first_screens(connection).items():
                times.update(dict.fromkeys(ids, count))
        return times
