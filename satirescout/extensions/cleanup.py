"""Release a finished crawl's shared state, so that a process that runs many crawls does not grow."""

from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler

from satirescout.core.crawl_state import release


class ReleaseState:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        crawler.signals.connect(self._engine_stopped, signals.engine_stopped)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def _engine_stopped(self) -> None:
        release(self._crawler)
