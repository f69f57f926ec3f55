"""Define the base of the middlewares and extensions that Scrapy builds from a crawler."""

from typing import Self

from scrapy.crawler import Crawler


class Component:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)
