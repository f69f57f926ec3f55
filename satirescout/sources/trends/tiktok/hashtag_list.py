"""Read the Creative Center's hashtag list, which shows three rows for each query while signed out."""

import json
from collections.abc import AsyncIterator
from dataclasses import replace

from satirescout.core.json_values import as_array, dig
from satirescout.records.raw_trend import RawTrend
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, readable
from satirescout.sources.trends.model import Query, Session, TrendRow
from satirescout.sources.trends.responses import has_other_list, no_rows, wrong_format
from satirescout.sources.trends.tiktok.tag import hashtag_trend

_URL = "https://ads.tiktok.com/CreativeOne/KnowledgeAPI/GetHashtagList"
_WHAT = "TikTok's hashtag list"
_ENTERTAINMENT = 23000000000
_NO_GROWTH = "TikTok gives no weekly growth: growth_7d compares post counts from two crawls a week apart"
_INDUSTRY_ONLY = "source_rank is null: it is on TikTok's entertainment list, not the general one"


async def gather(query: Query, session: Session) -> AsyncIterator[TrendRow]:
    general = await _fetch_list(query.region, session)
    for found in general:
        yield found
    try:
        entertainment = await _fetch_list(query.region, session, industryID=_ENTERTAINMENT)
    except Refusal as refusal:
        session.missed("entertainment hashtags", refusal)
        return
    listed = {found.item for found in general if isinstance(found, RawTrend)}
    for found in entertainment:
        if isinstance(found, ParseFailure):
            yield found
        elif found.item not in listed:
            yield replace(found, source_rank=None, notes=[*found.notes, _INDUSTRY_ONLY])


async def _fetch_list(region: str, session: Session, **narrowing: int) -> list[TrendRow]:
    body = json.dumps({"timeRange": 7, "countryCode": region, "page": 1, "limit": 20, **narrowing})
    headers = {"Content-Type": "application/json", "Accept": "application/json"}
    response = await session.fetch(SourceRequest(_URL, "POST", headers, body.encode()))
    envelope = response.json
    rows = dig(envelope, "items")
    if isinstance(rows, list) and rows:
        return readable([_read(row, region) for row in rows], _WHAT)
    known = dig(envelope, "BaseResp") or dig(envelope, "dehydratedState")
    if rows == [] or (rows is None and known and not has_other_list(envelope)):
        raise no_rows(_WHAT)
    raise wrong_format(_WHAT)


def _read(row: object, region: str) -> TrendRow:
    found = hashtag_trend(
        region, dig(row, "hashtagName"), dig(row, "rankIndex"), dig(row, "vv"), dig(row, "publishCnt")
    )
    if isinstance(found, ParseFailure):
        return found
    return replace(found, notes=[*found.notes, _NO_GROWTH, *_describe_curve(dig(row, "popularityCurve"))])


def _describe_curve(curve: object) -> list[str]:
    """Note the popularity curve's direction. It is stretched from 0 to 100, so it gives no ratio."""
    values = [dig(point, "value") for point in as_array(curve)]
    if not values:
        return []
    first, last = values[0], values[-1]
    if not (isinstance(first, int | float) and isinstance(last, int | float)) or first == last:
        return []
    way = "higher" if last > first else "lower"
    return [
        f"TikTok's popularity curve ends the week {way} than it began; it is rescaled, so it gives no ratio"
    ]
