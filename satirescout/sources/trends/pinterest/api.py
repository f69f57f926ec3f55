"""Read trends from Pinterest's API v5, which states weekly changes in whole percent."""

from collections.abc import AsyncIterator, Sequence
from urllib.parse import quote, urlencode

from satirescout.core.json_values import dig
from satirescout.sources import block_detection
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, SourceResponse
from satirescout.sources.trends.model import Query, Session, TrendRow
from satirescout.sources.trends.pinterest import keywords
from satirescout.sources.trends.pinterest.keywords import Keyword, market_of
from satirescout.sources.trends.responses import detect_common_refusal, wrong_format

TOKEN = "PINTEREST_ACCESS_TOKEN"
_MOST_ROWS = 50


def gather(query: Query, session: Session) -> AsyncIterator[TrendRow]:
    address = f"https://api.pinterest.com/v5/trends/keywords/{market_of(query.region)}/top/growing"
    headers = {"Authorization": f"Bearer {query.keys[TOKEN]}"}
    limit = min(query.limit or _MOST_ROWS, _MOST_ROWS)

    async def fetch(phrases: Sequence[str]) -> list[Keyword | ParseFailure]:
        parameters = urlencode({"limit": limit, "include_keywords": phrases}, doseq=True, quote_via=quote)
        response = await session.fetch(SourceRequest(f"{address}?{parameters}", headers=headers))
        match response.json:
            case {"trends": list(rows)}:
                return [_keyword(row, rank) for rank, row in enumerate(rows, 1)]
        raise wrong_format(keywords.WHAT)

    return keywords.gather_lists(query, session, fetch)


def _keyword(row: object, rank: int) -> Keyword | ParseFailure:
    return keywords.read_keyword(dig(row, "keyword"), rank, dig(row, "pct_growth_wow"), 100)


def detect_refusal(response: SourceResponse) -> Refusal | None:
    if refusal := block_detection.detect_block_page(response):
        return refusal
    if keywords.is_robots_file(response):
        return detect_common_refusal(response, "Pinterest")
    if response.status in (401, 403):
        cause = f"Pinterest did not accept the access token ({response.status})"
        advice = f"Set {TOKEN} to a current token with the scope user_accounts:read"
        return Refusal("bad_key", cause, advice, site_wide=True)
    if response.status in (200, 400):
        match response.json:
            case {"code": int(code), "message": str(message)}:
                cause = f"Pinterest rejected the request with error {code}, {message[:200]!r}"
                return Refusal("rejected", cause, f"Check the region, the themes and {TOKEN}")
    return detect_common_refusal(response, "Pinterest")
