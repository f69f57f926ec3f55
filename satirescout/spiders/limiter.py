"""Limit the items between a spider and the pipelines, so that `limit` is exact and memory is flat."""

import asyncio
from collections.abc import Iterable

from scrapy import signals
from scrapy.crawler import Crawler

from satirescout.middlewares.scrapy_internals import is_closing
from satirescout.spiders.progress import Quota, SourceProgress
from satirescout.spiders.scraped_items import on_item_scraped


class ItemLimiter:
    """Apply backpressure to `start()`. Items in flight count against `limit`, as their fate is known later."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._capacity = max(1, crawler.settings.getint("CONCURRENT_ITEMS"))
        self._in_flight: dict[int, tuple[SourceProgress, Quota]] = {}
        self._released = asyncio.Event()
        on_item_scraped(crawler, self._kept)
        crawler.signals.connect(self._lost, signals.item_dropped)
        crawler.signals.connect(self._crashed, signals.item_error)

    async def has_room(self, quotas: Iterable[Quota]) -> bool:
        """Wait until one more record of any of these quotas may pass. Return False if none ever will."""
        while True:
            unmet = [quota for quota in quotas if not quota.limit or quota.kept < quota.limit]
            if not unmet:
                return False
            if self._is_open() and any(
                not quota.limit or quota.kept + quota.in_flight < quota.limit for quota in unmet
            ):
                return True
            await self._next_release()

    def admit(self, record: object, source: SourceProgress, quota: Quota) -> None:
        quota.in_flight += 1
        self._in_flight[id(record)] = source, quota

    async def drain(self) -> None:
        while self._in_flight:
            await self._next_release()

    def _is_open(self) -> bool:
        # A closing engine goes on reading `start()`, and cancels it only once the pipelines are empty.
        return len(self._in_flight) < self._capacity and not is_closing(self._crawler)

    async def _next_release(self) -> None:
        self._released.clear()
        await self._released.wait()

    def _release(self, item: object) -> tuple[SourceProgress, Quota]:
        # A user's pipeline may hand on another object than it was given; records leave in the order they came.
        key = id(item) if id(item) in self._in_flight else next(iter(self._in_flight))
        source, quota = self._in_flight.pop(key)
        quota.in_flight -= 1
        self._released.set()
        return source, quota

    def _kept(self, item: object) -> None:
        source, quota = self._release(item)
        source.kept += 1
        quota.kept += 1

    def _lost(self, item: object) -> None:
        self._release(item)

    def _crashed(self, item: object) -> None:
        source, _ = self._release(item)
        source.fail("pipeline_error: a pipeline raised an error, and its record was lost. See the log.")
