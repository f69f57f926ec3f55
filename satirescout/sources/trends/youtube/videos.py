"""Reads one video resource, and tells a Short from a plain video."""

import re

from pydantic import BaseModel, Field, ValidationError

from satirescout.records.fields import OptionalText, Text
from satirescout.sources.exchange import Broken
from satirescout.sources.trends.hashtags import hashtags_in
from satirescout.sources.trends.model import Sighting

VIDEO_ID = r"^[A-Za-z0-9_-]{1,64}$"
_DURATION = re.compile(r"PT(?:(\d{1,6})M)?(?:(\d{1,6})S)?")
_LONGEST_SHORT = 180
# Further down, a description is mostly links and the channel's standing text.
_CONTEXT_LENGTH = 500


class _Snippet(BaseModel):
    title: Text
    description: OptionalText = None


class _Statistics(BaseModel):
    views: int | None = Field(default=None, alias="viewCount", ge=0, lt=2**63)


class _Details(BaseModel):
    duration: str = ""


class _Player(BaseModel):
    width: int = Field(default=0, alias="embedWidth")
    height: int = Field(default=0, alias="embedHeight")


class _Video(BaseModel):
    id: str = Field(pattern=VIDEO_ID)
    snippet: _Snippet
    statistics: _Statistics = _Statistics()
    details: _Details = Field(default=_Details(), alias="contentDetails")
    player: _Player = _Player()


def read_video(row: object, region: str, source_rank: int | None = None) -> Sighting | Broken:
    try:
        video = _Video.model_validate(row)
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"])) or "fields"
        return Broken(f"a YouTube video has no readable {field}")
    description, views = video.snippet.description or "", video.statistics.views
    hashtags = hashtags_in(f"{video.snippet.title}\n{description}")
    tagged = "#shorts" in map(str.casefold, hashtags)
    short = _is_brief(video.details.duration) and (tagged or video.player.height > video.player.width > 0)
    notes = ["growth_7d: YouTube gives lifetime views only, so growth needs crawls over more than a week"]
    if views is None:
        notes.append("views_or_posts: YouTube gave no view count for this video")
    if short and not tagged:
        notes.append("platform: YouTube does not flag Shorts; this one is judged by its length and shape")
    return Sighting(
        platform="youtube_shorts" if short else "youtube",
        region=region,
        content_type="video",
        item=video.id,
        name=video.snippet.title,
        source_url=f"https://www.youtube.com/{'shorts/' if short else 'watch?v='}{video.id}",
        source_rank=source_rank,
        volume=views,
        unit=None if views is None else "views",
        lifetime_count=views,
        related_hashtags=hashtags,
        context=description[:_CONTEXT_LENGTH],
        notes=notes,
    )


def _is_brief(duration: str) -> bool:
    """Anything with hours or days, and a live stream's `P0D`, fails the pattern."""
    match = _DURATION.fullmatch(duration)
    return match is not None and 0 < int(match[1] or 0) * 60 + int(match[2] or 0) <= _LONGEST_SHORT
