"""Let a crawl close while records from `start()` are still in the pipelines."""

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.utils.asyncio import call_later, create_looping_call
from scrapy.utils.defer import deferred_from_coro

from satirescout.middlewares.component import Component
from satirescout.middlewares.scrapy_internals import wake_closing_scraper

_INTERVAL = 0.1


def close_soon(crawler: Crawler, reason: str) -> None:
    """Close the crawl on the next loop turn. A signal handler that closed it directly would deadlock."""

    def close() -> None:
        if crawler.engine.spider is not None:
            deferred_from_coro(crawler.engine.close_spider_async(reason=reason))

    call_later(0, close)


class CloseWhenIdle(Component):
    """Poll a closing scraper, since Ctrl-C could otherwise hang for ever."""

    def __init__(self, crawler: Crawler) -> None:
        self._loop = create_looping_call(wake_closing_scraper, crawler)
        crawler.signals.connect(self._spider_opened, signals.spider_opened)
        crawler.signals.connect(self._spider_closed, signals.spider_closed)

    def _spider_opened(self) -> None:
        self._loop.start(_INTERVAL, now=False)

    def _spider_closed(self) -> None:
        if self._loop.running:
            self._loop.stop()
