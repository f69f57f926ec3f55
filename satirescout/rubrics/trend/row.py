"""Read any JSON value leniently as a trend record."""

from typing import get_args

from satirescout.core.json_values import as_number, as_object, as_text
from satirescout.records.trend import ContentType, TrendPlatform
from satirescout.rubrics.context import Context
from satirescout.rubrics.values import as_url, is_stamped

PLATFORMS: tuple[str, ...] = get_args(TrendPlatform)
CONTENT_TYPES: tuple[str, ...] = get_args(ContentType)
# A run with this many slips of a kind still scores 8 or 9.
FEW_SLIPS = 2


def service_of(platform: str) -> str:
    """Name a platform as arguments and sources do: `youtube` for `youtube_shorts`."""
    return platform.partition("_")[0]


def as_whole(value: object, lowest: int) -> int | None:
    return value if isinstance(value, int) and as_number(value) is not None and value >= lowest else None


class Row:
    """A value that is missing or unusable is None."""

    def __init__(self, record: object, reference: object, context: Context) -> None:
        self.raw = record
        self.top = top = as_object(record)
        self.reference = as_object(reference)
        self.context = context
        self.trend_id = as_text(top.get("trend_id"))
        self.platform = as_text(top.get("platform"))
        self.region = as_text(top.get("region"))
        self.content_type = as_text(top.get("content_type"))
        self.name = as_text(top.get("name"))
        self.rank = as_whole(top.get("rank"), 1)
        self.volume = as_number(top.get("views_or_posts"))
        self.growth = as_number(top.get("growth_7d"))
        self.link = as_text(top.get("source_url"))
        self.url = as_url(self.link)

    @property
    def is_ours(self) -> bool:
        return is_stamped(self.top, "trend") and bool(as_text(self.top.get("route")))
