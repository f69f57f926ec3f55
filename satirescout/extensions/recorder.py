"""Record a crawl's traffic for SATIRESCOUT_RECORD."""

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from satirescout.core.crawl_state import config_of
from satirescout.middlewares.component import Component
from satirescout.middlewares.har.capture import exchange_ended
from satirescout.middlewares.har.entries import Entry


class Recorder(Component):
    def __init__(self, crawler: Crawler) -> None:
        if config_of(crawler).record is None:
            raise NotConfigured
        self.entries: list[Entry] = []
        crawler.signals.connect(self._exchange_ended, exchange_ended)

    def _exchange_ended(self, entry: Entry) -> None:
        self.entries.append(entry)
