"""Scrapy, with Spidermon checking each item against a schema: `PORT SUBREDDIT LIMIT OUT`."""

import json
import sys
from collections.abc import AsyncIterator, Iterator
from typing import Any

from scrapy import Request, Spider
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.http import Response

from benchmarks.baselines.items import Post, post_of
from benchmarks.baselines.stock_spider import QUIET


def inlined_schema() -> dict[str, Any]:
    """As a person would write it: following references would slow the peer down."""
    schema = Post.model_json_schema()
    schema["properties"] |= {name.lower(): part for name, part in schema.pop("$defs").items()}
    return schema


class ListingSpider(Spider):
    name = "peer"
    origin: str
    subreddit: str
    left: int

    async def start(self) -> AsyncIterator[Request]:
        url = f"{self.origin}/api/v1/access_token"
        yield Request(url, self.signed_in, method="POST", body="grant_type=client_credentials")

    def signed_in(self, response: Response) -> Request:
        self._headers = {"Authorization": f"bearer {json.loads(response.body)['access_token']}"}
        return self._page("")

    def _page(self, after: str) -> Request:
        url = f"{self.origin}/r/{self.subreddit}/new?limit=100{after and f'&after={after}'}"
        return Request(url, self.listed, headers=self._headers)

    def listed(self, response: Response) -> Iterator[Post | Request]:
        listing = json.loads(response.body)["data"]
        children = listing["children"][: self.left]
        self.left -= len(children)
        yield from (post_of(child["data"]) for child in children)
        if self.left and listing["after"]:
            yield self._page(listing["after"])


if __name__ == "__main__":
    port, subreddit, limit, output = sys.argv[1:]
    settings = {
        "FEEDS": {output: {"format": "jsonlines"}},
        "SPIDERMON_ENABLED": True,
        "EXTENSIONS": {"spidermon.contrib.scrapy.extensions.Spidermon": 500},
        "ITEM_PIPELINES": {"spidermon.contrib.scrapy.pipelines.ItemValidationPipeline": 800},
        "SPIDERMON_VALIDATION_SCHEMAS": [inlined_schema()],
        "SPIDERMON_VALIDATION_DROP_ITEMS_WITH_ERRORS": True,
    }
    process = AsyncCrawlerProcess(QUIET | settings)
    crawler = process.create_crawler(ListingSpider)
    process.crawl(crawler, origin=f"http://127.0.0.1:{port}", subreddit=subreddit, left=int(limit))
    process.start()
    if crawler.stats.get_value("spidermon/validation/items") != int(limit):
        sys.exit("Spidermon did not check every item")
