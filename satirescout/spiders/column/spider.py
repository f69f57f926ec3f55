"""Page through advice columns and other feeds of stories, for `scrapy crawl column`."""

from collections.abc import AsyncGenerator, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from satirescout.middlewares.policy import RequestPolicy
from satirescout.records import StoryRecord
from satirescout.sources.articles import Article, Page, host_of
from satirescout.sources.block_detection import is_html
from satirescout.sources.column.read import read_saved, stories_of
from satirescout.sources.column.sites import DEFAULT_COLUMNS, column_for
from satirescout.sources.exchange import Refusal, SourceRequest, SourceResponse, stuck_cursor
from satirescout.sources.feeds import read_feed
from satirescout.sources.satire.endpoints import feed_request, posts_request
from satirescout.sources.satire.pages import discover_feed
from satirescout.sources.satire.refusals import detect_refusal
from satirescout.sources.satire.sites import Site
from satirescout.sources.story_rows import StoryRow
from satirescout.sources.wordpress import read_posts
from satirescout.spiders.column.arguments import ColumnArguments
from satirescout.spiders.progress import SourceProgress
from satirescout.spiders.story_spider import StoryRows, StorySpider

Pages = AsyncGenerator[Page[Article], None]

_ONLY_THE_NEWEST = "its feed gives only the newest posts"
_FEED_IS_MISSING = ("not_found", "unrecognised", "robots_txt", "server_error")


def _articles(page: Page[Article]) -> list[Article]:
    return [entry for entry in page.entries if isinstance(entry, Article)]


async def _starting_with(first: Page[Article], rest: Pages) -> Pages:
    yield first
    async for page in rest:
        yield page


class ColumnSpider(StorySpider[ColumnArguments]):
    name = "column"
    arguments_model = ColumnArguments

    @classmethod
    def probes(cls) -> list[dict[str, Any]]:
        return [{"site": site} for site in DEFAULT_COLUMNS]

    def read_saved(self, path: Path) -> Iterator[StoryRow]:
        return read_saved(path, self.started_at, excerpts=self.arguments.excerpts)

    def is_from_a_named_source(self, story: StoryRecord) -> bool:
        return not self.arguments.site or story.platform in self.arguments.site

    async def read_live(self, source: SourceProgress) -> StoryRows:
        feed, since = self.arguments.feeds()[source.name], self.arguments.since
        excerpts = self.arguments.excerpts or column_for(feed).excerpts_only
        seen: set[str] = set()
        async for page in await self._open(source, feed, excerpts):
            articles = _articles(page)
            if articles and seen.issuperset(each.link for each in articles):
                if source.route == "api":
                    raise stuck_cursor("the API")
                source.add_note(_ONLY_THE_NEWEST)
                return
            seen.update(each.link for each in articles)
            if page.truncated:
                source.fail("cut_off: the feed breaks off midway; its whole entries are kept.")
            for row in stories_of(page.entries, self.started_at, source.route or "feed", excerpts=excerpts):
                yield row
            # By the last entry, since a pinned old post may head a page.
            last = next((each.published for each in reversed(articles) if each.published), None)
            if page.last or (since and last and last < since):
                return

    async def _open(self, source: SourceProgress, feed: str, excerpts: bool) -> Pages:
        """Open the feed. Where a whole WordPress site's feed is missing or has only summaries, try its API."""
        if "/wp-json" in feed:
            return await self._open_api(source, feed)
        address, pages = urlsplit(feed), self._feed_pages(source, feed)
        may_have_api = address.path.rstrip("/") == "/feed" and not address.query
        try:
            first = await anext(pages)
        except Refusal as refusal:
            if may_have_api and refusal.code in _FEED_IS_MISSING:
                why = refusal.brief
                if api := await self._api_instead(source, feed, why):
                    return api
            raise
        has_only_summaries = _articles(first) and not any(each.content for each in _articles(first))
        lacks_text = may_have_api and first.is_wordpress and has_only_summaries and not excerpts
        if lacks_text and (api := await self._api_instead(source, feed, "it has only summaries")):
            return api
        source.route = "feed"
        return _starting_with(first, pages)

    async def _api_instead(self, source: SourceProgress, feed: str, why: str) -> Pages | None:
        try:
            pages = await self._open_api(source, feed)
        except Refusal as refusal:
            source.skipped_routes["api"] = refusal.brief
            return None
        source.skipped_routes["feed"] = why
        return pages

    async def _open_api(self, source: SourceProgress, feed: str) -> Pages:
        first = await anext(pages := self._api_pages(feed))
        source.route = "api"
        return _starting_with(first, pages)

    async def _feed_pages(self, source: SourceProgress, feed: str) -> Pages:
        url, number = feed, 1
        response = await self._get(feed_request(url), feed)
        if is_html(response.body) and (advertised := discover_feed(response)):
            url = advertised
            response = await self._get(feed_request(url), feed)
        while True:
            yield (page := read_feed(response))
            if not (page.next_url or page.is_wordpress or column_for(feed).excerpts_only):
                if number == 1:
                    source.add_note(_ONLY_THE_NEWEST)
                return
            number += 1
            request = feed_request(page.next_url) if page.next_url else feed_request(url, number)
            try:
                response = await self._get(request, feed)
            except Refusal as refusal:
                if refusal.code == "not_found":
                    return
                raise

    async def _api_pages(self, feed: str) -> Pages:
        site, number = Site(key="column", name="column", feed=feed), 1
        while True:
            response = await self._get(posts_request(site, number, since=self.arguments.since), feed)
            yield Page([], last=True) if response.status == 400 else read_posts(response)
            number += 1

    async def _get(self, request: SourceRequest, feed: str) -> SourceResponse:
        host = (host_of(request.url) or "").removeprefix("www.")
        policy = RequestPolicy(host, detect_refusal, slot=host, start=feed, honest_agent=True, shared=True)
        return await self.fetch(request, policy)
