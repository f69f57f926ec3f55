"""Feed export that owns up to a failed write."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider
from scrapy.extensions.feedexport import FeedExporter, FeedSlot, FileFeedStorage

from satirescout.core.errors import OutputError
from satirescout.core.files.write import (
    check_writable,
    describe_write_error,
    repair_last_line,
    repair_last_row,
)
from satirescout.extensions.formats import JSONL_FORMATS
from satirescout.extensions.shutdown_workaround import close_soon


def local_path(slot: FeedSlot) -> Path | None:
    return Path(slot.storage.path) if isinstance(slot.storage, FileFeedStorage) else None


def grows_line_by_line(slot: FeedSlot) -> bool:
    """A half-written array or archive is no use, and a rerun replaces an -O file."""
    options = slot.feed_options
    appended = slot.uri == "stdout:" or (local_path(slot) is not None and not options.get("overwrite"))
    return appended and slot.format in (*JSONL_FORMATS, "csv") and "postprocessing" not in options


class CheckedFeedExporter(FeedExporter):
    """Scrapy logs a failed write and goes on to exit 0. This stops the crawl, and keeps the cause."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.failure: str | None = None

    def open_spider(self, spider: Spider) -> None:
        super().open_spider(spider)
        try:
            for slot in self.slots:
                self._check(slot)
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
            for slot in self.slots:
                if slot.file is not None:
                    slot.finish_exporting()
                    getattr(slot.file, "flush", bool)()
        except OSError as error:
            self._fail(error)
        if self.failure:
            for slot in self.slots:
                self._abandon(slot)
            self.slots = []
        await super().close_spider(spider)
        self.has_failed()

    def has_failed(self) -> bool:
        stats = self.crawler.stats.get_stats()
        if not self.failure and any(name.startswith("feedexport/failed_count/") for name in stats):
            self.failure = "a feed could not be stored; see the log"
        return self.failure is not None

    def deliver_so_far(self) -> bool:
        """Flushes. True when what has been exported is now safe, whatever becomes of this run or the next."""
        if self.failure or not all(map(grows_line_by_line, self.slots)):
            return False
        try:
            for slot in self.slots:
                if slot.file is not None:
                    slot.file.flush()
                    if (path := local_path(slot)) and path.is_file():
                        os.fsync(slot.file.fileno())
        except OSError as error:
            self._fail(error)
            close_soon(self.crawler, "feed_error")
        return self.failure is None

    def write_empty_feeds(self) -> None:
        """For a run that succeeded with nothing to keep. A failed one must leave yesterday's file alone."""
        for slot in self.slots:
            if slot.itemcount == 0 and slot.batch_id == 1 and (local_path(slot) or slot.uri == "stdout:"):
                slot.start_exporting()
                slot.finish_exporting()
                slot.storage.store(self._get_file(slot))

    def _check(self, slot: FeedSlot) -> None:
        path = local_path(slot)
        if path is None:
            return
        check_writable(path)
        inputs = filter(None, (source.path for source in getattr(self.crawler.spider, "sources", ())))
        if path.exists() and any(each.exists() and each.samefile(path) for each in inputs):
            raise OutputError(f"cannot write {path}: it is the file being read")
        if (
            slot.format == "json"
            and not slot.feed_options.get("overwrite")
            and path.is_file()
            and path.stat().st_size
        ):
            raise OutputError(
                f"cannot append to the JSON array in {path}: use -O to replace it, or a .jsonl file"
            )
        if grows_line_by_line(slot) and path.is_file():
            (repair_last_row if slot.format == "csv" else repair_last_line)(path)

    def _fail(self, error: Exception) -> None:
        feeds = ", ".join(slot.uri for slot in self.slots)
        if isinstance(error, OSError):
            cause = describe_write_error(feeds, error)
        elif isinstance(error, OutputError):
            cause = str(error)
        else:
            cause = f"cannot write {feeds}: its exporter failed ({type(error).__name__}: {error})"
        self.failure = self.failure or cause

    def _abandon(self, slot: FeedSlot) -> None:
        if slot.file is not None and local_path(slot):
            with suppress(OSError):
                slot.file.close()
