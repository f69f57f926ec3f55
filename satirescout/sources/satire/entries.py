"""What every reader gives: a piece, with what its feed or page says about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from satirescout.records import SatirePiece, SatireSource
from satirescout.sources.exchange import ParseFailure, Refusal
from satirescout.sources.satire.boilerplate import Body
from satirescout.sources.satire.markup import plain_line
from satirescout.sources.satire.sites import Site, host_of
from satirescout.sources.satire.urls import normalise_url

EXCERPT_NOTE = "body is only an excerpt of the article"
NO_BODY_NOTE = "body is null: the source gives a headline and no text"
NO_DATE_NOTE = "published_at is null: the source gives no usable date"

# These change how a piece is judged, so they win over any other section that it is in.
_TELLING_SECTIONS = ("american-voices", "local")
_USUAL_SECTIONS = frozenset(
    [
        "news",
        "politics",
        "entertainment",
        "sports",
        "opinion",
        "commentary",
        "lifestyle",
        "world",
        "business",
        "cartoons",
        "video",
        "quizzes",
        "horoscopes",
        "onion-news-network",
    ]
)
_NO_SECTION = re.compile(
    r"uncategori[sz]ed|non-classé|sin-categoría|bez-kategorii"
    r"|featured.*|home-?page|(?:vol|issue)-\d.*|https?-.*|"
)
# A feed with no categories may name the section in the title.
_SECTION_PREFIX = re.compile(r"(American Voices|Editorial Cartoon|Infographic|Slideshow|Statshot): ")
# Python reads the American zones by name, and would take these for UTC.
_ZONES = {"BST": "+0100", "CET": "+0100", "CEST": "+0200", "AEST": "+1000", "AEDT": "+1100"}
# Before this, a date is a database's stand-in for none: year 0, or 1970.
_EARLIEST_YEAR = 1980


@dataclass(frozen=True, slots=True)
class Entry:
    """`cut_short`: the body is an excerpt, and the article is at `link`, as its site spells it."""

    piece: SatirePiece
    cut_short: bool = False
    categories: tuple[str, ...] = ()
    link: str = ""


@dataclass(frozen=True, slots=True)
class Page:
    """`last`: the source says that nothing follows. `truncated`: it broke off, and what was whole is kept.

    `own_urls`: where a feed came from, after any redirect, and where it says that it lives.
    """

    entries: list[Entry | ParseFailure]
    is_wordpress: bool = False
    next_url: str | None = None
    last: bool = False
    truncated: bool = False
    own_urls: tuple[str, ...] = ()


def slug_of(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", name.lower())))


def unrecognised(what: str) -> Refusal:
    return Refusal(
        "unrecognised", f"{what}, so the source may have changed", "Check its address in a browser"
    )


def require_readable(entries: Sequence[Entry | ParseFailure]) -> None:
    if (
        entries
        and isinstance(entries[0], ParseFailure)
        and all(isinstance(each, ParseFailure) for each in entries)
    ):
        raise unrecognised(f"none of its {len(entries)} entries can be read ({entries[0].cause})")


def parse_time(text: object) -> datetime | None:
    """ISO 8601 or the form of e-mail and RSS, as UTC. A time with no zone is taken to be in UTC."""
    if not isinstance(text, str):
        return None
    start, space, zone = re.sub(r"^(\d{4})/(\d\d)/", r"\1-\2-", text.strip()).rpartition(" ")
    text = start + space + _ZONES.get(zone, re.sub(r"^([+-]\d\d):(\d\d)$", r"\1\2", zone))
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        try:
            moment = parse(text)
            moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        except (ValueError, OverflowError, IndexError):
            continue
        # The e-mail parser reads the years 0000 and -0001 as 2000.
        return moment if moment.year >= _EARLIEST_YEAR and not re.search(r"[ -]000\d \d", text) else None
    return None


def make_entry(
    *,
    headline: str,
    link: str,
    site: Site | None,
    body: Body,
    published: datetime | None,
    crawl_time: datetime,
    sections: Sequence[object] = (),
    slugs: Sequence[str] = (),
    language: object = None,
    no_body_note: str = NO_BODY_NOTE,
) -> Entry:
    names = [name for name in map(plain_line, sections) if name]
    if prefix := _SECTION_PREFIX.match(headline):
        names.append(prefix[1])
    url = normalise_url(link)
    source = {
        "site": site.name if site else (host_of(url) or "").removeprefix("www.") or host_of(url),
        "url": url,
        "published_at": published,
        "section": _section(names),
        "crawl_time": crawl_time,
    }
    notes = [EXCERPT_NOTE] if body.cut else [] if body.text else [no_body_note]
    notes += [] if published else [NO_DATE_NOTE]
    piece = SatirePiece(
        headline=headline, body=body.text, source=SatireSource.model_validate(source), notes=notes
    )
    piece.set_language(_language(language, site))
    categories = tuple(dict.fromkeys(filter(None, [*map(slug_of, names), *slugs])))
    return Entry(piece, body.cut, categories, link)


def _section(names: list[str]) -> str | None:
    """A feed mixes sections with tags. WordPress lists sections first, and tags are often lower-case."""

    def rank(name: str) -> tuple[bool, bool, bool]:
        slug = slug_of(name)
        return name.islower(), slug not in _TELLING_SECTIONS, slug not in _USUAL_SECTIONS

    return min((name for name in names if not _NO_SECTION.fullmatch(slug_of(name))), key=rank, default=None)


def _language(declared: object, site: Site | None) -> str | None:
    """English is what software declares when nobody has set it, so a site's other language wins."""
    match = re.match(
        r"([a-z]{2})(?![a-z])", plain_line(declared[:40] if isinstance(declared, str) else "").lower()
    )
    if site and (site.language != "en" or not match):
        return site.language
    return match[1] if match else None
