"""Model a trend as its source gave it, before growth, rank and themes are computed."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from satirescout.records.trend import Confidence, ContentType, TrendPlatform, Unit

CAPPED = "growth_7d is a lower bound"
"""How the note begins when a source caps its weekly change."""


@dataclass(frozen=True, slots=True)
class RawTrend:
    """One trend as its source gave it. Growth, rank, themes and the forecast are computed later."""

    platform: TrendPlatform
    region: str
    content_type: ContentType
    item: str
    """What stays the same from day to day and from route to route: a video's id, or a folded tag or phrase."""
    name: str
    source_url: str
    source_rank: int | None = None
    volume: int | None = None
    unit: Unit | None = None
    weekly_change: float | None = None
    """This week over last, where the source itself states it."""
    daily: Mapping[date, float] = field(default_factory=dict)
    """Activity on each whole day, on one scale."""
    window_count: int | None = None
    """Activity in the last seven days, comparable from one crawl to the next."""
    lifetime_count: int | None = None
    """A counter that only grows. Its gains are compared, never its values."""
    spike_percent: int | None = None
    related_hashtags: Sequence[str] = ()
    context: str = ""
    """More text that may show a theme, such as a caption."""
    searched_theme: str | None = None
    """Set when `name` is itself one of a theme's search phrases."""
    asked_as: str | None = None
    """The hashtag or channel by which the user asked for it."""
    confidence: Confidence = "high"
    """The most that the route deserves."""
    mirror_url: str | None = None
    notes: Sequence[str] = ()

    @property
    def trend_id(self) -> str:
        # A Short can be taken for a plain video on one day and not on the next, and is still the same video.
        service = self.platform.partition("_")[0]
        digest = hashlib.sha256(self.item.encode("utf-8", "replace")).hexdigest()[:12]
        return f"{service}-{self.region.lower()}-{self.content_type}-{digest}"
