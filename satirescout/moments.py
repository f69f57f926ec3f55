"""A moment as people write it: a date, a time, epoch seconds or an age."""

import re
from datetime import UTC, datetime, timedelta

_AGE = re.compile(r"(\d{1,5})\s*(h|hours?|d|days?|w|weeks?)(?: ago)?")
_UNITS = {"h": timedelta(hours=1), "d": timedelta(days=1), "w": timedelta(weeks=1)}
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")


def parse_moment(value: object, now: datetime) -> datetime:
    """Raises ValueError. A date that does not start with its year is ambiguous, and is refused."""
    text = str(value).strip().lower()
    try:
        if age := _AGE.fullmatch(text):
            moment = now - int(age[1]) * _UNITS[age[2][0]]
        elif text.isdigit() and len(text) in (9, 10):
            moment = datetime.fromtimestamp(int(text), UTC)
        elif day := _YEAR_FIRST.fullmatch(text):
            moment = datetime(int(day[1]), int(day[2]), int(day[3]), tzinfo=UTC)
        else:
            moment = datetime.fromisoformat(text.upper())
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise ValueError(
            "write a date as 2026-12-01 or 2026-12-01T06:00:00Z, or an age as 36h or 7d"
        ) from None
