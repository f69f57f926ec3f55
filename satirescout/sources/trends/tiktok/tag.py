"""Build a TikTok hashtag's trend alike on either route, so that its history carries over."""

from urllib.parse import quote

from satirescout.core.json_values import as_string
from satirescout.records.raw_trend import RawTrend
from satirescout.sources.exchange import ParseFailure
from satirescout.sources.trends.model import TrendRow
from satirescout.sources.trends.responses import as_count


def hashtag_trend(region: str, name: object, rank: object, views: object, posts: object) -> TrendRow:
    spelled = as_string(name)
    tag = spelled.lstrip("#")
    if not tag:
        return ParseFailure("a TikTok hashtag has no name")
    volume = as_count(views)
    notes = ["related_hashtags is empty: TikTok's list gives none"]
    if volume is None:
        notes.append("views_or_posts is null: TikTok gave no view count")
    return RawTrend(
        platform="tiktok",
        region=region,
        content_type="hashtag",
        item=tag.casefold(),
        name=spelled,
        source_url=f"https://www.tiktok.com/tag/{quote(tag, safe='')}",
        source_rank=as_count(rank) or None,
        volume=volume,
        unit=None if volume is None else "views",
        window_count=as_count(posts),
        # TikTok does not state that the counts cover exactly the seven days asked for.
        confidence="medium",
        notes=notes,
    )
