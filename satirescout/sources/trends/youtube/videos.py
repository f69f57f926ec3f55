"""Read one video resource, and tell a Short from a plain video."""

import re

from satirescout.core.hashtags import hashtags_in
from satirescout.core.json_values import as_string, dig
from satirescout.records.raw_trend import RawTrend
from satirescout.sources.exchange import ParseFailure
from satirescout.sources.trends.model import TrendRow
from satirescout.sources.trends.responses import as_count

VIDEO_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_DURATION = re.compile(r"PT(?:(\d{1,6})M)?(?:(\d{1,6})S)?")
_LONGEST_SHORT = 180
# Further down, a description is mostly links and the channel's standing text.
_CONTEXT_LENGTH = 500


def read_video(row: object, region: str, source_rank: int | None = None) -> TrendRow:
    video_id, title = as_string(dig(row, "id")), as_string(dig(row, "snippet", "title"))
    if not VIDEO_ID.fullmatch(video_id) or not title:
        return ParseFailure("a YouTube video has no readable id or title")
    description = as_string(dig(row, "snippet", "description"))
    views = as_count(dig(row, "statistics", "viewCount"))
    width, height = (as_count(dig(row, "player", side)) or 0 for side in ("embedWidth", "embedHeight"))
    hashtags = hashtags_in(f"{title}\n{description}")
    tagged = "#shorts" in map(str.casefold, hashtags)
    short = _is_brief(as_string(dig(row, "contentDetails", "duration"))) and (tagged or height > width > 0)
    notes = ["growth_7d: YouTube gives lifetime views only, so growth needs crawls over more than a week"]
    if views is None:
        notes.append("views_or_posts: YouTube gave no view count for this video")
    if short and not tagged:
        notes.append("platform: YouTube does not flag Shorts; this one is judged by its length and shape")
    return RawTrend(
        platform="youtube_shorts" if short else "youtube",
        region=region,
        content_type="video",
        item=video_id,
        name=title,
        source_url=f"https://www.youtube.com/{'shorts/' if short else 'watch?v='}{video_id}",
        source_rank=source_rank,
        volume=views,
        unit=None if views is None else "views",
        lifetime_count=views,
        related_hashtags=hashtags,
        context=description[:_CONTEXT_LENGTH],
        notes=notes,
    )


def _is_brief(duration: str) -> bool:
    """Tell whether a duration fits a Short. Hours, days and a live stream's `P0D` fail the pattern."""
    match = _DURATION.fullmatch(duration)
    return match is not None and 0 < int(match[1] or 0) * 60 + int(match[2] or 0) <= _LONGEST_SHORT
