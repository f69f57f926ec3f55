"""Lets a crawl close while records from `start()` are still in the pipelines."""

from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.utils.asyncio import call_later, create_looping_call
from scrapy.utils.defer import deferred_from_coro

_INTERVAL = 0.1


def close_soon(crawler: Crawler, reason: str) -> None:
    """For a signal handler, which closing would otherwise wait for."""

    def close() -> None:
        if crawler.engine.spider is not None:
            deferred_from_coro(crawler.engine.close_spider_async(reason=reason))

    call_later(0, close)


class CloseWhenSettled:
    """Scrapy 2.19 looks again at a closing scraper only when a response ends, so Ctrl-C could hang for ever.

    The scraper's slot is undocumented: tests that stop a crawl midway pin it.
    """

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._loop = create_looping_call(self._look)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        extension = cls(crawler)
        crawler.signals.connect(extension._spider_opened, signals.spider_opened)
        crawler.signals.connect(extension._spider_closed, signals.spider_closed)
        return extension

    def _spider_opened(self) -> None:
        self._loop.start(_INTERVAL, now=False)

    def _spider_closed(self) -> None:
        if self._loop.running:
            self._loop.stop()

    def _look(self) -> None:
        slot, spider = self._crawler.engine.scraper.slot, self._crawler.spider
        if slot and spider and slot.closing is not None and not slot.closing.called and slot.is_idle():
            slot.closing.callback(spider)
