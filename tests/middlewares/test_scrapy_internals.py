"""Each use of undocumented Scrapy still does what it is used for, and is still needed."""

import asyncio
import re
import time

from pytest_twisted import ensureDeferred
from scrapy import Request, Spider, signals
from scrapy.crawler import CrawlerRunner
from scrapy.extensions.feedexport import FeedExporter

from satirescout.extensions.shutdown_workaround import close_soon
from satirescout.middlewares import scrapy_internals as internals
from tests.support.fixtures import ROOT
from tools.standin.server import Reply

PLAIN = {"TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False}


async def run(spider, **settings):
    runner = CrawlerRunner(PLAIN | settings)
    crawler = runner.create_crawler(spider)
    await runner.crawl(crawler)
    return crawler


@ensureDeferred
async def test_a_closing_scraper_shows_and_hangs_until_it_is_woken():
    seen = []

    class Closes:
        @classmethod
        def from_crawler(cls, crawler):
            cls.crawler = crawler
            return cls()

        async def process_item(self, item):
            seen.append(internals.is_closing(self.crawler))
            close_soon(self.crawler, "test")
            await asyncio.sleep(0.05)
            seen.append(internals.is_closing(self.crawler))
            asyncio.get_running_loop().call_later(0.1, self.wake)
            return item

        def wake(self):
            seen.append("hung" if self.crawler.engine.spider else "closed: the workaround can go")
            internals.wake_closing_scraper(self.crawler)

    class OneItem(Spider):
        name = "one"

        async def start(self):
            yield {}

    await run(OneItem, ITEM_PIPELINES={Closes: 1})
    assert seen == [False, True, "hung"]


@ensureDeferred
async def test_a_request_is_timed_from_its_sending_and_not_from_its_wait(serve):
    arrivals, sendings = [], []
    server = serve(lambda seen: arrivals.append(time.monotonic()) or Reply("ok"))

    class Two(Spider):
        name = "two"

        async def start(self):
            self.crawler.signals.connect(self.downloaded, signals.response_downloaded)
            for page in "ab":
                yield Request(f"https://forum.example/{page}")

        def downloaded(self, request):
            sendings.append(time.monotonic() - internals.seconds_since_sent(self.crawler, request))

        def parse(self, response):
            pass

    pace = {"DOWNLOAD_DELAY": 0.3, "DOWNLOAD_DELAY_JITTER": 0, "CONCURRENT_REQUESTS_PER_DOMAIN": 1}
    await run(Two, **server.settings | pace)
    assert sendings[1] - sendings[0] > 0.29
    assert sendings[1] < arrivals[1] + 0.01


@ensureDeferred
async def test_an_open_feed_can_be_filtered_stored_empty_and_abandoned(tmp_path):
    paths = [tmp_path / "filtered.json", tmp_path / "empty.json"]

    class Numbers(Spider):
        name = "numbers"

        async def start(self):
            filtered, empty = internals.feeds_of(self.crawler.get_extension(FeedExporter))
            assert (filtered.file, filtered.format, filtered.uri) == (None, "json", str(paths[0]))
            filtered.skip_when(lambda item: item["n"] == 1)
            empty.skip_when(lambda item: True)
            for n in range(3):
                yield {"n": n}

    feeds = {str(path): {"format": "json"} for path in paths}
    exporter = (await run(Numbers, FEEDS=feeds, FEED_STORE_EMPTY=False)).get_extension(FeedExporter)
    filtered, empty = internals.feeds_of(exporter)
    assert (filtered.is_unwritten, empty.is_unwritten, paths[1].exists()) == (False, True, False)
    empty.store_empty()
    assert ["".join(path.read_text().split()) for path in paths] == ['[{"n":0},{"n":2}]', "[]"]
    internals.store_no_feeds(exporter)
    assert internals.feeds_of(exporter) == []


def test_no_other_module_reaches_into_scrapy():
    internal = re.compile(
        r"engine\.(scraper|downloader|_)|FeedSlot|\b_get_file|(EXTENSIONS|MIDDLEWARES|HANDLERS)_BASE|vars\(crawler"
    )
    users = [
        path.name for path in (ROOT / "satirescout").rglob("*.py") if internal.search(path.read_text("utf-8"))
    ]
    assert users == ["scrapy_internals.py"]
