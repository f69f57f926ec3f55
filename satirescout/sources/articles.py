"""Model an article from any feed, WordPress API or web page, and parse its link and date."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Generic, TypeVar
from urllib.parse import urljoin, urlsplit
from zoneinfo import ZoneInfo

from satirescout.core.dates import parse_http_date, parse_time
from satirescout.core.json_values import as_string, as_text
from satirescout.sources.exchange import ParseFailure

# Web servers commonly refuse a longer one.
MAX_LINK_CHARACTERS = 8192

_Entry = TypeVar("_Entry")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_RFC_822 = re.compile(r"\w{3}, \d\d? \w{3} [12]\d{3} \d\d:\d\d:\d\d (?:[+-]\d{4}|GMT|[ECMP][SD]T)")
_ZONE_NAME = re.compile(r"[A-Z][a-z]+(?:/[A-Z][A-Za-z_-]+){1,2}")
_LANGUAGES = ("en", "de", "fr", "es", "zh")
# Before this, a date is a database's placeholder for none: year 0, or 1970.
_EARLIEST_YEAR = 1980


@dataclass(frozen=True, slots=True)
class Article:
    """`content` and `summary` are HTML. `partial`: the source may have had more text than it gave."""

    title: str
    link: str
    content: str = ""
    summary: str = ""
    published: datetime | None = None
    sections: Sequence[object] = ()
    slugs: Sequence[str] = ()
    language: str | None = None
    partial: bool = False
    comment_count: int | None = None


@dataclass(frozen=True, slots=True)
class Page(Generic[_Entry]):
    """`last`: the source says that nothing follows. `truncated`: it broke off, and what was whole is kept.

    `own_urls`: where a feed came from, after any redirect, and where it says that it lives.
    """

    entries: list[_Entry | ParseFailure]
    is_wordpress: bool = False
    next_url: str | None = None
    last: bool = False
    truncated: bool = False
    own_urls: tuple[str, ...] = ()


def host_of(url: str) -> str | None:
    """Return the lower-case host of an http(s) address, with its port unless that is the default."""
    try:
        parts = urlsplit(url.strip())
        name, port = (parts.hostname or "").rstrip("."), parts.port
    except ValueError:
        return None
    if parts.scheme not in _DEFAULT_PORTS or not name.isprintable() or not name or " " in name:
        return None
    name = f"[{name}]" if ":" in name else name
    return name if port in (None, _DEFAULT_PORTS[parts.scheme]) else f"{name}:{port}"


def web_link(link: object, base: str = "") -> str | None:
    """Make a scraped link absolute. None unless it leads to the web."""
    link = as_text(link)
    try:
        absolute = urljoin(base, link) if link and len(link) <= MAX_LINK_CHARACTERS else ""
    except ValueError:
        return None
    return absolute if host_of(absolute) else None


def published_time(*stated: object) -> datetime | None:
    """Parse the first usable date. One in an unknown or ambiguous zone is not usable."""
    for text in map(as_string, stated):
        # In a feed, BST is Britain's, and CST is America's by RFC 822.
        text = text.replace(" BST", " +0100").replace(" CST", " -0600")
        start, _, zone = text.rpartition(" ")
        try:
            if _ZONE_NAME.fullmatch(zone):
                return parse_time(start, _LANGUAGES).replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
            usual = _RFC_822.fullmatch(text) and parse_http_date(text)
            moment = usual or (text and parse_time(text, _LANGUAGES))
        except (ValueError, KeyError, OSError, OverflowError):
            continue
        if moment and _EARLIEST_YEAR <= moment.year < 9999:
            return moment.astimezone(UTC)
    return None
