"""Define the base spider: typed arguments, the item limiter, fetching, and each source's status."""

import logging
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from dataclasses import fields
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings

from satirescout.core import sample
from satirescout.core.config import Config
from satirescout.core.crawl_state import config_of
from satirescout.core.errors import SatireScoutError, UsageError
from satirescout.library.keys import key_of
from satirescout.middlewares.budget import FREE_KEY
from satirescout.middlewares.download_errors import refusal_for
from satirescout.middlewares.har.recording import open_recording
from satirescout.middlewares.har.replay import recording_of, switch_to_replay
from satirescout.middlewares.policy import META_KEY, USUAL_DELAY, RequestPolicy, response_of
from satirescout.pipelines.base import Filters, context_of
from satirescout.pipelines.filter import drop_reason
from satirescout.records import Record
from satirescout.records.run import SourceReport, without_folders
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, SourceResponse
from satirescout.spiders.arguments import SpiderArguments
from satirescout.spiders.circuit_breaker import CircuitBreaker
from satirescout.spiders.concurrency import merge_streams
from satirescout.spiders.limiter import ItemLimiter
from satirescout.spiders.progress import Quota, SourceProgress

logger = logging.getLogger(__name__)

# Gaps of 2-3 s on each host.
_PER_HOST_DELAY: dict[Any, Any] = {"DOWNLOAD_DELAY": 2.5, "DOWNLOAD_DELAY_JITTER": 0.2}

ArgumentsT = TypeVar("ArgumentsT", bound=SpiderArguments)
Records = AsyncGenerator[Record | ParseFailure, None]


class Fetch(Protocol):
    async def __call__(
        self, source_request: SourceRequest, policy: RequestPolicy, *, free: bool = False
    ) -> SourceResponse: ...


class ScoutSpider(Spider, Generic[ArgumentsT]):
    """A subclass plans its sources and reads each as plain sequential code, awaiting `fetch`."""

    rubric: ClassVar[str]
    arguments_model: type[ArgumentsT]
    reads_concurrently: ClassVar[bool] = False

    def __init__(self, crawler: Crawler, /, **given: Any) -> None:
        super().__init__(self.name or type(self).__name__)
        self.config = config_of(crawler)
        self.started_at = self.config.now()
        self.arguments = self.arguments_model.parse(given, self.config)
        self.command = ascii((self.name, sorted(given.items())))
        self.request_budget = self.arguments.max_requests
        self.recording = recording_of(crawler)
        self.made_up = bool(self.recording and self.recording.made_up)
        self.only_new = self.arguments.only_new
        if self.only_new and self.config.library_is_off:
            raise UsageError("only_new needs a library, and SATIRESCOUT_LIBRARY is off")
        self.filters = Filters(**self.arguments.model_dump(include={each.name for each in fields(Filters)}))
        self.breaker = CircuitBreaker()
        self.sources = self.plan_sources()
        self._limiter = ItemLimiter(crawler)

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        return super().from_crawler(crawler, crawler, **kwargs)

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        if cls.reads_concurrently and settings["DOWNLOAD_DELAY"] == USUAL_DELAY:
            settings.setdict(_PER_HOST_DELAY, priority="spider")
        if replay := Config.load(settings).replay:
            switch_to_replay(settings, open_recording(replay))

    @classmethod
    def scout_arguments(cls, given: dict[str, Any], config: Config) -> dict[str, Any] | None:
        """Complete the arguments in the config's table for the scout. None leaves the spider out of it."""
        return given

    @classmethod
    def probes(cls) -> list[dict[str, Any]]:
        """List the arguments of each source that `doctor` asks once."""
        return []

    def plan_sources(self) -> list[SourceProgress]:
        raise NotImplementedError

    def read(self, source: SourceProgress) -> Records:
        """Yield until the source ends or raises a Refusal. The generator is closed once `limit` is met."""
        if source.path is None:
            return self.read_live(source)
        source.route = "file"
        return self.read_file(source, source.path)

    def read_live(self, source: SourceProgress) -> Records:
        raise NotImplementedError

    def read_file(self, source: SourceProgress, path: Path) -> Records:
        raise NotImplementedError

    def quota_for(self, source: SourceProgress, record: Record) -> Quota:
        return next(iter(source.quotas.values()))

    def requests_left(self) -> float:
        left = [source.requests_left for source in self.sources]
        return max(left) if self.reads_concurrently else sum(left)

    def is_known(self, record: Record) -> bool:
        """Tell whether `only_new` will drop a record."""
        return context_of(self.crawler).is_stored(key_of(record))

    def will_keep(self, row: Record | ParseFailure) -> bool:
        """Foresee the filters, so that no request is spent on a record that is then dropped."""
        return not (isinstance(row, ParseFailure) or drop_reason(row, self.filters) or self.is_known(row))

    def stored_arguments(self) -> dict[str, Any]:
        return self.arguments.model_dump(mode="json")

    def source_reports(self) -> list[SourceReport]:
        return [source.report() for source in self.sources]

    async def start(self) -> AsyncIterator[Any]:
        streams = [self._account_for(source) for source in self.sources]
        if self.reads_concurrently and not any(source.path for source in self.sources):
            streams = [merge_streams(streams)]
        for stream in streams:
            async with aclosing(stream) as records:
                async for record in records:
                    yield record

    async def fetch(
        self, source_request: SourceRequest, policy: RequestPolicy, *, free: bool = False
    ) -> SourceResponse:
        """Download a request, with any retries and redirects. Raise a Refusal unless the response is good."""
        await self._limiter.drain()
        meta = {META_KEY: policy, FREE_KEY: free, "dont_obey_robotstxt": policy.documented}
        request = Request(
            source_request.url,
            method=source_request.method,
            headers=dict(source_request.headers),
            body=source_request.body,
            meta=meta,
        )
        try:
            response = response_of(await self.crawler.engine.download_async(request))
        except Exception as error:
            raise refusal_for(error, source_request.url) from None
        if refusal := policy.detect_refusal(response):
            raise refusal
        return response

    def count_dropped(self, source: SourceProgress, reason: str) -> None:
        """Count a record that was read, but that the arguments exclude."""
        source.read += 1
        self.crawler.stats.inc_value(f"dropped/{reason}")

    def closed(self, reason: str) -> None:
        stats = self.crawler.stats
        for source in self.sources:
            if source.status is None:
                if reason.startswith("closespider_") and reason != "closespider_errorcount":
                    source.add_note(f"stopped early by {reason.upper()}")
                else:
                    source.fail(
                        f"interrupted: the crawl was stopped ({reason}) before this was read to the end"
                    )
                self._finalize_source(source)
            for name, value in source.report().stats().items():
                stats.set_value(name, value)
            if source.route:
                stats.set_value(f"source/{source.name}/route", source.route)

    async def _account_for(self, source: SourceProgress) -> AsyncGenerator[Record, None]:
        try:
            async with aclosing(self._within_limit(source)) as records:
                async for record in records:
                    yield record
        except Refusal as refusal:
            if source.read:
                source.cut_short(refusal)
            else:
                source.fail(str(refusal))
        except SatireScoutError as problem:
            source.fail(str(problem))
        except MemoryError:
            source.fail("too_large: there is not enough memory to read it")
        except Exception as error:
            # A fault of ours in one source must neither pass for success nor cost the other sources.
            logger.exception("Reading %s failed", source.name)
            source.fail(f"internal_error: {type(error).__name__}. See the log.")
        await self._limiter.drain()
        source.requests_left = 0
        self._finalize_source(source)

    def _finalize_source(self, source: SourceProgress) -> None:
        library = self.config.library_location or ""
        paths = (source.path, self.config.replay, None if "://" in library else library)
        source.finalize()
        source.redact(lambda text: without_folders(self.config.redact(text), paths))

    async def _within_limit(self, source: SourceProgress) -> AsyncGenerator[Record, None]:
        limiter = self._limiter
        async with aclosing(self.read(source)) as records:
            while await limiter.has_room(source.quotas.values()):
                record = await anext(records, None)
                if record is None:
                    source.exhausted = True
                    break
                if isinstance(record, ParseFailure):
                    source.count_unreadable(record.cause)
                    logger.debug("Skipped a broken entry of %s: %s", source.name, record.cause)
                    self.crawler.stats.inc_value("dropped/invalid")
                    continue
                source.read += 1
                quota = self.quota_for(source, record)
                if await limiter.has_room((quota,)):
                    if self.made_up:
                        record.notes.append(sample.NOTE)
                    limiter.admit(record, source, quota)
                    yield record
        if source.path and not (source.read or source.exhausted):
            source.add_note("not opened, as earlier files met the limit")
        if source.unreadable and not source.read:
            cause = f"not one entry could be read ({source.first_unreadable})"
            raise Refusal("unrecognised", cause, "The source may have changed")
