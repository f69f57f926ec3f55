"""Build a finished crawl's result, and the exit status that it earns."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from scrapy.crawler import Crawler

from satirescout.core.errors import ExitStatus, OutputError
from satirescout.core.files.write import describe_write_error
from satirescout.extensions.feed_export import CheckedFeedExporter
from satirescout.extensions.library_writer import LibraryWriter
from satirescout.extensions.plain_run import run_of
from satirescout.extensions.run_grade import GradedRun, RunGrade
from satirescout.extensions.top_items import TopItems
from satirescout.middlewares.scrapy_internals import feeds_of
from satirescout.records import Grade, Record
from satirescout.spiders.progress import SourceProgress


@dataclass(slots=True)
class CrawlResult:
    crawler: Crawler
    spider: str
    stats: dict[str, Any]
    sources: list[SourceProgress]
    graded: list[GradedRun]
    """By the bundled rubric first, then by a team's own."""
    highlights: list[Record]
    feeds: list[str]
    replayed: str | None = None
    made_up: bool = False
    errors: list[str] = field(default_factory=list)
    """Output that could not be written."""

    @property
    def kept(self) -> int:
        return sum(source.kept for source in self.sources)

    @property
    def under_target(self) -> bool:
        return any(each.fails_gate for each in self.graded)

    @property
    def grade(self) -> Grade | None:
        return self.graded[0].grade if self.graded else None

    @property
    def nothing_read(self) -> bool:
        return not any(source.answered for source in self.sources)

    @property
    def exit_status(self) -> ExitStatus:
        return exit_status([self])


def build_result(crawler: Crawler) -> CrawlResult:
    """Build a finished crawl's result, and write its empty feeds if it succeeded with nothing to keep."""
    run = run_of(crawler)
    feeds = crawler.get_extension(CheckedFeedExporter)
    grading, highlights = crawler.get_extension(RunGrade), crawler.get_extension(TopItems)
    result = CrawlResult(
        crawler=crawler,
        spider=run.name,
        stats=crawler.stats.get_stats(),
        sources=run.sources,
        graded=grading.graded if grading else [],
        highlights=highlights.best if highlights else [],
        feeds=[feed.uri for feed in feeds_of(feeds)] if feeds else [],
        replayed=run.recording.name if run.recording else None,
        made_up=run.made_up,
    )
    if (saver := crawler.get_extension(LibraryWriter)) and saver.failure:
        result.errors.append(saver.failure)
    if feeds is None and crawler.settings.getdict("FEEDS"):
        result.errors.append("cannot write the feed: its format or storage is not supported")
    elif feeds and feeds.failure:
        result.errors.append(feeds.failure)
    elif feeds and result.exit_status == ExitStatus.OK:
        try:
            feeds.write_empty_feeds()
        except OutputError as error:
            result.errors.append(str(error))
        except OSError as error:
            result.errors.append(describe_write_error(", ".join(result.feeds), error))
    return result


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
    grades: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for result in results:
        for rubric in {name.split("/")[1] for name in result.stats if name.startswith("benchmark/")}:
            prefix = f"benchmark/{rubric}/"
            grades[prefix].append(
                {name: each for name, each in result.stats.items() if name.startswith(prefix)}
            )
        for name, value in result.stats.items():
            if name.startswith("benchmark/"):
                continue
            if name not in stats or name == "start_time":
                stats[name] = min(stats[name], value) if name in stats else value
            elif isinstance(value, int) and isinstance(stats[name], int) and not name.startswith("memusage"):
                stats[name] += value
            elif type(value) is type(stats[name]) and value is not None:
                stats[name] = max(stats[name], value)
    # Several spiders share the story rubric. The worst grade stands whole, as any blend would flatter it.
    for prefix, graded in grades.items():
        scored = [each for each in graded if each.get(f"{prefix}total") is not None]
        stats |= min(scored, key=itemgetter(f"{prefix}total"), default=graded[0])
    return dict(sorted(stats.items()))
