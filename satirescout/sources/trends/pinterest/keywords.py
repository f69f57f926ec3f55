"""Fetch Pinterest's general and theme lists by either route, and build each keyword's trend."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from urllib.parse import quote, urlencode, urlsplit

from satirescout.core.json_values import as_string
from satirescout.records.raw_trend import CAPPED, RawTrend
from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse, readable
from satirescout.sources.trends.google.phrases import fold
from satirescout.sources.trends.model import Query, Session, TrendRow
from satirescout.sources.trends.responses import no_rows

WHAT = "Pinterest's list of trends"
SITE = "https://trends.pinterest.com"
_MOST_PHRASES = 50
_LONGEST_PHRASE = 100
# A change above +10,000% is written as 100.01.
_CHANGE_CEILING = 100


# Pinterest reports some countries only as part of a group.
_GROUPS = (
    "DE+AT+CH",
    "GB+IE",
    "IT+ES+PT+GR+MT",
    "PL+RO+HU+SK+CZ",
    "SE+DK+FI+NO",
    "NL+BE+LU",
    "MX+AR+CO+CL",
    "AU+NZ",
)
_ALONE = ("US", "CA", "DE", "FR", "ES", "IT", "AR", "BR", "CO", "MX")

MARKETS = {country: market for market in (*_GROUPS, *_ALONE) for country in market.split("+")}
"""The smallest market that holds each country."""


def market_of(region: str) -> str:
    return MARKETS.get(region, region)


@dataclass(frozen=True, slots=True)
class Keyword:
    term: str
    rank: int
    change: float | None
    """Over the week before, as a fraction: 0.5 is +50%."""
    notes: tuple[str, ...] = ()


Lister = Callable[[Sequence[str]], Awaitable[list[Keyword | ParseFailure]]]
"""Fetches the keywords that hold one of the phrases. With no phrases, the general list."""


def is_robots_file(response: SourceResponse) -> bool:
    return urlsplit(response.url).path == "/robots.txt"


def read_keyword(term: object, rank: int, change: object, per: int, *notes: str) -> Keyword | ParseFailure:
    """`per` is the value that stands for +100%."""
    if not (term := as_string(term)):
        return ParseFailure(f"Pinterest row {rank} has no keyword")
    if isinstance(change, int | float) and not isinstance(change, bool) and -per <= change < 10**9:
        return Keyword(term, rank, change / per, notes)
    return Keyword(term, rank, None, notes)


async def gather_lists(query: Query, session: Session, fetch: Lister) -> AsyncIterator[TrendRow]:
    general = readable(await fetch(()), WHAT)
    if not general:
        raise no_rows(WHAT)
    for row in general:
        yield row if isinstance(row, ParseFailure) else _raw_trend(row, query, ranked=True)
    listed = {fold(row.term) for row in general if isinstance(row, Keyword)}
    for row in await _theme_keywords(query, session, fetch):
        if isinstance(row, ParseFailure):
            yield row
        elif fold(row.term) not in listed:
            # Its place among the matches is no rank on Pinterest.
            yield _raw_trend(row, query, ranked=False)


async def _theme_keywords(query: Query, session: Session, fetch: Lister) -> list[Keyword | ParseFailure]:
    wanted = dict.fromkeys(theme.phrase for theme in query.themes if theme.phrase)
    phrases = [phrase for phrase in wanted if len(phrase) <= _LONGEST_PHRASE][:_MOST_PHRASES]
    if left_out := len(wanted) - len(phrases):
        most = f"{_MOST_PHRASES} phrases of up to {_LONGEST_PHRASE} characters"
        session.add_note(f"Pinterest takes {most}: {left_out} left out")
    if not phrases:
        return []
    try:
        rows = readable(await fetch(phrases), WHAT)
    except Refusal as refusal:
        session.missed("theme keywords", refusal)
        return []
    if not rows:
        session.add_note(f"no growing Pinterest keyword in {query.region} holds a theme's phrase")
    return rows


def _raw_trend(keyword: Keyword, query: Query, *, ranked: bool) -> RawTrend:
    market, item = market_of(query.region), fold(keyword.term)
    notes = [
        "no views_or_posts: Pinterest gives a rescaled index, not a count",
        "no related_hashtags: Pinterest lists search phrases, not hashtags",
        *keyword.notes,
    ]
    if keyword.change is None:
        notes.append("no growth_7d: Pinterest gave no usable weekly change")
    elif keyword.change > _CHANGE_CEILING:
        notes.append(f"{CAPPED}: Pinterest caps a weekly change at +10,000%")
    if market != query.region:
        notes.append(f"Pinterest reports {query.region} only as part of {market}")
    page = urlencode({"terms": keyword.term, "country": market}, quote_via=quote)
    return RawTrend(
        platform="pinterest",
        region=query.region,
        content_type="keyword",
        item=item,
        name=keyword.term,
        source_url=f"{SITE}/detail/?{page}",
        source_rank=keyword.rank if ranked else None,
        weekly_change=None if keyword.change is None else round(1 + keyword.change, 6),
        searched_theme=next((theme.name for theme in query.themes if fold(theme.phrase) == item), None),
        # Both routes round their changes to a digit or two.
        confidence="medium",
        notes=tuple(notes),
    )
