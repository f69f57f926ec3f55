"""Stock Scrapy, from a file of posts to JSONL with no pipeline: `FILE OUT`."""

import json
import sys
from collections.abc import AsyncIterator
from pathlib import Path

from scrapy import Spider
from scrapy.crawler import AsyncCrawlerProcess

from benchmarks.baselines.items import Post, post_of

QUIET = {"LOG_LEVEL": "WARNING", "TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False}


class FileSpider(Spider):
    name = "stock"
    file: str

    async def start(self) -> AsyncIterator[Post]:
        with Path(self.file).open("rb") as lines:
            for line in lines:
                yield post_of(json.loads(line))


if __name__ == "__main__":
    process = AsyncCrawlerProcess(QUIET | {"FEEDS": {sys.argv[2]: {"format": "jsonlines"}}})
    process.crawl(FileSpider, file=sys.argv[1])
    process.start()
