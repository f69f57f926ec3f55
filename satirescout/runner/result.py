"""How a crawl went, and the exit status that it earns."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from scrapy.crawler import Crawler

from satirescout.core.errors import ExitStatus
from satirescout.records import Grade, Record
from satirescout.spiders.progress import SourceProgress


@dataclass(slots=True)
class CrawlResult:
    crawler: Crawler
    spider: str
    stats: dict[str, Any]
    sources: list[SourceProgress]
    grade: Grade | None
    highlights: list[Record]
    feeds: list[str]
    replayed: str | None = None
    made_up: bool = False
    fail_under: float | None = None
    errors: list[str] = field(default_factory=list)
    """Output that could not be written."""

    @property
    def kept(self) -> int:
        return sum(source.kept for source in self.sources)

    @property
    def under_target(self) -> bool:
        total = self.grade.total if self.grade else None
        return total is not None and self.fail_under is not None and total < self.fail_under

    @property
    def nothing_read(self) -> bool:
        return not any(source.answered for source in self.sources)

    @property
    def exit_status(self) -> ExitStatus:
        return exit_status([self])


def exit_status(results: Iterable[CrawlResult]) -> ExitStatus:
    results = list(results)
    if any(result.errors for result in results) or all(result.nothing_read for result in results):
        return ExitStatus.FAILED
    if any(source.status == "failed" for result in results for source in result.sources):
        return ExitStatus.PARTIAL
    if any(result.under_target for result in results):
        return ExitStatus.UNDER_TARGET
    return ExitStatus.OK


def merged_stats(results: Iterable[CrawlResult]) -> dict[str, Any]:
    """One flat object for crawls that ran side by side: counts add up, and times span them all."""
    stats: dict[str, Any] = {}
    for result in results:
        for name, value in result.stats.items():
            if name not in stats or name == "start_time":
                stats[name] = min(stats[name], value) if name in stats else value
            elif isinstance(value, int) and isinstance(stats[name], int) and not name.startswith("memusage"):
                stats[name] += value
            elif type(value) is type(stats[name]) and value is not None:
                stats[name] = max(stats[name], value)
    return dict(sorted(stats.items()))
