"""Read the Creative Center's trending videos from the JSON embedded in its page."""

from collections.abc import AsyncIterator
from urllib.parse import quote, urlencode

from satirescout.core.hashtags import hashtags_in
from satirescout.core.json_values import as_array, as_string, dig
from satirescout.records.raw_trend import RawTrend
from satirescout.sources.block_detection import is_html
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, SourceResponse, readable
from satirescout.sources.html import parse_html
from satirescout.sources.trends.model import Query, Session, TrendRow
from satirescout.sources.trends.responses import as_count, json_in, wrong_format

_URL = "https://ads.tiktok.com/creative/creativeCenter/trends/video"
_WHAT = "The data in TikTok's video page"
# Video ids have 19 digits, one more than a count may have.
_LONGEST_ID = 20


async def gather(query: Query, session: Session) -> AsyncIterator[TrendRow]:
    url = f"{_URL}?{urlencode({'region': query.region, 'period': 7})}"
    response = await session.fetch(
        SourceRequest(url, headers={"Accept": "text/html", "Accept-Language": "en-US,en;q=0.9"})
    )
    rows = [row for loader in _loaders(response) for row in _rows(loader)]
    if not rows:
        cause = "TikTok's video page came back as an empty shell, as it often does outside a browser"
        advice = "Try again later; if it lasts, the source may have changed. Hashtags do not need this page"
        raise Refusal("empty", cause, advice)
    for found in readable([_read(row, rank, query.region) for rank, row in enumerate(rows, 1)], _WHAT):
        yield found


def _loaders(response: SourceResponse) -> list[object]:
    """Extract the data of a page's loaders, or of one loader that answered alone as bare JSON."""
    if not is_html(response.body):
        alone = response.json
        if dig(alone, "dehydratedState") is None:
            raise wrong_format(_WHAT)
        return [alone]
    script = parse_html(response.text).css("script#__MODERN_ROUTER_DATA__::text").get()
    if script is None:
        return []
    loaders = dig(json_in(script), "loaderData")
    if not isinstance(loaders, dict):
        raise wrong_format(_WHAT)
    return list(loaders.values())


def _rows(loader: object) -> list[object]:
    rows: list[object] = []
    for cached in as_array(dig(loader, "dehydratedState", "queries")):
        if as_array(dig(cached, "queryKey"))[1:2] == ["videos"]:
            for page in as_array(dig(cached, "state", "data", "pages")):
                rows += as_array(dig(page, "entityInfos")) or as_array(dig(page, "data"))
    return rows


def _read(row: object, rank: int, region: str) -> TrendRow:
    given = dig(row, "itemInfo", "itemID")
    video = str(given) if isinstance(given, int | str) else ""
    if not (video.isascii() and video.isdigit() and len(video) <= _LONGEST_ID):
        return ParseFailure("a TikTok video has no id")
    title = as_string(dig(row, "itemInfo", "title"))
    author = quote(as_string(dig(row, "itemAuthorInfo", "handlerName")), safe="")
    views = as_count(dig(row, "itemMetrics", "videoViews"))
    notes = [
        "growth_7d is null: TikTok gives one view count for a video and does not say what time it covers"
    ]
    if views is None:
        notes.append("views_or_posts is null: TikTok gave no view count")
    if not title:
        notes.append("name is the video's id: it has no caption")
    return RawTrend(
        platform="tiktok",
        region=region,
        content_type="video",
        item=video,
        name=title or video,
        source_url=f"https://www.tiktok.com/@{author}/video/{video}",
        source_rank=rank,
        volume=views,
        unit=None if views is None else "views",
        related_hashtags=hashtags_in(title),
        confidence="low",
        notes=notes,
    )
