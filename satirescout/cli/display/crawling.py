"""Run crawls with a progress line, then print the summary."""

import gc
import logging
from collections.abc import Sequence

from scrapy.settings import SETTINGS_PRIORITIES, Settings

from satirescout.analysis.privacy.lexicon import lexicon
from satirescout.cli.display.progress import Progress
from satirescout.cli.display.summary import show_summary
from satirescout.cli.display.terminal import error_console
from satirescout.runner import Crawl, FollowUp, run
from satirescout.runner.result import CrawlResult

# Their lists of versions and components would bury the summary. Scrapy's closing stats are not among them.
_CHATTY_LOGGERS = (
    "alembic.runtime.migration",
    "alembic.runtime.plugins",
    "scrapy.addons",
    "scrapy.core.engine",
    "scrapy.crawler",
    "scrapy.extensions.feedexport",
    "scrapy.extensions.memusage",
    "scrapy.middleware",
    "scrapy.utils.log",
    "scrapy_fake_useragent.middleware",
)


def _is_trouble(record: logging.LogRecord) -> bool:
    return record.levelno >= logging.WARNING


def _has_something_to_count(record: logging.LogRecord) -> bool:
    """When no file could even be read, the one line that says why is all there is to tell."""
    sources = getattr(getattr(record, "spider", None), "sources", None)
    return not sources or not all(source.path and source.failure and not source.read for source in sources)


def crawl_with_progress(
    crawls: Sequence[Crawl], settings: Settings, follow_up: FollowUp | None = None
) -> list[CrawlResult]:
    """Choosing a log level or a log file brings back Scrapy's whole log."""
    if (settings.getpriority("LOG_LEVEL") or 0) < SETTINGS_PRIORITIES["cmdline"] and not settings["LOG_FILE"]:
        for name in _CHATTY_LOGGERS:
            logging.getLogger(name).addFilter(_is_trouble)
        logging.getLogger("scrapy.statscollectors").addFilter(_has_something_to_count)
    lexicon()  # By far the most references that the collector would have to follow.
    gc.freeze()  # What has been loaded stays, and need not be searched for cycles again.
    progress = Progress(error_console())
    try:
        return run(crawls, settings, watch=progress, follow_up=follow_up)
    finally:
        progress.close()


def crawl_and_show(crawls: Sequence[Crawl], settings: Settings) -> list[CrawlResult]:
    results = crawl_with_progress(crawls, settings)
    for result in results:
        show_summary(error_console(), result)
    return results
