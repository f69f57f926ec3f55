"""Export feeds, and fail the crawl on a write error."""

import os
from pathlib import Path
from typing import Any

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider
from scrapy.extensions.feedexport import FeedExporter, FileFeedStorage

from satirescout.core.errors import OutputError
from satirescout.core.files.write import (
    check_writable,
    describe_write_error,
    repair_last_line,
    repair_last_row,
)
from satirescout.extensions import feed_storage
from satirescout.extensions.formats import JSONL_FORMATS
from satirescout.extensions.shutdown_workaround import close_soon
from satirescout.middlewares.scrapy_internals import Feed, feeds_of, store_no_feeds


def local_path(feed: Feed) -> Path | None:
    return Path(feed.storage.path) if isinstance(feed.storage, FileFeedStorage) else None


def grows_line_by_line(feed: Feed) -> bool:
    """Tell whether a feed is appended to by whole lines, and so is usable at any moment."""
    options = feed.options
    appended = feed.uri == "stdout:" or (local_path(feed) is not None and not options.get("overwrite"))
    return appended and feed.format in (*JSONL_FORMATS, "csv") and "postprocessing" not in options


class CheckedFeedExporter(FeedExporter):
    """A FeedExporter that stops the crawl on a write error and keeps the cause. Scrapy's logs it and exits 0."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.failure: str | None = None

    def open_spider(self, spider: Spider) -> None:
        super().open_spider(spider)
        try:
            for feed in feeds_of(self):
                self._check(feed)
        except OutputError as error:
            self.failure = str(error)
            # Before any request: a polite crawl is slow, and would have been for nothing.
            raise CloseSpider("feed_error") from None

    def item_scraped(self, item: Any, spider: Spider) -> None:
        if self.failure:
            return
        try:
            super().item_scraped(item, spider)
        except Exception as error:
            self._fail(error)
            close_soon(self.crawler, "feed_error")

    async def close_spider(self, spider: Spider) -> None:
        try:
            for feed in feeds_of(self):
                if feed.file is not None:
                    feed.finish_exporting()
                    getattr(feed.file, "flush", bool)()
        except OSError as error:
            self._fail(error)
        if self.failure:
            for feed in feeds_of(self):
                if feed.file is not None and isinstance(feed.storage, feed_storage.FileFeedStorage):
                    feed.storage.discard()
            store_no_feeds(self)
        await super().close_spider(spider)
        self.has_failed()

    def has_failed(self) -> bool:
        stats = self.crawler.stats.get_stats()
        if not self.failure and any(name.startswith("feedexport/failed_count/") for name in stats):
            self.failure = "a feed could not be stored; see the log"
        return self.failure is not None

    def deliver_so_far(self) -> bool:
        """Flush the feeds. Return True if all exported so far is safe, whatever becomes of this run."""
        if self.failure or not all(map(grows_line_by_line, feeds_of(self))):
            return False
        try:
            for feed in feeds_of(self):
                if feed.file is not None:
                    feed.file.flush()
                    if (path := local_path(feed)) and path.is_file():
                        os.fsync(feed.file.fileno())
        except OSError as error:
            self._fail(error)
            close_soon(self.crawler, "feed_error")
        return self.failure is None

    def write_empty_feeds(self) -> None:
        """Write the empty feeds of a run that succeeded with nothing to keep. A failed run must not call this."""
        for feed in feeds_of(self):
            if feed.is_unwritten and (local_path(feed) or feed.uri == "stdout:"):
                feed.store_empty()

    def _check(self, feed: Feed) -> None:
        path = local_path(feed)
        if path is None:
            return
        check_writable(path)
        inputs = filter(None, (source.path for source in getattr(self.crawler.spider, "sources", ())))
        if path.exists() and any(each.exists() and each.samefile(path) for each in inputs):
            raise OutputError(f"cannot write {path}: it is the file being read")
        if (
            feed.format == "json"
            and not feed.options.get("overwrite")
            and path.is_file()
            and path.stat().st_size
        ):
            raise OutputError(
                f"cannot append to the JSON array in {path}: use -O to replace it, or a .jsonl file"
            )
        if grows_line_by_line(feed) and path.is_file():
            (repair_last_row if feed.format == "csv" else repair_last_line)(path)

    def _fail(self, error: Exception) -> None:
        feeds = ", ".join(feed.uri for feed in feeds_of(self))
        if isinstance(error, OSError):
            cause = describe_write_error(feeds, error)
        elif isinstance(error, OutputError):
            cause = str(error)
        else:
            cause = f"cannot write {feeds}: its exporter failed ({type(error).__name__}: {error})"
        self.failure = self.failure or cause
