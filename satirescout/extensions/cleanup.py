"""Release a finished crawl's shared state, so that a process that runs many crawls does not grow."""

from scrapy import signals
from scrapy.crawler import Crawler

from satirescout.core.crawl_state import release
from satirescout.middlewares.component import Component


class ReleaseState(Component):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        crawler.signals.connect(self._engine_stopped, signals.engine_stopped)

    def _engine_stopped(self) -> None:
        release(self._crawler)
