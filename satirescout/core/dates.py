"""Parse dates as people and servers write them. A time with no zone is in UTC."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta

_AGE = re.compile(r"(\d{1,5})\s*(h|hours?|d|days?|w|weeks?)(?: ago)?", re.IGNORECASE)
_HOURS = {"h": 1, "d": 24, "w": 168}
# dateparser would guess at 01/02/2026 and 2026-13-01, and take China's CST for Chicago's.
_DAY_OR_MONTH = re.compile(r"(?<![\d:])\d\d?([-/. ])\d\d?\1\d\d|^\d{4}[-/.](?:1[3-9]|[23]\d)\b")
_SHARED_ZONE = re.compile(r"\b[BCI]ST\b", re.IGNORECASE)
_LONGEST = 100
_ADVICE = "write a date as 2026-12-01 or 2026-12-01T06:00:00Z"


def as_utc(moment: datetime) -> datetime:
    """Take a time with no zone to be in UTC. One that has a zone keeps it."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def parse_date(value: object, now: datetime) -> datetime:
    """Parse a time, or an age such as 36h that is counted back from `now`. Raises ValueError."""
    try:
        if age := _AGE.fullmatch(_plain(value)):
            return (now - timedelta(hours=int(age[1]) * _HOURS[age[2][0].lower()])).astimezone(UTC)
        return parse_time(value)
    except OverflowError:
        raise ValueError("that age is too great") from None
    except ValueError as error:
        raise ValueError(f"{error}, or an age as 36h or 7d") from None


def parse_time(value: object, languages: tuple[str, ...] = ("en", "zh")) -> datetime:
    """Parse a whole date into UTC. Raises ValueError, as for the ambiguous 01/02/2026."""
    text = _plain(value)
    # ISO 8601 is nearly every date, and dateparser takes a quarter of a second to import.
    if len(text) <= 8 or not text.isdigit():
        with suppress(ValueError, OverflowError):
            return as_utc(datetime.fromisoformat(text)).astimezone(UTC)
    if _DAY_OR_MONTH.search(text):
        raise ValueError(f"in {text[:30]!r} the day or the month may come first: {_ADVICE}")
    if zone := _SHARED_ZONE.search(text):
        raise ValueError(f"{zone[0]} names several time zones: {_ADVICE}")
    import dateparser

    settings = {"TIMEZONE": "UTC", "STRICT_PARSING": True, "PARSERS": ["timestamp", "absolute-time"]}
    with suppress(ValueError, OverflowError):
        if moment := dateparser.parse(text, languages=list(languages), settings=settings):
            return as_utc(moment).astimezone(UTC)
    raise ValueError(_ADVICE)


def _plain(value: object) -> str:
    return unicodedata.normalize("NFKC", str(value).strip()[:_LONGEST])


def parse_http_date(text: str | None) -> datetime | None:
    from email.utils import parsedate_to_datetime

    try:
        return as_utc(parsedate_to_datetime(text or ""))
    except (ValueError, OverflowError):
        return None


def retry_after_seconds(header: str | None, server_date: str | None = None) -> float:
    """Parse Retry-After, in seconds or as a date on the server's own clock. 0 if it cannot be read."""
    if until := parse_http_date(header):
        return max(0.0, (until - (parse_http_date(server_date) or datetime.now(UTC))).total_seconds())
    return float(header) if header and re.fullmatch(r"\s*[0-9]+(\.[0-9]*)?\s*", header) else 0.0
