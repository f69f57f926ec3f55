"""Read dates, addresses and texts out of a record that may hold anything."""

import re
from collections.abc import Iterator
from datetime import datetime
from html.parser import HTMLParser
from typing import Any
from unicodedata import normalize
from urllib.parse import SplitResult, urlsplit

from satirescout.core.dates import as_utc
from satirescout.core.json_values import as_text

# Longer than any title. Normalising takes quadratic time over a run of combining marks.
_NORMALISED_CHARACTERS = 500
_LONG_REFERENCE = re.compile(r"&#\d{20,}")
_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z_-]{0,39}\d{0,2}")


def narrowed(text: str) -> str:
    """Normalise full-width and other variant letters (NFKC), as far as a title or a label runs."""
    return normalize("NFKC", text[:_NORMALISED_CHARACTERS]) + text[_NORMALISED_CHARACTERS:]


def as_date(value: object) -> float | None:
    """Parse an ISO 8601 time into seconds since 1970. A time with no zone is taken as UTC."""
    if not isinstance(value, str):
        return None
    try:
        moment = datetime.fromisoformat(value)
    except ValueError:
        return None
    return as_utc(moment).timestamp()


def as_url(value: object) -> SplitResult | None:
    try:
        url = urlsplit(as_text(value) or "")
    except ValueError:
        return None
    # A browser ends the host at a backslash, and so would open another site than Python names.
    return url if url.scheme in ("http", "https") and url.hostname and "\\" not in url.netloc else None


def strings_in(value: object) -> Iterator[str]:
    """Yield every text in a JSON value, without recursion, as it may be nested to any depth."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            waiting.extend(value.values())
        elif isinstance(value, list):
            waiting.extend(value)
        elif text := as_text(value):
            yield text


def start_tags(page: str, wanted: frozenset[str]) -> list[tuple[str, dict[str, str]]]:
    """List each tag that has a wanted attribute, by a parser that is not the crawler's."""
    tags = []

    class Parser(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            if found := {name: value or "" for name, value in reversed(attrs) if name in wanted}:
                tags.append((tag, found))

    # Older Pythons raise on "<![x" and on a reference of thousands of digits.
    Parser().feed(_LONG_REFERENCE.sub("", page.replace("<![", "<!")))
    return tags


def is_stamped(record: dict[str, Any], kind: str) -> bool:
    """Tell whether it says that SatireScout made it."""
    return record.get("schema_version") == 1 and record.get("kind") == kind


def key_name(key: object) -> str:
    """Return a record's own key, if it is safe to repeat in a finding."""
    return key if isinstance(key, str) and _PLAIN_NAME.fullmatch(key) else "(an odd key)"
