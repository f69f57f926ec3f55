"""Read the Business API's trending list: up to 200 hashtags, each with its daily views."""

from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import UTC, date
from urllib.parse import urlencode

from satirescout.core.json_values import as_array, as_string, dig
from satirescout.sources.exchange import ParseFailure, SourceRequest, readable
from satirescout.sources.trends.model import Query, Session, TrendRow
from satirescout.sources.trends.responses import as_count, listed
from satirescout.sources.trends.tiktok.tag import hashtag_trend

KEYS = ("TIKTOK_ACCESS_TOKEN", "TIKTOK_ADVERTISER_ID")
_URL = "https://business-api.tiktok.com/open_api/v1.3/discovery/trending_list/"
_WHAT = "TikTok's trending list"


async def gather(query: Query, session: Session) -> AsyncIterator[TrendRow]:
    parameters = {
        "advertiser_id": query.keys["TIKTOK_ADVERTISER_ID"],
        "discovery_type": "HASHTAG",
        "country_code": query.region,
        "category_name": "ALL",
        "date_range": "7DAY",
    }
    headers = {"Access-Token": query.keys["TIKTOK_ACCESS_TOKEN"]}
    response = await session.fetch(SourceRequest(f"{_URL}?{urlencode(parameters)}", headers=headers))
    rows = listed(dig(response.json, "data", "list"), _WHAT)
    for found in readable([_read(row, query) for row in rows], _WHAT):
        yield found


def _read(row: object, query: Query) -> TrendRow:
    found = hashtag_trend(
        query.region,
        dig(row, "hashtag_name"),
        dig(row, "rank_position"),
        dig(row, "views"),
        dig(row, "posts"),
    )
    if isinstance(found, ParseFailure):
        return found
    daily = _daily_views(dig(row, "trending_history"), query.now.astimezone(UTC).date())
    short = ["TikTok gave daily views for fewer than 14 days"] if len(daily) < 14 else []
    return replace(found, daily=daily, notes=[*found.notes, *short])


def _daily_views(history: object, today: date) -> dict[date, float]:
    daily: dict[date, float] = {}
    for point in as_array(history):
        try:
            day = date.fromisoformat(as_string(dig(point, "date"))[:10])
        except ValueError:
            continue
        # Null stands for anything under 1,000 views, so it is a gap and not a zero.
        views = as_count(dig(point, "views_daily"))
        if views is not None and day < today:
            daily[day] = views
    return daily
