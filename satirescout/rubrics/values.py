"""Careful readers of JSON that may be anything. Each gives None, or nothing, for the wrong kind of value."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any
from unicodedata import normalize
from urllib.parse import SplitResult, urlsplit

from satirescout.records.fields import clean_text

# Beyond any count or time, and small enough that no arithmetic on it overflows. NaN fails the test too.
_LARGEST = 1e15
# Longer than any title. Normalising takes quadratic time over a run of combining marks.
_NORMALISED_CHARACTERS = 500
_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z_-]{0,39}\d{0,2}")


def as_object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_array(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: object) -> str | None:
    """A string that is not blank."""
    if not isinstance(value, str):
        return None
    if value.isascii() and "\0" not in value:
        return value.strip() or None
    text = clean_text(value)
    return text if isinstance(text, str) else None


def narrowed(text: str) -> str:
    """With full-width and other variant letters made plain, as far as a title or a label runs."""
    return normalize("NFKC", text[:_NORMALISED_CHARACTERS]) + text[_NORMALISED_CHARACTERS:]


def as_number(value: object) -> float | None:
    if isinstance(value, int | float) and not isinstance(value, bool) and -_LARGEST < value < _LARGEST:
        return value
    return None


def as_numeral(value: object) -> float | None:
    """A number, or a string that spells one."""
    try:
        return as_number(float(value) if isinstance(value, str) else value)
    except ValueError:
        return None


def as_date(value: object) -> float | None:
    """An ISO 8601 time as seconds since 1970. A time with no zone is taken as UTC."""
    if not isinstance(value, str):
        return None
    try:
        moment = datetime.fromisoformat(value)
    except ValueError:
        return None
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def as_url(value: object) -> SplitResult | None:
    try:
        url = urlsplit(as_text(value) or "")
    except ValueError:
        return None
    # A browser ends the host at a backslash, and so would open another site than Python names.
    return url if url.scheme in ("http", "https") and url.hostname and "\\" not in url.netloc else None


def strings_in(value: object) -> Iterator[str]:
    """Every text in a JSON value. Not recursive, as the value may be nested to any depth."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            waiting.extend(value.values())
        elif isinstance(value, list):
            waiting.extend(value)
        elif text := as_text(value):
            yield text


def is_stamped(record: dict[str, Any], kind: str) -> bool:
    """Whether it says that SatireScout made it."""
    return record.get("schema_version") == 1 and record.get("kind") == kind


def key_name(key: object) -> str:
    """A record's own key, if it is safe to repeat in a finding."""
    return key if isinstance(key, str) and _PLAIN_NAME.fullmatch(key) else "(an odd key)"
