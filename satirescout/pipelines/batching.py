"""Takes items that arrive together through the steps together, one step at a time."""

import asyncio
import inspect
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from scrapy.pipelines import ItemPipelineManager

from satirescout.pipelines.base import BATCH_TEXTS, BasePipeline
from satirescout.records import RedditPost

# Scrapy hands over an item of `start()` every few turns of the event loop. A longer gap ends the batch.
_QUIET_TURNS = 5
# These count what has left the pipelines, so a batch would carry the crawl well past them.
_COUNTED_STOPS = ("CLOSESPIDER_ITEMCOUNT", "CLOSESPIDER_ERRORCOUNT")


@dataclass(slots=True)
class _Passage:
    item: Any
    error: Exception | None = None


@dataclass(slots=True)
class _Batch:
    passages: list[_Passage] = field(default_factory=list)
    texts: int = 0
    quiet_turns: int = 0
    done: asyncio.Event = field(default_factory=asyncio.Event)


class BatchingPipelineManager(ItemPipelineManager):
    """A step's code and tables stay in the processor's cache for a batch, and do not for a single item.

    Each step sees the same items in the same order either way. With a pipeline that is not a plain `BasePipeline`,
    items go one by one.
    """

    _filling: _Batch | None = None

    @cached_property
    def _may_batch(self) -> bool:
        if self.crawler is None or any(map(self.crawler.settings.getint, _COUNTED_STOPS)):
            return False
        return all(
            isinstance(getattr(method, "__self__", None), BasePipeline)
            and not inspect.iscoroutinefunction(method)
            and method not in self._mw_methods_requiring_spider
            for method in self.methods["process_item"]
        )

    async def process_item_async(self, item: Any) -> Any:
        if not self._may_batch:
            return await super().process_item_async(item)
        batch, passage = self._filling, _Passage(item)
        if batch is None or batch.texts >= BATCH_TEXTS:
            batch = self._filling = _Batch()
            asyncio.get_running_loop().call_soon(self._run_when_ready, batch)
        batch.passages.append(passage)
        batch.texts += 1 + (len(item.comments) if type(item) is RedditPost else 0)
        batch.quiet_turns = 0
        await batch.done.wait()
        if passage.error is not None:
            raise passage.error
        return passage.item

    def _run_when_ready(self, batch: _Batch) -> None:
        batch.quiet_turns += 1
        if batch.texts < BATCH_TEXTS and batch.quiet_turns < _QUIET_TURNS:
            asyncio.get_running_loop().call_soon(self._run_when_ready, batch)
            return
        if self._filling is batch:
            self._filling = None
        for step in filter(None, self.methods["process_item"]):
            for passage in batch.passages:
                if passage.error is None:
                    try:
                        passage.item = step(passage.item)
                    except Exception as error:
                        passage.error = error
        batch.done.set()
