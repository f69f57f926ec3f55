"""Share one `item_scraped` receiver, since Scrapy starts an asyncio task for each receiver of each item."""

from collections.abc import Callable

from scrapy import signals
from scrapy.crawler import Crawler

from satirescout.core.crawl_state import shared


class _Receiver:
    def __init__(self, crawler: Crawler) -> None:
        self.listeners: list[Callable[[object], None]] = []
        crawler.signals.connect(self._item_scraped, signals.item_scraped)

    def _item_scraped(self, item: object) -> None:
        for listener in self.listeners:
            listener(item)


def on_item_scraped(crawler: Crawler, listener: Callable[[object], None]) -> None:
    """Call a listener with each scraped item, which the feeds may not have yet. An error skips later listeners."""
    shared(crawler, _Receiver).listeners.append(listener)
