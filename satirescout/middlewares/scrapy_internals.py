"""Hold every use of undocumented Scrapy, each with its reason.

tests/middlewares/test_scrapy_internals.py fails if Scrapy changes any of them.
"""

import time
from collections.abc import Callable
from typing import IO, Any

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedExporter, FeedSlot, ItemFilter


def is_closing(crawler: Crawler) -> bool:
    """Tell whether the crawl has begun to close. No signal says so, and the engine goes on reading `start()`."""
    slot = crawler.engine.scraper.slot
    return slot is not None and slot.closing is not None


def wake_closing_scraper(crawler: Crawler) -> None:
    """Let a closing scraper finish once its pipelines are empty.

    Scrapy looks again only when a response ends, so it hangs if the last items came from `start()`.
    """
    slot, spider = crawler.engine.scraper.slot, crawler.spider
    if slot and spider and slot.closing is not None and not slot.closing.called and slot.is_idle():
        slot.closing.callback(spider)


def seconds_since_sent(crawler: Crawler, request: Request) -> float:
    """Time a request from its sending. No signal marks that, and a failed one has no `download_latency`."""
    return time.monotonic() - crawler.engine.downloader.slots[request.meta["download_slot"]].lastseen


class Feed:
    """One open feed. Scrapy's signals show a feed only once it is closed, too late to check or flush it."""

    def __init__(self, slot: FeedSlot) -> None:
        self._slot = slot
        self.uri, self.format, self.options = slot.uri, slot.format, slot.feed_options
        self.storage = slot.storage

    @property
    def file(self) -> IO[bytes] | None:
        """None until the first item."""
        return self._slot.file

    @property
    def is_unwritten(self) -> bool:
        return self._slot.itemcount == 0 and self._slot.batch_id == 1

    def finish_exporting(self) -> None:
        self._slot.finish_exporting()

    def store_empty(self) -> None:
        self._slot.start_exporting()
        self._slot.finish_exporting()
        self.storage.store(FeedExporter._get_file(self._slot))

    def skip_when(self, skips: Callable[[Any], bool]) -> None:
        self._slot.filter = _Skipping(self._slot.filter, skips)


class _Skipping(ItemFilter):
    def __init__(self, wanted: ItemFilter, skips: Callable[[Any], bool]) -> None:
        self._wanted, self._skips = wanted, skips

    def accepts(self, item: Any) -> bool:
        return not self._skips(item) and self._wanted.accepts(item)


def feeds_of(exporter: FeedExporter) -> list[Feed]:
    return list(map(Feed, exporter.slots))


def store_no_feeds(exporter: FeedExporter) -> None:
    """Keep the exporter from storing a half-written feed when it closes."""
    exporter.slots = []
