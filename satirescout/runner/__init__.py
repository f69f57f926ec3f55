"""Start the reactor once, run any number of crawls, and return their results."""

import asyncio
import json
import logging
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from scrapy import Spider
from scrapy.crawler import AsyncCrawlerProcess, Crawler
from scrapy.settings import SETTINGS_PRIORITIES, Settings

from satirescout.core.config import Config
from satirescout.core.errors import ExitStatus, OutputError, UsageError, suggest
from satirescout.core.files.write import check_writable, describe_write_error, write_whole
from satirescout.extensions.feed_export import CheckedFeedExporter
from satirescout.extensions.library_writer import LibraryWriter
from satirescout.extensions.recorder import Recorder
from satirescout.extensions.run_grade import RunGrade
from satirescout.extensions.top_items import TopItems
from satirescout.middlewares.har.entries import har_document
from satirescout.middlewares.scrapy_internals import feeds_of
from satirescout.records.fields import format_time
from satirescout.runner.result import CrawlResult, merged_stats
from satirescout.runner.shutdown import check_ended, stoppable
from satirescout.spiders.base import ScoutSpider

Watcher = Callable[[Sequence[Crawler]], None]
_WATCH_INTERVAL = 0.25


@dataclass(frozen=True, slots=True)
class Crawl:
    spider: str | type[Spider]
    arguments: Mapping[str, Any] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    """For this crawl alone, such as its FEEDS."""


FollowUp = Callable[[Sequence[CrawlResult]], Crawl | None]


def project_settings(overrides: Mapping[str, Any] | None = None) -> Settings:
    """Load the project's settings from any folder, under those of SCRAPY_SETTINGS_MODULE and `overrides`."""
    settings = Settings()
    settings.setmodule("satirescout.settings", priority="project")
    if module := os.environ.get("SCRAPY_SETTINGS_MODULE"):
        try:
            settings.setmodule(module, priority="project")
        except ImportError as error:
            raise UsageError(f"SCRAPY_SETTINGS_MODULE: {error}") from None
    settings.setdict(dict(overrides or {}), priority="cmdline")
    return settings


def run(
    crawls: Sequence[Crawl],
    settings: Settings | None = None,
    watch: Watcher | None = None,
    follow_up: FollowUp | None = None,
) -> list[CrawlResult]:
    """Run crawls and block until all are done. Twisted allows this once in a process.

    `follow_up` gets the results whenever all crawls have ended, and may return one more, whose stats stay apart.
    Raises UsageError or OutputError, before any request, for a bad argument, setting or output path.
    """
    settings = settings or project_settings()
    _check_scrapy_settings(settings)
    config = Config.load(settings)
    for path in filter(None, (config.stats_file, config.record)):
        check_writable(path)
    process = AsyncCrawlerProcess(settings)
    crawlers = [_build_crawler(process, crawl) for crawl in crawls]
    tasks = {
        crawler: process.crawl(crawler, **crawl.arguments)
        for crawler, crawl in zip(crawlers, crawls, strict=True)
    }
    if watch:
        _keep_watching(watch, crawlers)
    outcomes: list[CrawlResult] = []
    problems: list[Exception] = []

    def go_on() -> None:
        if not follow_up or not all(map(_has_finished, tasks, tasks.values())):
            return
        try:
            outcomes.extend(map(build_result, crawlers[len(outcomes) :]))
            if crawl := follow_up(outcomes):
                crawlers.append(crawler := _build_crawler(process, crawl))
                tasks[crawler] = process.crawl(crawler, **crawl.arguments)
                tasks[crawler].add_done_callback(ended)
        except Exception as error:  # The event loop would only log it.
            problems.append(error)

    def ended(task: "asyncio.Task[None]") -> None:
        waiting.discard(task)
        if not waiting:
            go_on()

    waiting = set(tasks.values())
    for task in waiting:
        task.add_done_callback(ended)
    with stoppable(tasks):
        process.start(install_signal_handlers=False)
        check_ended(tasks)
        if problems:
            raise problems[0]
        outcomes.extend(map(build_result, crawlers[len(outcomes) :]))
        _write_run_files(config, crawlers, outcomes[: len(crawls)])
    return outcomes


def _has_finished(crawler: Crawler, task: "asyncio.Task[None]") -> bool:
    """Tell a crawl that ended by itself from one that failed or was stopped by a signal."""
    return (
        not task.cancelled()
        and not task.exception()
        and crawler.stats.get_value("finish_reason") != "shutdown"
    )


def build_result(crawler: Crawler) -> CrawlResult:
    """Build a finished crawl's result, and write its empty feeds if it succeeded with nothing to keep."""
    spider = crawler.spider
    assert isinstance(spider, ScoutSpider)
    feeds = crawler.get_extension(CheckedFeedExporter)
    grading, highlights = crawler.get_extension(RunGrade), crawler.get_extension(TopItems)
    outcome = CrawlResult(
        crawler=crawler,
        spider=spider.name,
        stats=crawler.stats.get_stats(),
        sources=spider.sources,
        grade=grading.grade if grading else None,
        highlights=highlights.best if highlights else [],
        feeds=[feed.uri for feed in feeds_of(feeds)] if feeds else [],
        replayed=spider.recording.name if spider.recording else None,
        made_up=spider.made_up,
        fail_under=spider.config.fail_under.get(spider.rubric),
    )
    if (saver := crawler.get_extension(LibraryWriter)) and saver.failure:
        outcome.errors.append(saver.failure)
    if feeds is None and crawler.settings.getdict("FEEDS"):
        outcome.errors.append("cannot write the feed: its format or storage is not supported")
    elif feeds and feeds.failure:
        outcome.errors.append(feeds.failure)
    elif feeds and outcome.exit_status == ExitStatus.OK:
        try:
            feeds.write_empty_feeds()
        except OutputError as error:
            outcome.errors.append(str(error))
        except OSError as error:
            outcome.errors.append(describe_write_error(", ".join(outcome.feeds), error))
    return outcome


def _check_scrapy_settings(settings: Settings) -> None:
    """Validate `-s` values early. Scrapy meets a bad one only when a component reads it, with a traceback."""
    defaults = project_settings()
    for name in [name for name in settings if settings.getpriority(name) == SETTINGS_PRIORITIES["cmdline"]]:
        given, default = settings[name], defaults.get(name)
        if not isinstance(given, str) or given == default:
            continue
        try:
            if isinstance(default, bool):
                settings.getbool(name)
            elif isinstance(default, int | float):
                settings.getfloat(name)
            elif name == "SATIRESCOUT_RETRY_WAITS":
                list(map(float, settings.getlist(name)))
            elif name == "LOG_LEVEL":
                settings.set(name, logging.getLevelNamesMapping()[given.upper()], priority="cmdline")
        except (ValueError, KeyError):
            raise UsageError(f"bad setting {name}={given!r}: its default is {default}") from None


def _build_crawler(process: AsyncCrawlerProcess, crawl: Crawl) -> Crawler:
    names = process.spider_loader.list()
    if isinstance(crawl.spider, str) and crawl.spider not in names:
        raise UsageError(f"unknown spider {crawl.spider!r}: {suggest(crawl.spider, names)}")
    settings = process.settings.copy()
    settings.setdict(dict(crawl.settings), priority="cmdline")
    spider_class = process.spider_loader.load(crawl.spider) if isinstance(crawl.spider, str) else crawl.spider
    crawler = Crawler(spider_class, settings)
    if issubclass(spider_class, ScoutSpider):
        spider_class.arguments_model.parse(crawl.arguments, Config.load(crawler.settings))
    return crawler


def _keep_watching(watch: Watcher, crawlers: Sequence[Crawler]) -> None:
    def look() -> None:
        watch(crawlers)
        loop.call_later(_WATCH_INTERVAL, look)

    loop = asyncio.get_event_loop()
    loop.call_later(_WATCH_INTERVAL, look)


def _write_run_files(config: Config, crawlers: Sequence[Crawler], outcomes: Sequence[CrawlResult]) -> None:
    documents = []
    if config.stats_file:
        documents.append((config.stats_file, merged_stats(outcomes)))
    if config.record:
        recorders = filter(None, (crawler.get_extension(Recorder) for crawler in crawlers))
        entries = [entry for recorder in recorders for entry in recorder.entries]
        entries.sort(key=lambda entry: entry["startedDateTime"])
        first = crawlers[0].spider
        assert isinstance(first, ScoutSpider)
        documents.append(
            (
                config.record,
                har_document(entries, first.started_at, made_up=first.made_up, key_names=config.keys),
            )
        )
    for path, document in documents:
        try:
            write_whole(path, json.dumps(document, indent=1, default=_as_text).encode() + b"\n")
        except OutputError as error:
            outcomes[0].errors.append(str(error))


def _as_text(value: object) -> str:
    return format_time(value) if isinstance(value, datetime) else str(value)
