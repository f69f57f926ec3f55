"""Render the trend report as a JSON array, Markdown or one self-contained page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from satirescout.core import sample
from satirescout.core.config import Language
from satirescout.core.files.sanitize import json_bytes
from satirescout.records import Trend
from satirescout.records.raw_trend import CAPPED
from satirescout.records.run import SourceReport
from satirescout.reports.i18n import Phrases
from satirescout.reports.templating import render
from satirescout.reports.trend_findings import (
    GROWING,
    Group,
    by_platform,
    by_region,
    by_theme,
    on_several_platforms,
)

if TYPE_CHECKING:
    from satirescout.library.library import Library

FORMATS = ("md", "json", "html")
_TOP = 10
_RUNS_LOOKED_BACK = 30
_THEMES_TOLD = 3


@dataclass(frozen=True, slots=True)
class Takeaway:
    """A sentence, and the row that it rests on."""

    text: str
    trend: Trend | None = None


class TrendReport:
    def __init__(
        self,
        trends: Sequence[Trend],
        sources: Sequence[SourceReport] = (),
        lang: Language = "en",
        *,
        is_earlier: bool = False,
    ) -> None:
        """With `is_earlier`, `sources` are those of a later run, which kept nothing."""
        self.is_earlier = is_earlier
        self.trends = list(trends)
        self.troubled = [source for source in sources if source.status != "ok"]
        self.degraded = [source for source in sources if source.status == "ok" and source.partial]
        self.failed = [source for source in sources if source.status == "failed"]
        self.made_up = any(sample.NOTE in trend.notes for trend in trends)
        self.crawled = max((trend.crawl_time for trend in trends), default=None)
        self.platforms, self.regions = by_platform(trends), by_region(trends)
        self.themes, self.shared = by_theme(trends), on_several_platforms(trends)
        self._t = Phrases(lang)

    @property
    def rising(self) -> dict[str, float]:
        """Give each rising theme's growth in its best region. An export may be of any age, so does not count."""
        themes = by_theme([trend for trend in self.trends if trend.route != "file"])
        return {theme.name: theme.growth or 0 for theme in reversed(themes) if theme.direction in GROWING}

    def theme_label(self, theme: Group) -> str:
        name = self._t.term("theme", theme.name)
        if theme.region in (None, "UNKNOWN") or sum(each.name != "UNKNOWN" for each in self.regions) < 2:
            return name
        return self._t("trends.in_region", theme=name, region=theme.region)

    def dates(self, platform: Group) -> str:
        """Say when each region of a platform was last crawled."""
        days = {
            each.name: max(trend.crawl_time for trend in each.trends)[:10]
            for each in by_region(platform.trends)
        }
        if len(set(days.values())) == 1:
            return self._t("trends.as_of", when=max(days.values()))
        return self._t("trends.as_of", when=self._t.listed([f"{day} ({name})" for name, day in days.items()]))

    def render(self, form: str) -> str:
        if form == "json":
            return json_bytes([trend.model_dump(mode="json") for trend in self.trends], indent=2).decode()
        return render(f"trends.{form}", self._t.lang, report=self, top=_TOP)

    def volume(self, trend: Trend) -> str:
        if trend.views_or_posts is None:
            return "–"
        amount = self._t.amount(trend.views_or_posts)
        return self._t(f"unit.{trend.unit}", amount=amount) if trend.unit else amount

    @staticmethod
    def ratio(value: float | None) -> str:
        return "–" if value is None else f"{value:.2f}×"

    def growth(self, trend: Trend) -> str:
        return self.ratio(trend.growth_7d) + "+" * any(note.startswith(CAPPED) for note in trend.notes)

    def summary(self, group: Group) -> str:
        t = self._t
        directions = [
            t("trends.so_many", count=group.directions[name], direction=t.term("direction", name))
            for name in ("breakout", "rising", "steady", "declining")
            if group.directions[name]
        ]
        sentences = [t("trends.counted", count=len(group.trends))]
        sentences.append(
            t("trends.directions", directions=t.listed(directions)) if directions else t("trends.no_growth")
        )
        if weak := sum(trend.confidence == "low" for trend in group.trends):
            sentences.append(t("trends.weak", count=weak))
        return t("common.space").join(sentences)

    def highlights(self, region: Group) -> Iterator[Takeaway]:
        if fastest := region.fastest:
            yield self._about(fastest, "trends.fastest")
        for trend in region.largest:
            yield self._about(trend, "trends.largest")
        if not region.fastest and not region.largest:
            yield self._about(min(region.trends, key=lambda trend: trend.rank), "trends.first")

    def takeaways(self) -> Iterator[Takeaway]:
        t, everything = self._t, Group("", self.trends)
        if self.is_earlier and self.crawled:
            yield Takeaway(t("trends.earlier", when=self.crawled[:10]))
        gaining = [
            theme for theme in self.themes if theme.fastest and theme.direction in ("breakout", "rising")
        ]
        for theme in gaining[:_THEMES_TOLD]:
            yield self._about_theme(theme, "trends.theme_gains", theme.fastest)
        for theme in [each for each in self.themes if each.direction == "declining"][-1:]:
            yield self._about_theme(
                theme, "trends.theme_fades", min(theme.measured, key=lambda e: e.growth_7d or 0)
            )
        if self.trends and not gaining:
            yield Takeaway(t("trends.no_theme_gains" if self.themes else "trends.no_themes"))
        if fastest := everything.fastest:
            yield self._about(fastest, "trends.fastest")
        for trend in everything.largest[:1]:
            yield self._about(trend, "trends.largest")
        for group in self.shared[:1]:
            platforms = t.listed([t.term("platform", name) for name in group.platforms])
            yield Takeaway(t("trends.everywhere", platforms=platforms), group.trends[0])
        if self.trends and not fastest and not everything.largest:
            yield self._about(min(self.trends, key=lambda trend: trend.rank), "trends.first")
        if unknown := len(self.trends) - len(everything.measured):
            yield Takeaway(t("trends.unmeasured", count=unknown, total=len(self.trends)))
        if self.failed:
            states = [f"{source.name} ({t.source_state(source)})" for source in self.failed]
            yield Takeaway(t("trends.without", sources=t.listed(states)))

    def _about(self, trend: Trend, key: str) -> Takeaway:
        platform = self._t.term("platform", trend.platform)
        text = self._t(key, platform=platform, growth=self.growth(trend), volume=self.volume(trend))
        return Takeaway(text, trend)

    def _about_theme(self, theme: Group, key: str, example: Trend | None) -> Takeaway:
        name = self.theme_label(theme)
        return Takeaway(
            self._t(key, theme=name, growth=self.ratio(theme.growth), count=len(theme.measured)), example
        )


def latest_report(library: "Library", lang: Language) -> TrendReport | None:
    """Report each platform and region's latest figures, with each source's status in the last run that asked it."""
    runs, trends = library.runs.latest("trends", count=_RUNS_LOOKED_BACK), library.records.latest_trends()
    if not runs:
        return TrendReport(trends, lang=lang) if trends else None
    day = runs[0].started_at[:10]
    of_day = [run for run in reversed(runs) if run.started_at[:10] == day]
    sources = {source.name: source for run in of_day for source in run.sources}
    is_earlier = bool(trends) and all(trend.crawl_time[:10] < day for trend in trends)
    return TrendReport(trends, list(sources.values()), lang, is_earlier=is_earlier)
