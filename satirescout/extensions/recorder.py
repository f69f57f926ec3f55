"""Record a crawl's traffic for SATIRESCOUT_RECORD."""

from typing import Self

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from satirescout.core.crawl_state import config_of
from satirescout.middlewares.har.capture import exchange_ended
from satirescout.middlewares.har.entries import Entry


class Recorder:
    def __init__(self) -> None:
        self.entries: list[Entry] = []

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if config_of(crawler).record is None:
            raise NotConfigured
        recorder = cls()
        crawler.signals.connect(recorder._exchange_ended, exchange_ended)
        return recorder

    def _exchange_ended(self, entry: Entry) -> None:
        self.entries.append(entry)
