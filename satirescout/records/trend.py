"""Model one trend on one platform and in one region, as seen by one crawl."""

from typing import Literal

from pydantic import BaseModel, Field

from satirescout.records.fields import OptionalText, Text, UtcTime
from satirescout.records.grade import Grade

TrendPlatform = Literal[
    "tiktok", "instagram_reels", "instagram", "youtube_shorts", "youtube", "x", "pinterest", "google_trends"
]
ContentType = Literal["hashtag", "audio", "effect", "video", "keyword"]
Direction = Literal["breakout", "rising", "steady", "declining", "unknown"]
Confidence = Literal["high", "medium", "low"]
Unit = Literal["views", "posts", "searches"]
GrowthBasis = Literal["source_change", "daily_series", "window_snapshots", "counter_snapshots"]


class Trend(BaseModel):
    """`grade` is None only until the pipelines have filled it."""

    schema_version: Literal[1] = 1
    kind: Literal["trend"] = "trend"
    trend_id: Text
    platform: TrendPlatform
    region: Text
    content_type: ContentType
    name: Text
    rank: int = Field(ge=1)
    source_rank: int | None = None
    views_or_posts: int | None = Field(default=None, ge=0)
    unit: Unit | None = None
    growth_7d: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    growth_basis: GrowthBasis | None = None
    spike_percent: int | None = None
    direction: Direction = "unknown"
    forecast_7d: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    themes: list[str] = Field(default_factory=list)
    related_hashtags: list[str] = Field(default_factory=list)
    confidence: Confidence = "low"
    source_url: Text
    mirror_url: OptionalText = None
    crawl_time: UtcTime
    route: OptionalText = None
    notes: list[str] = Field(default_factory=list)
    grade: Grade | None = None

    @property
    def id(self) -> str:
        return self.trend_id
