"""Dates as people write them. One that reads two ways is settled by its column, or not at all."""

import re
from datetime import UTC, date, datetime, timedelta

from dateutil import parser

_NUMERIC = re.compile(r"(\d{1,2})[./ -] ?(\d{1,2})[./ -] ?(?:\d{4}|\d{2})(?![\d])")
_SPREADSHEET_DAY = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")
_EPOCH = re.compile(r"(\d{10})(?:\d{3}|\.\d+)?")
_SPREADSHEET_ZERO = date(1899, 12, 30)
# They differ in day, month and year, so whatever a text leaves out shows.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))


class DateColumn:
    """Give `observe` every value first; then `read` knows the column's order of day and month."""

    def __init__(self, day_first: bool | None = None) -> None:
        self._chosen = day_first
        self._orders: set[bool] = set()

    def observe(self, text: str) -> None:
        if (order := _own_order(text)) is not None:
            self._orders.add(order)

    def read(self, text: str) -> date | None:
        """Raises ValueError with the reason."""
        if not text:
            return None
        if _SPREADSHEET_DAY.fullmatch(text):
            return _SPREADSHEET_ZERO + timedelta(days=int(text[:5]))
        if seconds := _EPOCH.fullmatch(text):
            return datetime.fromtimestamp(int(seconds[1]), UTC).date()
        try:
            return datetime.fromisoformat(text).date()
        except ValueError:
            day_first = self._day_first(text)
        try:
            # With two defaults, a missing day, month or year shows as a difference.
            (day,) = {
                parser.parse(text[:80], default=d, dayfirst=day_first, ignoretz=True).date()
                for d in _DEFAULTS
            }
        except (ValueError, OverflowError):
            raise ValueError(f"{text[:40]!r} is not a date") from None
        return day

    def _day_first(self, text: str) -> bool:
        numbers = _NUMERIC.match(text)
        if not numbers or int(numbers[1]) == int(numbers[2]):
            return False
        by_column = next(iter(self._orders)) if len(self._orders) == 1 else None
        for order in (_own_order(text), self._chosen, by_column):
            if order is not None:
                return order
        raise ValueError(
            f"the date {text!r} is ambiguous: day or month could come first, and its column does not settle "
            "it (import again, and choose day-first or month-first dates)"
        )


def _own_order(text: str) -> bool | None:
    numbers = _NUMERIC.match(text)
    if numbers and min(int(numbers[1]), int(numbers[2])) <= 12 < max(int(numbers[1]), int(numbers[2])) <= 31:
        return int(numbers[1]) > 12
    return None
