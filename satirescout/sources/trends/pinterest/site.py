"""Read Pinterest's trends site while signed out. It states weekly changes as fractions."""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from datetime import date
from urllib.parse import quote, urlencode, urlsplit

from satirescout.core.json_values import dig
from satirescout.sources import block_detection
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, SourceResponse
from satirescout.sources.trends.model import Query, Session, TrendRow
from satirescout.sources.trends.pinterest import keywords
from satirescout.sources.trends.pinterest.api import TOKEN
from satirescout.sources.trends.pinterest.keywords import SITE, Keyword, market_of
from satirescout.sources.trends.responses import detect_common_refusal, wrong_format

_MOST_ROWS = 100
_GROWING = {"trendsPreset": 3, "lookbackWindow": 3}


async def gather(query: Query, session: Session) -> AsyncIterator[TrendRow]:
    week_end = await _latest_date(session)
    general = {"country": market_of(query.region), "endDate": week_end, **_GROWING}
    general["numTermsToReturn"] = min(query.limit or _MOST_ROWS, _MOST_ROWS)

    async def fetch(phrases: Sequence[str]) -> list[Keyword | ParseFailure]:
        parameters = general | ({"keywordsToInclude": ",".join(phrases)} if phrases else {})
        url = f"{SITE}/top_trends_filtered/?{urlencode(parameters, quote_via=quote)}"
        match (await session.fetch(SourceRequest(url))).json:
            case {"values": list(rows)}:
                ranked = enumerate(_best_first(rows), 1)
                return [_keyword(row, rank, week_end) for rank, row in ranked]
        raise wrong_format(keywords.WHAT)

    async for found in keywords.gather_lists(query, session, fetch):
        yield found


async def _latest_date(session: Session) -> date:
    """Fetch the date on which the site's data ends, as it lags the calendar."""
    response = await session.fetch(SourceRequest(f"{SITE}/latest_available_date/"))
    match response.json:
        case {"date": str(day)}:
            with suppress(ValueError):
                return date.fromisoformat(day)
    raise wrong_format(keywords.WHAT)


def _best_first(rows: list[object]) -> list[object]:
    """Sort by `reverseRank`, highest first. A row that lacks one keeps its place."""
    scores = {
        place: row["reverseRank"]
        for place, row in enumerate(rows)
        if isinstance(row, dict) and isinstance(row.get("reverseRank"), int)
    }
    best = iter(sorted(scores, key=lambda place: -scores[place]))
    return [rows[next(best)] if place in scores else row for place, row in enumerate(rows)]


def _keyword(row: object, rank: int, week_end: date) -> Keyword | ParseFailure:
    change = dig(row, "wow_change", "value")
    note = f"Pinterest's figures are for the week ending {week_end}"
    return keywords.read_keyword(dig(row, "term"), rank, change, 1, note)


def detect_refusal(response: SourceResponse) -> Refusal | None:
    if refusal := block_detection.detect_block_page(response):
        return refusal
    if keywords.is_robots_file(response):
        return detect_common_refusal(response, "Pinterest")
    if response.status in (401, 403) or urlsplit(response.url).path.startswith("/login"):
        cause = "Pinterest's trends site is closed to signed-out visitors"
        return Refusal("login_required", cause, f"Set {TOKEN} to use the API", site_wide=True)
    if response.status == 400:
        cause = "Pinterest's trends site rejected the request (400), as it does for a country it lacks"
        return Refusal("rejected", cause, "Try another region, such as US")
    return detect_common_refusal(response, "Pinterest")
