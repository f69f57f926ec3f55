"""Before the flags, in a crawl: run the models off the reactor, so that later steps find their answers cached."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Self

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from satirescout.analysis.analysers import analyser_for
from satirescout.core.config import Config
from satirescout.core.crawl_state import config_of
from satirescout.records import Trend
from satirescout.records.kinds import AnyRecord


class ReadPipeline:
    def __init__(self, config: Config) -> None:
        self._config = config
        # One story at a time keeps the records in order. The encoder spreads each over all cores.
        self._reader = ThreadPoolExecutor(1, "reader")

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        config = config_of(crawler)
        if config.engine == "builtin":
            raise NotConfigured
        if getattr(crawler.spider, "rubric", None) not in ("satire", "trend"):
            from satirescout.analysis.reader.model import load_model

            load_model()  # A damaged model stops the crawl before its first request.
        return cls(config)

    def close_spider(self) -> None:
        self._reader.shutdown(wait=False, cancel_futures=True)

    async def process_item(self, item: AnyRecord) -> AnyRecord:
        if not isinstance(item, Trend):
            await asyncio.wrap_future(self._reader.submit(analyser_for(item).read, item, self._config))
        return item
