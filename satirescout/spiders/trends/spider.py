"""Read what is rising on six platforms concurrently, for `scrapy crawl trends`."""

from collections.abc import AsyncGenerator
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from satirescout.analysis.themes import theme_finder
from satirescout.analysis.trends import HISTORY_DAYS, build_trends, observe
from satirescout.analysis.trends.selection import select_trends
from satirescout.core.config import REDACTED, Config
from satirescout.library.connection import library_of
from satirescout.records import Record, Trend
from satirescout.sources.exchange import ParseFailure
from satirescout.sources.trends.google.exports import read_export
from satirescout.sources.trends.model import Allowance, Query, ThemeSearch
from satirescout.sources.trends.platforms import PLATFORMS
from satirescout.sources.trends.tiktok import CREATIVE_CENTER, CREATIVE_CENTER_HOST
from satirescout.spiders.base import ScoutSpider
from satirescout.spiders.progress import Quota, SourceProgress, file_sources
from satirescout.spiders.trends.arguments import TrendsArguments
from satirescout.spiders.trends.platform import PlatformCrawl, PlatformResult

if TYPE_CHECKING:
    from satirescout.library.library import Library

Trends = AsyncGenerator[Trend | ParseFailure, None]

_NO_REGION = "UNKNOWN"
_X_BUDGET = "x_paid"


class TrendsSpider(ScoutSpider[TrendsArguments]):
    name = "trends"
    rubric = "trend"
    arguments_model = TrendsArguments
    reads_concurrently = True
    # A plug-in's pipelines are promised stories.
    custom_settings: ClassVar[dict[Any, Any]] = {"SATIRESCOUT_PLUGIN_PIPELINES": False}  # type: ignore[misc]

    @classmethod
    def scout_arguments(cls, given: dict[str, Any], config: Config) -> dict[str, Any]:
        return given | {"themes": "none"} if given.get("themes") == [] else given

    @classmethod
    def probes(cls) -> list[dict[str, Any]]:
        return [{"platform": name, "creative_center": False} for name in PLATFORMS]

    def plan_sources(self) -> list[SourceProgress]:
        self._themes = theme_finder(self.config.file)
        self._temporary: Library | None = None
        if self.arguments.file:
            return file_sources(self.arguments.file, {"": Quota(self.arguments.limit)})
        sources = []
        for name in self.arguments.platform:
            regions = self.arguments.region if PLATFORMS[name].regional else [_NO_REGION]
            quotas = {region: Quota(self.arguments.limit) for region in regions}
            sources.append(SourceProgress(name, quotas, requests_left=1 + 5 * len(regions)))
        return sources

    def quota_for(self, source: SourceProgress, record: Record) -> Quota:
        assert isinstance(record, Trend)
        return source.quotas.get(record.region) or super().quota_for(source, record)

    async def read_file(self, source: SourceProgress, path: Path) -> Trends:
        region = self.arguments.region[0] if "region" in self.arguments.model_fields_set else None
        result = PlatformResult()
        for row in read_export(path, self.started_at.date(), region):
            if isinstance(row, ParseFailure):
                yield row
            else:
                result.raw_trends.setdefault(row.trend_id, ("file", row))
        for trend in self._ranked_trends(result):
            yield trend

    async def read_live(self, source: SourceProgress) -> Trends:
        platform = PLATFORMS[source.name]
        allowances = {**platform.allowances, _X_BUDGET: Allowance(self.config.x_budget, counts_resends=True)}
        # A recording must hold every request that its replay, which remembers nothing, will make.
        uses_stored_ids = self.config.record is None
        crawl = PlatformCrawl(
            platform, source, self.fetch, self._library.kv, allowances, self.started_at, uses_stored_ids
        )
        answered = False
        for region in source.quotas:
            result = await crawl.gather(self._query(source.name, region))
            answered |= result.answered
            for quota, count in crawl.spent.items():
                self.crawler.stats.set_value(f"quota/{quota}", count)
            for broken in result.broken:
                yield broken
            for trend in self._ranked_trends(result):
                yield trend
        if not answered and not source.failure:
            source.status = "skipped"

    def closed(self, reason: str) -> None:
        super().closed(reason)
        if self._temporary:
            self._temporary.database.close()

    @cached_property
    def _keys(self) -> dict[str, str]:
        if self.recording is None:
            return self.config.keys
        return {
            **({} if self.made_up else self.config.keys),
            **dict.fromkeys(self.recording.key_names, REDACTED),
        }

    @property
    def _opted_in(self) -> frozenset[str]:
        """List the opt-in routes that may run. A replay sends nothing, so it reads whatever was recorded."""
        is_recorded = self.recording is not None and self.recording.holds(CREATIVE_CENTER_HOST)
        return frozenset([CREATIVE_CENTER] if is_recorded or self.arguments.creative_center else [])

    @property
    def _library(self) -> "Library":
        """Return the library for trend history: a temporary one for made-up data, or when there is none."""
        from satirescout.library.library import Library

        if not self.made_up and (library := library_of(self.crawler)):
            return library
        if self._temporary is None:
            self._temporary = Library()
            self._temporary.history.add(self.recording.history if self.recording else ())
        return self._temporary

    def _query(self, platform: str, region: str) -> Query:
        arguments = self.arguments
        themes = [ThemeSearch(name, *self._themes.search_terms(name)) for name in arguments.themes]
        if platform == "youtube" and arguments.channel and "themes" not in arguments.model_fields_set:
            themes = []
        return Query(
            region,
            self.started_at,
            arguments.limit,
            themes,
            arguments.channel,
            arguments.hashtag,
            self._keys,
            self._opted_in,
        )

    def _ranked_trends(self, result: PlatformResult) -> list[Trend]:
        """Rank and select trends here, since a pipeline that held the whole list until the end would hang."""
        now, history = self.started_at, self._library.history
        earlier = history.of(list(result.raw_trends), since=now - timedelta(days=HISTORY_DAYS))
        history.add(filter(None, (observe(raw_trend, now) for _, raw_trend in result.raw_trends.values())))
        trends = build_trends(list(result.raw_trends.values()), earlier, now, self._themes.find)
        asked_as = {key: row.asked_as for key, (_, row) in result.raw_trends.items() if row.asked_as}
        known = {trend.trend_id: trend for trend in trends if self.is_known(trend)}
        new = [trend for trend in trends if trend.trend_id not in known]
        # The known ones go first, so that they are counted as seen before `limit` is met.
        return [*known.values(), *select_trends(new, self.arguments.limit, asked_as)]
