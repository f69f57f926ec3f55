"""`scrapy crawl reddit`: stories by the first route that is open and permitted."""

from contextlib import aclosing
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from scrapy.settings import BaseSettings

from satirescout.config import REDACTED, Config
from satirescout.errors import UsageError
from satirescout.pipelines.base import Filters
from satirescout.pipelines.filter import drop_reason
from satirescout.records import Record, RedditPost
from satirescout.sources.exchange import Broken, Refusal
from satirescout.sources.reddit.asks import TOKEN_PATH
from satirescout.sources.reddit.names import canonical_subreddit
from satirescout.sources.reddit.saved import read_saved
from satirescout.spiders.base import ScoutSpider
from satirescout.spiders.ledger import Quota, Source, file_sources
from satirescout.spiders.reddit_archive import ArchiveRoute
from satirescout.spiders.reddit_arguments import RedditArguments
from satirescout.spiders.reddit_comments import first_comments
from satirescout.spiders.reddit_route import Errand, FetchedThread, Posts, RedditRoute
from satirescout.spiders.reddit_site import ApiRoute, SiteRoute

_ALL_OF_REDDIT = "search"
_NO_KEYS = "REDDIT_CLIENT_ID and REDDIT_CLIENT_SECRET are not both set"


class RedditSpider(ScoutSpider[RedditArguments]):
    name = "reddit"
    rubric = "reddit"
    arguments_model = RedditArguments
    custom_settings: ClassVar[dict[Any, Any]] = {  # type: ignore[misc]
        # Gaps of 3-5 s keep to 20 requests a minute by arithmetic; a draw from 2-5 s would not.
        "DOWNLOAD_DELAY": 4,
        "DOWNLOAD_DELAY_JITTER": 0.25,
        "CONCURRENT_REQUESTS": 1,
        # The archive sends a whole tree at once: up to 25,000 comments of about 2.5 kB.
        "DOWNLOAD_MAXSIZE": 64 * 1024 * 1024,
    }

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        if username := Config.load(settings).reddit_username:
            agent = f"{settings['USER_AGENT']} (by /u/{username.rpartition('/')[2]})"
            settings.set("USER_AGENT", agent, priority="spider")

    def plan_filters(self) -> Filters:
        arguments = self.arguments
        return Filters(arguments.min_score, arguments.exclude_nsfw, arguments.since, arguments.until)

    def plan_sources(self) -> list[Source]:
        arguments = self.arguments
        self._offered: set[str] = set()
        self._closed_routes: dict[str, Refusal] = {}
        if arguments.file:
            names = [canonical_subreddit(name).lower() for name in arguments.subreddit] or [""]
            return file_sources(arguments.file, {name: Quota(arguments.limit) for name in names})
        if arguments.route == "api" and not self._keys():
            raise UsageError(f"route=api needs keys: {_NO_KEYS}")
        if arguments.post:
            return [Source(post_id, {"": Quota(0)}, requests_left=1) for post_id in arguments.post]
        names = arguments.subreddit or [_ALL_OF_REDDIT]
        return [Source(name, {"": Quota(arguments.limit)}, requests_left=1) for name in names]

    def quota_for(self, source: Source, record: Record) -> Quota:
        assert isinstance(record, RedditPost)
        return source.quotas.get("") or source.quotas[record.source.subreddit.lower()]

    def requests_left(self) -> float:
        for_comments = sum(source.asked - source.kept for source in self.sources if source.status is None)
        return super().requests_left() + (max(0, for_comments) if self.arguments.comments else 0)

    def read(self, source: Source) -> Posts:
        if source.path:
            return self._read_file(source, source.path)
        return self._first_open_route(source)

    def read_by(self, route: RedditRoute, source: Source) -> Posts:
        return self._read_post(route, source) if self.arguments.post else self._read_listing(route, source)

    def _keys(self) -> tuple[str, str] | None:
        if self.recording:
            # A recording holds no keys, and needs none.
            return (REDACTED, REDACTED) if self.recording.holds(TOKEN_PATH) else None
        client_id, secret = self.config.reddit_client_id, self.config.reddit_client_secret
        return (client_id.get_secret_value(), secret.get_secret_value()) if client_id and secret else None

    @cached_property
    def _routes(self) -> list[RedditRoute]:
        return self.open_routes()

    def open_routes(self) -> list[RedditRoute]:
        errand = Errand(self.arguments, self.started_at, self.fetch, self._would_keep)
        keys, chosen = self._keys(), self.arguments.route
        routes: dict[str, list[RedditRoute]] = {
            "api": [ApiRoute(errand, *keys)] if keys else [],
            "web": [SiteRoute("json", errand), SiteRoute("html", errand), SiteRoute("rss", errand)],
            "archive": [ArchiveRoute(errand)],
        }
        return [route for name, steps in routes.items() if chosen in ("auto", name) for route in steps]

    def _would_keep(self, post: RedditPost) -> bool:
        return (
            post.post_id not in self._offered
            and drop_reason(post, self.filters) is None
            and not self.is_known(post)
        )

    async def _first_open_route(self, source: Source) -> Posts:
        if self.arguments.route == "auto" and not self._keys():
            source.passed_over["api"] = f"no_keys: {_NO_KEYS}"
        for route in self._routes:
            refusal = self._closed_routes.get(route.name) or self._cannot_filter(route, source)
            if refusal is None:
                source.route = route.name
                try:
                    async with aclosing(self.read_by(route, source)) as posts:
                        async for post in posts:
                            yield post
                    return
                except Refusal as raised:
                    refusal = raised
            if refusal.site_wide:
                self._closed_routes[route.name] = refusal
            if refusal.final or route is self._routes[-1]:
                source.route = source.route if source.read else None
                raise self._last_word(route, refusal)
            source.passed_over[route.name] = f"{refusal.code}: {refusal.cause}"

    def _cannot_filter(self, route: RedditRoute, source: Source) -> Refusal | None:
        """Atom has no scores and no adult mark, so it would drop every post, or let adult ones through."""
        if route.name != "rss":
            return None
        if self.arguments.exclude_nsfw and source.passed_over.get("html", "").startswith("age_gate"):
            return Refusal("age_gate", "the community is for adults, and feeds do not mark adult posts", "")
        if self.arguments.min_score > 0 and route is not self._routes[-1]:
            return Refusal("unsupported", "feeds carry no scores for min_score", "")
        return None

    def _last_word(self, route: RedditRoute, refusal: Refusal) -> Refusal:
        if route.name != "rss" or refusal.final:
            return refusal
        advice = "Reddit's logged-out pages are closed: use -a route=archive, or set API keys"
        return Refusal(refusal.code, refusal.cause, advice)

    async def _read_listing(self, route: RedditRoute, source: Source) -> Posts:
        subreddit = canonical_subreddit(source.name) if self.arguments.subreddit else None
        async with aclosing(route.listing(source, subreddit)) as posts:
            async for post in posts:
                if isinstance(post, RedditPost) and self._would_keep(post):
                    if self.arguments.comments and post.engagement.num_comments != 0:
                        post = await self._with_thread(route, source, post)
                    self._offered.add(post.post_id)
                yield post

    async def _with_thread(self, route: RedditRoute, source: Source, post: RedditPost) -> RedditPost:
        try:
            if route.name in self._closed_routes:
                raise self._closed_routes[route.name]
            fetched = await route.thread(post.post_id)
        except Refusal as refusal:
            if refusal.site_wide and route is not self._routes[-1]:
                raise
            if refusal.site_wide:
                self._closed_routes[route.name] = refusal
            fetched = FetchedThread.without_comments(post, cut=refusal)
        # The thread's own copy is fresher, and on old HTML it is the only one with the text.
        fresher = fetched.thread.post
        return self._with_comments(
            source, fresher if fresher and fresher.post_id == post.post_id else post, fetched
        )

    async def _read_post(self, route: RedditRoute, source: Source) -> Posts:
        fetched = await route.post(source.name)
        if fetched.thread.post is None:
            raise Refusal("unrecognised", "the thread came without its post", "The source may have changed")
        yield self._with_comments(source, fetched.thread.post, fetched)

    def _with_comments(self, source: Source, post: RedditPost, fetched: FetchedThread) -> RedditPost:
        thread, cut = fetched.thread, fetched.cut
        post.notes += [note for note in thread.notes if note not in post.notes]
        post.comments = first_comments(thread.comments, self.arguments.comments)
        if thread.broken:
            self.crawler.stats.inc_value("dropped_comments/invalid", thread.broken)
        if cut:
            post.notes.append(f"comments are {'incomplete' if post.comments else 'missing'}: {cut.cause}")
            source.cut_short(cut)
        elif thread.more and sum(comment.is_live() for comment in post.comments) < self.arguments.comments:
            post.notes.append("comments are incomplete: this route does not give the rest of the thread")
        return post

    async def _read_file(self, source: Source, path: Path) -> Posts:
        source.route = "file"
        wanted = self.arguments.comments if "comments" in self.arguments.model_fields_set else None
        for post in read_saved(path, self.started_at):
            if isinstance(post, Broken):
                yield post
            elif self.arguments.subreddit and post.source.subreddit.lower() not in source.quotas:
                self.pass_over(source, "other_subreddit")
            else:
                if wanted is not None:
                    post.comments = first_comments(post.comments, wanted)
                yield post
