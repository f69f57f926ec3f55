"""Track the run of a plain Scrapy spider, so that it has a status like any of the bundled ones."""

import logging
from typing import Any

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem, NotConfigured
from twisted.python.failure import Failure

from satirescout.core.crawl_state import config_of
from satirescout.middlewares.component import Component
from satirescout.middlewares.har.replay import recording_of
from satirescout.middlewares.plain_requests import request_ended
from satirescout.pipelines.base import context_of
from satirescout.records.run import SourceReport
from satirescout.sources.exchange import Refusal
from satirescout.spiders.base import ScoutSpider
from satirescout.spiders.progress import Quota, SourceProgress

logger = logging.getLogger(__name__)


class PlainRun(Component):
    """The whole spider is one source, under the spider's name. It has the attributes of a `ScoutSpider`'s run."""

    def __init__(self, crawler: Crawler) -> None:
        if isinstance(crawler.spider, ScoutSpider):
            raise NotConfigured
        assert crawler.spider
        super().__init__(crawler)
        self.name: str = crawler.spider.name
        self.config = config_of(crawler)
        self.started_at = self.config.now()
        self.recording = recording_of(crawler)
        self.made_up = bool(self.recording and self.recording.made_up)
        self._source = SourceProgress(self.name, {"": Quota(0)})
        self.sources = [self._source]
        self._pages = 0
        crawler.signals.connect(self._request_ended, request_ended)
        crawler.signals.connect(self._item_scraped, signals.item_scraped)
        crawler.signals.connect(self._item_dropped, signals.item_dropped)
        crawler.signals.connect(self._item_error, signals.item_error)
        crawler.signals.connect(self._spider_error, signals.spider_error)
        crawler.signals.connect(self._spider_closed, signals.spider_closed)

    def stored_arguments(self) -> dict[str, Any]:
        """Give only the arguments that the pipelines obey. The spider's own may hold a password."""
        filters = context_of(self._crawler).filters
        return {"min_score": filters.min_score, "exclude_nsfw": filters.exclude_nsfw}

    def source_reports(self) -> list[SourceReport]:
        return [self._source.report()]

    def _request_ended(self, refusal: Refusal | None) -> None:
        if refusal:
            self._source.fail(str(refusal))
        else:
            self._pages += 1

    def _item_scraped(self) -> None:
        self._source.read += 1
        self._source.kept += 1

    def _item_dropped(self, exception: DropItem) -> None:
        reason, _, cause = str(exception).partition(": ")
        if reason == "invalid":
            self._source.count_unreadable(cause)
        else:
            self._source.read += 1

    def _item_error(self) -> None:
        self._source.fail("pipeline_error: a pipeline raised an error, and its record was lost. See the log.")

    def _spider_error(self, failure: Failure) -> None:
        self._source.fail(f"spider_error: the spider raised {type(failure.value).__name__}. See the log.")

    def _spider_closed(self, reason: str) -> None:
        source = self._source
        if source.unreadable and not source.read:
            source.fail(f"invalid: not one item was a story ({source.first_unreadable})")
        elif not source.read and self._pages:
            source.add_note(f"{self._pages:,} pages answered, but the spider yielded no story")
        if reason in (
            "shutdown",
            "closespider_errorcount",
            "memusage_exceeded",
            "feed_error",
            "library_error",
        ):
            source.fail(f"interrupted: the crawl was stopped ({reason}) before this was read to the end")
        source.exhausted = reason == "finished"
        source.finalize()
        source.redact(self.config.redact)
        for name, value in source.report().stats().items():
            self._crawler.stats.set_value(name, value)
        if source.failure:
            logger.error("%s was not wholly read: %s", self.name, source.failure)


def run_of(crawler: Crawler) -> ScoutSpider[Any] | PlainRun:
    """Find what holds a crawl's sources, clock and arguments, whichever kind of spider it has."""
    run = crawler.spider if isinstance(crawler.spider, ScoutSpider) else crawler.get_extension(PlainRun)
    assert run is not None, "the PlainRun extension is disabled"
    return run
