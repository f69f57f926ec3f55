"""Page through one satire site: its section and main feeds, or its WordPress API where those fail."""

import re
from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from urllib.parse import unquote, urlsplit

from satirescout.middlewares.policy import RequestPolicy
from satirescout.records.fields import format_time
from satirescout.sources.articles import Page, host_of
from satirescout.sources.block_detection import is_html
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, SourceResponse, stuck_cursor
from satirescout.sources.satire.endpoints import (
    categories_request,
    feed_request,
    posts_request,
    section_feed_url,
)
from satirescout.sources.satire.entries import Entry
from satirescout.sources.satire.pages import discover_feed
from satirescout.sources.satire.read import read_feed, read_posts
from satirescout.sources.satire.refusals import detect_refusal
from satirescout.sources.satire.sites import Site, site_for_url
from satirescout.sources.satire.urls import story_key
from satirescout.sources.wordpress import read_category_id
from satirescout.spiders.base import Fetch
from satirescout.spiders.progress import SourceProgress
from satirescout.spiders.satire.arguments import section_slug

Entries = AsyncGenerator[Entry | ParseFailure, None]
Pages = AsyncGenerator[Page[Entry], None]

_THIS_WEEK = timedelta(days=7)
_WORDPRESS_PAGE = 10
# Filtering a whole site for a section that it may not have must end.
_MOST_BARREN_PAGES = 5
_WHOLE_SITE_FEED = re.compile(r"(?:/(?:feeds?|rss2?|atom)(?:\.xml)?)*/?\?(?:feed=\w+)?")
_ONLY_THE_NEWEST = "its feed gives only the newest pieces"


def policy_for(url: str, site: Site) -> RequestPolicy:
    host = (host_of(url) or "").removeprefix("www.")
    return RequestPolicy(host, detect_refusal, slot=host, start=site.feed)


def in_section(entry: Entry, slug: str) -> bool:
    return slug in entry.categories or slug == section_slug(entry.piece.source.section or "")


def _is_of_section(page: Page[Entry], slug: str) -> bool:
    """Tell a section's feed from the main feed served in its place. Its entries may name only a subsection."""
    return all(slug in unquote(url).lower() for url in page.own_urls) or all(
        in_section(entry, slug) for entry in page.entries if isinstance(entry, Entry)
    )


def _not_of_other_sections(page: Page[Entry], slug: str) -> Page[Entry]:
    entries = [
        e for e in page.entries if isinstance(e, ParseFailure) or not e.categories or in_section(e, slug)
    ]
    return replace(page, entries=entries)


def _keys(page: Page[Entry]) -> set[str]:
    return {story_key(entry.piece.source.url) for entry in page.entries if isinstance(entry, Entry)}


def _reaches_back_to(page: Page[Entry], moment: datetime | None) -> bool:
    """Tell whether a page reaches a date, by its last entry, since a pinned old post may head it."""
    dates = [entry.piece.source.published_at for entry in page.entries if isinstance(entry, Entry)]
    last = next(filter(None, reversed(dates)), None)
    return moment is not None and last is not None and last < format_time(moment)


@dataclass(slots=True)
class SiteReader:
    site: Site
    source: SourceProgress
    fetch: Fetch
    now: datetime
    since: datetime | None
    extra_sites: Sequence[Site]

    async def entries(self, sections: Sequence[str]) -> Entries:
        for slug in sections:
            async for entry in self._section(slug):
                yield entry
        if not sections:
            async for entry in self._whole_site():
                yield entry

    async def _whole_site(self) -> Entries:
        """Read a whole site: this week's pieces of the favoured section first, and its older ones last."""
        slug = self.site.first_section
        favoured = self._favoured_pages(slug)
        async for page in favoured:
            for entry in page.entries:
                yield entry
            if _reaches_back_to(page, self.now - _THIS_WEEK):
                break
        async for page in self._main_pages():
            ordered = sorted(
                page.entries, key=lambda e: not (slug and isinstance(e, Entry) and in_section(e, slug))
            )
            for entry in ordered:
                yield entry
        async for page in favoured:
            for entry in page.entries:
                yield entry

    async def _favoured_pages(self, slug: str | None) -> Pages:
        if slug is None or self._is_api(self.site.feed):
            return
        try:
            async for page in self._section_feed(slug):
                yield page
        except Refusal as refusal:
            if refusal.site_wide or refusal.final:
                raise
            self.source.add_note(f"its {slug} section has no readable feed of its own ({refusal.code})")

    async def _section(self, slug: str) -> Entries:
        """Read a section by its own feed, else by the API, else by filtering the main feed."""
        ways: list[Callable[[str], Pages]] = [self._section_feed, self._section_api]
        refused = None
        for way in ways if self._may_have_api() or "section_feed" in self.site.model_fields_set else []:
            found = False
            try:
                async for page in way(slug):
                    for entry in page.entries:
                        found = True
                        yield entry
            except Refusal as refusal:
                if found or refusal.site_wide or refusal.final:
                    raise
                if refusal.code != "not_found":
                    refused = refused or refusal
            if found:
                return
        async for entry in self._filter_main_feed(slug, refused):
            yield entry

    async def _filter_main_feed(self, slug: str, refused: Refusal | None) -> Entries:
        """Filter the main feed by section. Fail if an empty result cannot be trusted."""
        barren, found, has_sections = 0, False, False
        async for page in self._main_pages():
            entries = [entry for entry in page.entries if isinstance(entry, Entry)]
            has_sections |= any(entry.categories or entry.piece.source.section for entry in entries)
            wanted = [entry for entry in entries if in_section(entry, slug)]
            barren, found = 0 if wanted else barren + 1, found or bool(wanted)
            for entry in wanted:
                yield entry
            if barren == _MOST_BARREN_PAGES:
                break
        if found:
            return
        if refused:
            self.source.fail(str(refused))
            self.source.add_note(
                f"the section {slug!r} could not be read, and the main feed shows none of it"
            )
        elif not has_sections:
            cause = f"the section {slug!r} cannot be found, since the main feed names no sections"
            self.source.fail(str(Refusal("no_sections", cause, "Crawl the site without `section`")))
        else:
            self.source.read += 1
            self.source.add_note(f"its recent pieces include none in a section {slug!r}")

    async def _section_feed(self, slug: str) -> Pages:
        async for page in self._feed_pages(section_feed_url(self.site, slug)):
            if not _is_of_section(page, slug):
                raise Refusal("not_found", "the section's address gives another feed", "Check the section")
            for entry in page.entries:
                if isinstance(entry, Entry) and entry.piece.source.section is None:
                    entry.piece.source.section = slug.replace("-", " ").title()
            yield page

    async def _section_api(self, slug: str) -> Pages:
        category = read_category_id(await self._get(categories_request(self.site, slug)))
        if category is not None:
            async for page in self._api_pages(category):
                yield _not_of_other_sections(page, slug)

    async def _main_pages(self) -> Pages:
        refusal = None
        if not self._is_api(self.site.feed):
            try:
                async for page in self._feed_pages(self.site.feed):
                    yield page
                return
            except Refusal as raised:
                if raised.site_wide or raised.final:
                    raise
                refusal = raised
        if refusal and not self._api_can_replace_feed():
            if refusal.code != "unpaged":
                raise refusal
            self.source.add_note(refusal.cause)
            return
        try:
            async for page in self._api_pages(None):
                if refusal:
                    self.source.skipped_routes["feed"] = refusal.brief
                yield page
        except Refusal as second:
            if refusal is None or "feed" in self.source.skipped_routes:
                raise
            if refusal.code != "unpaged":
                raise refusal from None
            if second.final:
                raise
            self.source.add_note(refusal.cause)

    def _may_have_api(self) -> bool:
        """Guess that a site has the WordPress API when its feed is at WordPress's own path."""
        return self.site.cms == "wordpress" or (
            not self.site.excerpts_only and urlsplit(self.site.feed).path.rstrip("/") == "/feed"
        )

    def _api_can_replace_feed(self) -> bool:
        """Tell whether the API, which lists the whole site, can replace this feed: not a tag's or an author's."""
        feed, declared = urlsplit(self.site.feed), site_for_url(self.site.origin, self.extra_sites)
        is_declared = declared is not None and declared.feed == self.site.feed
        return self._may_have_api() and (
            is_declared or bool(_WHOLE_SITE_FEED.fullmatch(f"{feed.path}?{feed.query}"))
        )

    @staticmethod
    def _is_api(url: str) -> bool:
        return "/wp-json" in url

    async def _feed_pages(self, url: str) -> Pages:
        response = await self._get(feed_request(url))
        if url == self.site.feed and is_html(response.body) and (advertised := discover_feed(response)):
            url = advertised
            response = await self._get(feed_request(url))
        number = 1
        seen: set[str] = set()
        while True:
            page = read_feed(response, self.now, self.extra_sites)
            keys = _keys(page)
            if keys and keys <= seen:
                if url == self.site.feed:
                    raise Refusal("unpaged", _ONLY_THE_NEWEST, "Crawl it more often")
                return
            seen |= keys
            self.source.route = "feed"
            if page.truncated:
                self.source.fail("cut_off: the feed breaks off midway; its whole entries are kept.")
            yield page
            if page.last or not keys or _reaches_back_to(page, self.since):
                return
            if not (page.next_url or page.is_wordpress or self.site.cms == "wordpress"):
                if number == 1:
                    self.source.add_note(_ONLY_THE_NEWEST)
                return
            number += 1
            try:
                response = await self._get(
                    feed_request(page.next_url) if page.next_url else feed_request(url, number)
                )
            except Refusal as refusal:
                if refusal.code == "not_found":
                    return
                raise

    async def _api_pages(self, category: int | None) -> Pages:
        seen: set[str] = set()
        number = 1
        while True:
            response = await self._get(posts_request(self.site, number, category=category, since=self.since))
            page = read_posts(response, self.now, self.extra_sites)
            keys = _keys(page)
            if keys and keys <= seen:
                raise stuck_cursor("the WordPress API")
            seen |= keys
            self.source.route = "api"
            yield page
            if page.last or not keys or _reaches_back_to(page, self.since):
                return
            number += 1

    async def _get(self, request: SourceRequest) -> SourceResponse:
        self.source.requests_left = max(1, (self.source.asked - self.source.kept) / _WORDPRESS_PAGE)
        return await self.fetch(request, policy_for(request.url, self.site))
