"""Crawl the satire sites concurrently, for `scrapy crawl satire`."""

from collections.abc import AsyncGenerator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from satirescout.analysis.llm import require_endpoint
from satirescout.analysis.satire.classifiers import load_classifier
from satirescout.records import Record, SatirePiece
from satirescout.sources.exchange import ParseFailure, Refusal
from satirescout.sources.satire.configured_sites import all_sites, extra_sites
from satirescout.sources.satire.endpoints import article_request
from satirescout.sources.satire.entries import EXCERPT_NOTE, NO_DATE_NOTE, Entry, slug_of
from satirescout.sources.satire.pages import read_article
from satirescout.sources.satire.saved import read_saved
from satirescout.sources.satire.sites import Site, site_for_feed, site_for_url
from satirescout.sources.satire.urls import story_key
from satirescout.spiders.base import ScoutSpider
from satirescout.spiders.progress import Quota, SourceProgress, file_sources
from satirescout.spiders.satire.arguments import DEFAULT_SITES, SatireArguments
from satirescout.spiders.satire.site import SiteReader, in_section, policy_for

_ANY_SITE = "*"

Pieces = AsyncGenerator[SatirePiece | ParseFailure, None]

# After this many articles in a row are refused, the rest would be too.
_MOST_ARTICLE_FAILURES = 2


def _require_same_story(piece: SatirePiece, article: SatirePiece, reached: str) -> None:
    """Reject a redirect from a withdrawn piece to another. One that has only moved keeps its headline."""
    keys = story_key(reached.partition("#")[0]), story_key(article.source.url)
    moved = story_key(piece.source.url) not in keys
    shorter, longer = sorted((slug_of(piece.headline), slug_of(article.headline)), key=len)
    if moved and shorter not in longer:
        raise Refusal("moved", "its link now leads to another story", "Check its address in a browser")


class SatireSpider(ScoutSpider[SatireArguments]):
    name = "satire"
    rubric = "satire"
    arguments_model = SatireArguments
    reads_concurrently = True

    @classmethod
    def probes(cls) -> list[dict[str, Any]]:
        return [{"site": site} for site in DEFAULT_SITES]

    def plan_sources(self) -> list[SourceProgress]:
        arguments = self.arguments
        # Before any request: the engine may need an extra, or a model, that is not there.
        load_classifier(self.config.classifier_name)
        if self.config.engine == "llm":
            require_endpoint(self.config)
        self._extra_sites = extra_sites(self.config.file)
        self._offered: set[str] = set()
        if arguments.file:
            # With no site named, any entry may be another site's first, so one quota stays open.
            quotas = {key: Quota(arguments.limit) for key in arguments.site} or {_ANY_SITE: Quota(0)}
            return file_sources(arguments.file, quotas)
        known = all_sites(self.config.file)
        self._sites = {key: known[key] for key in arguments.site}
        for url in arguments.feed:
            site = self._site_of_feed(url)
            self._sites[url if site.key in self._sites else site.key] = site
        return [SourceProgress(name, {"": Quota(arguments.limit)}, requests_left=2) for name in self._sites]

    def quota_for(self, source: SourceProgress, record: Record) -> Quota:
        assert isinstance(record, SatirePiece)
        if not source.path:
            return source.quotas[""]
        key = self._site_key(record) or urlsplit(record.source.url).netloc
        return source.quotas.setdefault(key, Quota(self.arguments.limit))

    def _site_of_feed(self, url: str) -> Site:
        """Make a site of a feed URL, to be read as it is, with no favoured section."""
        return site_for_feed(url, self._extra_sites).model_copy(update={"first_section": None})

    def _site_key(self, piece: SatirePiece) -> str:
        site = site_for_url(piece.source.url, self._extra_sites)
        return site.key if site else ""

    async def read_live(self, source: SourceProgress) -> Pieces:
        site = self._sites[source.name]
        reader = SiteReader(
            site, source, self.fetch, self.started_at, self.arguments.since, self._extra_sites
        )
        failures = 0
        async for entry in reader.entries(self.arguments.section):
            if isinstance(entry, ParseFailure):
                yield entry
                continue
            piece, key = entry.piece, story_key(entry.piece.source.url)
            if key not in self._offered and self.will_keep(piece):
                self._offered.add(key)
                if entry.cut_short and failures < _MOST_ARTICLE_FAILURES:
                    source.requests_left = max(1, source.asked - source.kept)
                    failures = await self._complete(entry, source, failures)
            yield piece

    async def _complete(self, entry: Entry, source: SourceProgress, failures: int) -> int:
        """Puts the article in place of its excerpt. Gives the new count of refusals in a row."""
        piece = entry.piece
        try:
            answer = await self.fetch(
                article_request(entry.link), policy_for(entry.link, self._sites[source.name])
            )
            article = read_article(answer, self.started_at, self._extra_sites)
            _require_same_story(piece, article, answer.url)
        except Refusal as refusal:
            piece.notes.append(f"the article could not be read: {refusal.cause}")
            source.mark_partial(
                f"some bodies are only excerpts, as articles could not be read ({refusal.code})"
            )
            if refusal.site_wide or refusal.final:
                return _MOST_ARTICLE_FAILURES
            return failures + refusal.retryable
        if article.body and len(article.body) >= len(piece.body or ""):
            piece.body = article.body
            piece.notes = [note for note in piece.notes if note != EXCERPT_NOTE]
        if piece.source.published_at is None and article.source.published_at:
            piece.source.published_at = article.source.published_at
            piece.notes = [note for note in piece.notes if note != NO_DATE_NOTE]
        piece.source.section = piece.source.section or article.source.section
        return 0

    async def read_file(self, source: SourceProgress, path: Path) -> Pieces:
        sections = self.arguments.section
        for entry in read_saved(path, self.started_at, self._extra_sites):
            if isinstance(entry, ParseFailure):
                yield entry
            elif self.arguments.site and self._site_key(entry.piece) not in source.quotas:
                self.count_dropped(source, "other_site")
            elif sections and not any(in_section(entry, slug) for slug in sections):
                self.count_dropped(source, "other_section")
            else:
                yield entry.piece
