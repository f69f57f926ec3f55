"""Group trend records by platform, region, theme and name, for the trend report."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from satirescout.analysis.trends import direction_of
from satirescout.records import Trend

GROWING = ("breakout", "rising")
# These routes answer for whatever they are asked, so a name on them is no sign of spread.
_LOOK_UPS = ("interest", "hashtag_search")


def _grouped(trends: Iterable[Trend], keys: Callable[[Trend], Iterable[str]]) -> dict[str, list[Trend]]:
    groups = defaultdict(list)
    for trend in trends:
        for key in keys(trend):
            groups[key].append(trend)
    return dict(groups)


@dataclass(frozen=True, slots=True)
class Group:
    """The trends of one platform, region, theme or name."""

    name: str
    trends: list[Trend]
    region: str | None = None
    """Set for a theme's growth in one region."""

    @property
    def measured(self) -> list[Trend]:
        return [trend for trend in self.trends if trend.growth_7d is not None]

    @property
    def growth(self) -> float | None:
        """Return the median growth, since one capped or tiny-based ratio would swamp a mean."""
        return median(trend.growth_7d or 0 for trend in self.measured) if self.measured else None

    @property
    def direction(self) -> str:
        return direction_of(self.growth)

    @property
    def directions(self) -> Counter[str]:
        return Counter(trend.direction for trend in self.trends)

    @property
    def fastest(self) -> Trend | None:
        """Find the fastest trend that is really growing, preferring one whose figures can be trusted."""
        growing = [trend for trend in self.trends if trend.direction in GROWING]
        return max(growing, key=lambda trend: (trend.confidence != "low", trend.growth_7d or 0), default=None)

    @property
    def largest(self) -> list[Trend]:
        """Find the largest trend for each unit, since views, posts and searches do not compare."""
        by_unit = _grouped(
            self.trends, lambda trend: [trend.unit] if trend.unit and trend.views_or_posts else []
        )
        return [max(trends, key=lambda trend: trend.views_or_posts or 0) for trends in by_unit.values()]

    @property
    def platforms(self) -> list[str]:
        return list(dict.fromkeys(trend.platform for trend in self.trends))

    def top(self, count: int) -> list[Trend]:
        """List the first `count` of each region and content type."""
        lists = _grouped(self.trends, lambda trend: [f"{trend.region} {trend.content_type}"])
        return [
            trend for _, each in sorted(lists.items()) for trend in sorted(each, key=lambda t: t.rank)[:count]
        ]


def by_platform(trends: Sequence[Trend]) -> list[Group]:
    return [Group(*each) for each in sorted(_grouped(trends, lambda trend: [trend.platform]).items())]


def by_region(trends: Sequence[Trend]) -> list[Group]:
    groups = _grouped(trends, lambda trend: [trend.region])
    return [Group(*each) for each in sorted(groups.items(), key=lambda each: (each[0] == "UNKNOWN", each[0]))]


def by_theme(trends: Sequence[Trend]) -> list[Group]:
    """Group by theme and by each region where it is measured, fastest first and unmeasured themes last.

    A median over regions would hide a theme that rises in one and fades in another.
    """
    groups = []
    for name, carrying in _grouped(trends, lambda trend: trend.themes).items():
        regional = [Group(name, each.trends, each.name) for each in by_region(carrying) if each.measured]
        groups += regional or [Group(name, carrying)]
    return sorted(groups, key=lambda group: (group.growth is None, -(group.growth or 0), -len(group.trends)))


def _is_charted(trend: Trend) -> bool:
    """X counts any hashtag that it is asked about; only those on its list have a place there."""
    only_counted = trend.platform == "x" and trend.route == "api" and trend.source_rank is None
    return trend.route not in _LOOK_UPS and not only_counted


def on_several_platforms(trends: Sequence[Trend]) -> list[Group]:
    """Group by name across platforms. `#WerewolfMate` is `werewolf mate`, and Shorts is YouTube."""
    charted = filter(_is_charted, trends)
    groups = _grouped(charted, lambda trend: filter(None, [re.sub(r"[\W_]+", "", trend.name.casefold())]))
    shared = [
        Group(each[0].name, list({trend.platform: trend for trend in reversed(each)}.values())[::-1])
        for each in groups.values()
        if len({trend.platform.partition("_")[0] for trend in each}) > 1
    ]
    return sorted(shared, key=lambda group: -len(group.trends))
