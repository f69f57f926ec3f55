"""Analyse satire with the optional language model, before the grade."""

import asyncio
from typing import Self

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from satirescout.analysis.llm import LlmClient, analyse_with_llm
from satirescout.analysis.satire.classifiers import load_classifier
from satirescout.analysis.satire.engine import Subject, analyse
from satirescout.core.config import Config
from satirescout.core.crawl_state import config_of
from satirescout.library.connection import library_of
from satirescout.pipelines.base import context_of
from satirescout.records import Record, SatirePiece
from satirescout.sources.satire.configured_sites import extra_sites
from satirescout.sources.satire.sites import site_for_url


class LlmPipeline:
    """Query the model for several pieces concurrently, and pass them on in the order they came."""

    def __init__(self, config: Config, client: LlmClient) -> None:
        self._config = config
        self._client = client
        self._extra_sites = extra_sites(config.file)
        self._previous_done: asyncio.Event | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        config = config_of(crawler)
        if config.engine != "llm" or getattr(crawler.spider, "rubric", "satire") != "satire":
            raise NotConfigured
        context_of(crawler).llm_analyses = True
        for stat in ("llm/calls", "llm/cached", "llm/failed"):
            crawler.stats.set_value(stat, 0)
        # A library in memory has a single connection, which the cache's thread must not share.
        library = None if config.library_location == ":memory:" else library_of(crawler)
        return cls(config, LlmClient(config, library.kv if library else None, crawler.stats.inc_value))

    async def close_spider(self) -> None:
        await self._client.close()

    async def process_item(self, item: Record) -> Record:
        if not isinstance(item, SatirePiece):
            return item
        previous_done, done = self._previous_done, asyncio.Event()
        self._previous_done = done
        try:
            await self._analyse(item)
            if previous_done:
                await previous_done.wait()
        finally:
            done.set()
        return item

    async def _analyse(self, piece: SatirePiece) -> None:
        site = site_for_url(piece.source.url, self._extra_sites)
        subject = Subject.of(piece, site.language if site else None)
        fallback = analyse(subject, load_classifier("builtin"), self._config.lang)
        piece.take(await analyse_with_llm(self._client, subject, fallback, self._config.lang))
