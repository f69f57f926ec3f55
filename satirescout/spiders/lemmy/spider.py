"""Page through Lemmy and PieFed communities by the API, or else the feed, for `scrapy crawl lemmy`."""

from collections.abc import AsyncGenerator, Iterator
from pathlib import Path
from typing import Any

from satirescout.core.config import Config
from satirescout.library.connection import library_of
from satirescout.library.withdrawals import withdrawal_of
from satirescout.middlewares.budget import BUDGET_SPENT
from satirescout.middlewares.policy import RequestPolicy
from satirescout.middlewares.robots import ROBOTS_BAN
from satirescout.pipelines.base import context_of
from satirescout.pipelines.filter import drop_reason
from satirescout.records import StoryRecord
from satirescout.records.story_item import StoryItem
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, SourceResponse
from satirescout.sources.lemmy.endpoints import (
    LAST_NUMBERED_PAGE,
    LEMMY_API,
    PIEFED_API,
    Community,
    comments_request,
    feed_request,
    post_request,
    posts_request,
)
from satirescout.sources.lemmy.read import (
    LemmyPost,
    Posts,
    read_comments,
    read_feed,
    read_post,
    read_posts,
    read_saved,
)
from satirescout.sources.lemmy.refusals import POST_GONE, detect_refusal
from satirescout.sources.story_rows import StoryRow
from satirescout.spiders.lemmy.arguments import DEFAULT_COMMUNITIES, LemmyArguments
from satirescout.spiders.lemmy.recheck import PostsToRecheck
from satirescout.spiders.progress import SourceProgress
from satirescout.spiders.story_spider import StoryRows, StorySpider

APIS = {"api": LEMMY_API, "piefed": PIEFED_API}
_FEED = "feed"
# At lemmy.world's minute a request, the scout has time for no more.
_IN_THE_SCOUT = {"recheck": 2}
# What a server answers at the other program's API.
_NO_SUCH_API = ("not_found", "unrecognised", "rejected")


def policy_for(community: Community) -> RequestPolicy:
    host = community.host
    return RequestPolicy(
        host, detect_refusal, slot=host, start=community.origin, honest_agent=True, shared=True
    )


class LemmySpider(StorySpider[LemmyArguments]):
    """Communities are read in turn, since those of one server share its Crawl-delay."""

    name = "lemmy"
    arguments_model = LemmyArguments

    @classmethod
    def scout_arguments(cls, given: dict[str, Any], config: Config) -> dict[str, Any] | None:
        return super().scout_arguments(_IN_THE_SCOUT | given, config)

    @classmethod
    def probes(cls) -> list[dict[str, Any]]:
        return [{"community": DEFAULT_COMMUNITIES[0]}]

    def read_saved(self, path: Path) -> Iterator[StoryRow]:
        return read_saved(path, self.started_at)

    def is_from_a_named_source(self, story: StoryRecord) -> bool:
        return not self.arguments.community or story.source.community in self.arguments.community

    async def read_live(self, source: SourceProgress) -> StoryRows:
        community = Community.parse(source.name)
        route, first = await self._first_page(source, community)
        source.route = route
        if route in APIS:
            await self._recheck(source, community, APIS[route], first)
        with_comments = bool(self.arguments.comments)
        if with_comments and route == _FEED:
            source.mark_partial("no comments are kept, as the feed has none")
            with_comments = False
        async for post in self._posts(source, community, route, first):
            if isinstance(post, ParseFailure):
                yield post
                continue
            row = post.story(self.started_at, "api" if route in APIS else route)
            if with_comments and post.item.num_comments != 0 and self.will_keep(row):
                try:
                    row = await self._with_comments(post, community, APIS[route])
                except Refusal as refusal:
                    with_comments = False
                    if refusal.code == BUDGET_SPENT:
                        source.cut_short(refusal)
                    else:
                        source.fail(f"{refusal.code}: comments are missing, as {refusal.cause}.")
            yield row

    async def _recheck(self, source: SourceProgress, community: Community, api: str, page: Posts) -> None:
        """Withdraw the stored posts that the server no longer has, or now marks as adult."""
        library = library_of(self.crawler) if self.arguments.recheck and not self.recording else None
        if library is None:
            return
        posts = PostsToRecheck(library, source.name, self.started_at)
        listed = {row.local_id for row in page.rows if isinstance(row, LemmyPost)}
        for story, number in posts.choose(self.arguments.recheck, listed):
            posts.note_checked(story)
            try:
                post = read_post(await self._get(community, post_request(community, api, number)))
                found = post.story(self.started_at, "api")
            except Refusal as refusal:
                # Newer servers name no kind of thing in this error, and the community has just answered.
                if refusal.code != POST_GONE and not (refusal.code == "not_found" and refusal.final):
                    source.mark_partial(f"stored posts could not be checked for deletion ({refusal.code})")
                    return
                item = StoryItem(platform="lemmy", id=story.id.partition(":")[2], title="Gone", url=story.url)
                found = LemmyPost(item).as_deleted().story(self.started_at, "api")
            reason = None if isinstance(found, ParseFailure) else drop_reason(found, self.filters)
            if withdrawal := withdrawal_of(found, reason):
                context_of(self.crawler).withdraw(withdrawal)
                self.crawler.stats.inc_value(f"dropped/{reason}")

    async def _first_page(self, source: SourceProgress, community: Community) -> tuple[str, Posts]:
        """Try Lemmy's API, PieFed's if the server has not that one, and then the feed."""
        refusals: dict[str, Refusal] = {}
        for route in (*APIS, _FEED):
            if route == "piefed" and refusals["api"].code not in _NO_SUCH_API:
                continue
            try:
                page = await self._page(community, route, 1)
            except Refusal as refusal:
                refusals[route] = refusal
                # To ask the feed after a rate limit would be to dodge it.
                if refusal.final or refusal.site_wide or refusal.code == "rate_limited":
                    break
            else:
                source.skipped_routes = {name: why.brief for name, why in refusals.items()}
                return route, page
        last = refusals[route]
        is_plain_miss = last.code == "not_found" and not last.final
        named = "api" if is_plain_miss and refusals["api"].code != ROBOTS_BAN else route
        source.skipped_routes = {name: why.brief for name, why in refusals.items() if name != named}
        raise refusals[named]

    async def _posts(
        self, source: SourceProgress, community: Community, route: str, page: Posts
    ) -> AsyncGenerator[LemmyPost | ParseFailure, None]:
        seen: set[object] = set()
        names_its_pages = False
        for number in range(2, LAST_NUMBERED_PAGE + 2):
            fresh = [row for row in page.rows if isinstance(row, ParseFailure) or row.item.id not in seen]
            if page.rows and not any(isinstance(row, LemmyPost) for row in fresh):
                if route == _FEED:
                    source.add_note("its feed gives only one page")
                    return
                raise Refusal("stuck_cursor", "the server keeps sending the same posts", "Try again later")
            if page.truncated:
                source.fail("cut_off: the feed breaks off midway; its whole entries are kept.")
            for row in fresh:
                yield row
            seen |= {row.item.id for row in fresh if isinstance(row, LemmyPost)}
            if not page.rows or (page.next_page is None and (names_its_pages or route == "piefed")):
                return
            names_its_pages = page.next_page is not None
            source.requests_left = 1
            if number <= LAST_NUMBERED_PAGE:
                page = await self._page(community, route, page.next_page or number)
        source.add_note(f"stopped at page {LAST_NUMBERED_PAGE}, the last that Lemmy gives")

    async def _page(self, community: Community, route: str, page: int | str) -> Posts:
        sort = self.arguments.sort
        if route == _FEED:
            return read_feed(await self._get(community, feed_request(community, sort, int(page))))
        return read_posts(await self._get(community, posts_request(community, APIS[route], sort, page)))

    async def _with_comments(self, post: LemmyPost, community: Community, api: str) -> StoryRow:
        if post.local_id is None:
            return post.story(self.started_at, "api")
        try:
            response = await self._get(community, comments_request(community, api, post.local_id))
        except Refusal as refusal:
            if refusal.code != POST_GONE:
                raise
            return post.as_deleted().story(self.started_at, "api")
        return post.story(self.started_at, "api", read_comments(response, self.arguments.comments))

    async def _get(self, community: Community, request: SourceRequest) -> SourceResponse:
        with self.breaker.guard(community.host):
            return await self.fetch(request, policy_for(community))
