"""A moment as people write it: a date, a time, epoch seconds or an age."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta

_AGE = re.compile(r"(\d{1,5})\s*(h|hours?|d|days?|w|weeks?)(?: ago)?")
_UNITS = {"h": timedelta(hours=1), "d": timedelta(days=1), "w": timedelta(weeks=1)}
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:end]: at for at, name in enumerate(_MONTHS.split(), 1) for end in (3, 4, None)}
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ")
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<month>[a-z]{3,9})\.?", r"(?P<year>\d{4})"
_TIME = (
    r"(?:(?:t|,? ?)(?<!\d)(?P<hour>\d\d?)(?P<minutes>:\d\d(?::\d\d(?:\.\d+)?)?) ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|gmt)?(?P<offset>[+-]\d\d(?::?\d\d)?)?)?"
)
_SPELLINGS = [
    re.compile(date + _TIME)
    for date in (
        rf"{_YEAR}[-/.年](?P<month>\d\d?)[-/.月]{_DAY}日?",
        rf"{_DAY}[ -]{_MONTH},?[ -]{_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
    )
]
_YEAR_LAST = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d\d")
_LONGEST = 100
_ADVICE = "write a date as 2026-12-01 or 2026-12-01T06:00:00Z"


def parse_date(value: object, now: datetime) -> datetime:
    """A time, or an age that is counted back from `now`. Raises ValueError."""
    try:
        if age := _AGE.fullmatch(_plain(value)):
            return (now - int(age[1]) * _UNITS[age[2][0]]).astimezone(UTC)
        return parse_time(value)
    except OverflowError:
        raise ValueError("that age is too great") from None
    except ValueError as error:
        raise ValueError(f"{error}, or an age as 36h or 7d") from None


def parse_time(value: object) -> datetime:
    """In UTC, which a time with no zone is taken to be. Raises ValueError, as for 01/02/2026."""
    text = _plain(value)
    if _YEAR_LAST.match(text):
        raise ValueError(f"in {text[:30]!r} the day or the month may come first: {_ADVICE}")
    try:
        if text.isdigit() and len(text) in (9, 10, 13):
            return datetime.fromtimestamp(int(text[:10]), UTC)
        moment = datetime.fromisoformat(_as_iso(text))
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError, KeyError):
        raise ValueError(_ADVICE) from None


def _plain(value: object) -> str:
    text = str(value).strip()
    # Normalising takes quadratic time over a run of combining marks.
    if len(text) > _LONGEST:
        raise ValueError(_ADVICE)
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def _as_iso(text: str) -> str:
    text = _WEEKDAY.sub("", text)
    if not (parts := next(filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)), None)):
        return text.upper()
    month = int(parts["month"]) if parts["month"].isdigit() else _MONTH_NUMBERS[parts["month"]]
    hour = int(parts["hour"] or 0)
    if parts["half"] and hour <= 12:
        hour = hour % 12 + 12 * (parts["half"] == "pm")
    time = f"{hour:02}{parts['minutes'] or ':00'}{parts['offset'] or ''}"
    return f"{parts['year']}-{month:02}-{int(parts['day']):02}T{time}"
