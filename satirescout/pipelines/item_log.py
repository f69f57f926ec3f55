"""Scrapy builds a log record for every item, even when the log's level will throw it away."""

from typing import Any, Self

from scrapy.crawler import Crawler
from scrapy.logformatter import LogFormatter


class ItemLogFormatter(LogFormatter):
    _shows_items = True

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        formatter = cls()
        formatter._shows_items = str(crawler.settings["LOG_LEVEL"]) in ("DEBUG", "10", "NOTSET", "0")
        return formatter

    def scraped(self, item: Any, response: Any, spider: Any) -> Any:
        return super().scraped(item, response, spider) if self._shows_items else None
