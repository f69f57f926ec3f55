"""What a trend platform declares, what it is asked, and what it finds."""

import hashlib
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Protocol

from satirescout.records.trend import Confidence, ContentType, TrendPlatform, Unit
from satirescout.sources.exchange import Answer, Ask, Broken, Refusal

CAPPED = "growth_7d is a lower bound"
"""How the note begins when a source caps its weekly change."""


@dataclass(frozen=True, slots=True)
class Sighting:
    """One trend as its source gave it. Growth, rank, themes and the forecast are settled later."""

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


@dataclass(frozen=True, slots=True)
class ThemeSearch:
    name: str
    phrase: str
    hashtag: str


@dataclass(frozen=True, slots=True)
class Query:
    region: str
    now: datetime
    limit: int = 50
    """How many trends are wanted; 0 is all."""
    themes: Sequence[ThemeSearch] = ()
    channels: Sequence[str] = ()
    hashtags: Sequence[str] = ()
    keys: Mapping[str, str] = field(default_factory=dict, repr=False)
    """By setting name."""


class Session(Protocol):
    """A route's whole view of the outside."""

    cookies: dict[str, str]
    """By site. They last for the run, over all its regions, and are never stored."""

    async def fetch(self, ask: Ask) -> Answer:
        """A good answer, after pacing and retries. Else it raises a Refusal."""

    def spend(self, quota: str, item: str | None = None) -> None:
        """Call before a metered request. Raises the Refusal `quota_spent` when there is no room left.

        A repeat of the same `item` within the quota's period is free.
        """

    def recall(self, key: str) -> str | None:
        """What `remember` stored, in this run or an earlier one."""

    def remember(self, key: str, value: str) -> None: ...

    def missed(self, part: str, refusal: Refusal, *, named: bool = False) -> None:
        """Reports that one part, such as the theme searches, was refused while the rest stands.

        A part that the user `named`, such as a channel, fails the platform.
        """

    def remark(self, text: str) -> None:
        """For the summary: something that is no failure."""


@dataclass(frozen=True, slots=True)
class Allowance:
    """At most `most` uses in any `days` days. With no `days`, in one run."""

    most: int
    days: int | None = None
    counts_resends: bool = False
    """Each retry or redirect of a request is one more use."""


@dataclass(frozen=True, slots=True)
class Route:
    name: str
    gather: Callable[[Query, Session], AsyncIterator[Sighting | Broken]]
    recognise: Callable[[Answer], Refusal | None]
    keys: tuple[str, ...] = ()
    """Settings that must all be set. A route with keys is a documented API."""
    regions: frozenset[str] | None = None
    """None is any region."""


@dataclass(frozen=True, slots=True)
class Platform:
    """`chains` are independent parts, such as a chart and theme searches. In each, the first working route serves."""

    name: str
    chains: tuple[tuple[Route, ...], ...]
    allowances: Mapping[str, Allowance] = field(default_factory=dict)
    regional: bool = True
    """False where the platform knows no regions, and is asked once."""
