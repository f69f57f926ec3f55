"""Start the reactor once, run any number of crawls, and return their results."""

import asyncio
import logging
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from scrapy import Spider
from scrapy.crawler import AsyncCrawlerProcess, Crawler
from scrapy.settings import SETTINGS_PRIORITIES, Settings

from satirescout.core.config import Config
from satirescout.core.errors import UsageError, suggest
from satirescout.core.files.write import check_writable
from satirescout.core.plugins import WHERE_TO_NAME
from satirescout.rubrics.grading import all_rubrics
from satirescout.runner.result import CrawlResult, build_result
from satirescout.runner.run_files import UNDER_RUNNER, write_run_files
from satirescout.runner.shutdown import check_ended, stoppable
from satirescout.spiders.base import ScoutSpider
from satirescout.spiders.registry import spider_classes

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
    settings.setdict({**(overrides or {}), UNDER_RUNNER: True}, priority="cmdline")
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
    settings.set(UNDER_RUNNER, True, priority="cmdline")
    config = Config.load(settings)
    all_rubrics(config.plugin)  # Loaded now, so that a broken plug-in is one line and not a traceback.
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
    results: list[CrawlResult] = []
    problems: list[Exception] = []

    def go_on() -> None:
        if not follow_up or not all(map(_has_finished, tasks, tasks.values())):
            return
        try:
            results.extend(map(build_result, crawlers[len(results) :]))
            if crawl := follow_up(results):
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
        results.extend(map(build_result, crawlers[len(results) :]))
        write_run_files(config, crawlers, results[: len(crawls)])
    return results


def _has_finished(crawler: Crawler, task: "asyncio.Task[None]") -> bool:
    """Tell a crawl that ended by itself from one that failed or was stopped by a signal."""
    return (
        not task.cancelled()
        and not task.exception()
        and crawler.stats.get_value("finish_reason") != "shutdown"
    )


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
    settings = process.settings.copy()
    settings.setdict(dict(crawl.settings), priority="cmdline")
    spider_class = crawl.spider
    if isinstance(spider_class, str):
        loader = process.spider_loader
        known = spider_classes(Config.load(settings)) | {name: loader.load(name) for name in loader.list()}
        if spider_class not in known:
            raise UsageError(
                f"unknown spider {spider_class!r}: {suggest(spider_class, known)}. {WHERE_TO_NAME}"
            )
        spider_class = known[spider_class]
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
