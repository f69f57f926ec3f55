"""Read stories by the first route that is open and permitted, for `scrapy crawl reddit`."""

from contextlib import aclosing
from functools import cached_property, partial
from pathlib import Path
from typing import Any, ClassVar

from scrapy.settings import BaseSettings

from satirescout.core import sample
from satirescout.core.config import REDACTED, Config
from satirescout.core.errors import UsageError
from satirescout.middlewares.policy import RequestPolicy
from satirescout.pipelines.filter import drop_reason
from satirescout.records import Record, RedditPost
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, SourceResponse
from satirescout.sources.reddit.endpoints import TOKEN_PATH
from satirescout.sources.reddit.names import canonical_subreddit
from satirescout.sources.reddit.saved import read_saved
from satirescout.spiders.base import ScoutSpider
from satirescout.spiders.progress import Quota, SourceProgress, file_sources
from satirescout.spiders.reddit.archive import ArchiveRoute
from satirescout.spiders.reddit.arguments import RedditArguments
from satirescout.spiders.reddit.comments import CommentReader, first_comments
from satirescout.spiders.reddit.route import Posts, RedditRoute, RouteContext
from satirescout.spiders.reddit.site import ApiRoute, SiteRoute

_SCOUTED = ("AITA", "AITAH", "relationship_advice", "pettyrevenge", "ProRevenge", "MaliciousCompliance")
_ALL_OF_REDDIT = "search"
_NO_KEYS = "REDDIT_CLIENT_ID and REDDIT_CLIENT_SECRET are not both set"
# A feed marks none of these, and the archive may hold a post as it was before.
_LASTING_DROPS = ("deleted", "nsfw", "pinned", "advert")


class RedditSpider(ScoutSpider[RedditArguments]):
    name = "reddit"
    rubric = "reddit"
    arguments_model = RedditArguments
    custom_settings: ClassVar[dict[Any, Any]] = {  # type: ignore[misc]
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

    @classmethod
    def scout_arguments(cls, given: dict[str, Any], config: Config) -> dict[str, Any]:
        if {"file", "post", "query"} & set(given):
            return given
        if config.replay == sample.NAME:
            return {"subreddit": list(sample.SUBREDDITS), "comments": 3} | given
        return {"subreddit": list(_SCOUTED)} | given

    @classmethod
    def probes(cls) -> list[dict[str, Any]]:
        return [{"subreddit": _SCOUTED[0]}]

    def plan_sources(self) -> list[SourceProgress]:
        arguments = self.arguments
        self._offered: set[str] = set()
        self._dropped_by: dict[str, tuple[RedditRoute, str]] = {}
        self._comments = CommentReader(
            arguments.comments, self.breaker, lambda *count: self.crawler.stats.inc_value(*count)
        )
        if arguments.file:
            names = [canonical_subreddit(name).lower() for name in arguments.subreddit] or [""]
            return file_sources(arguments.file, {name: Quota(arguments.limit) for name in names})
        if arguments.route == "api" and not self._keys():
            raise UsageError(f"route=api needs keys: {_NO_KEYS}")
        if arguments.post:
            return [SourceProgress(post_id, {"": Quota(0)}, requests_left=1) for post_id in arguments.post]
        names = arguments.subreddit or [_ALL_OF_REDDIT]
        return [SourceProgress(name, {"": Quota(arguments.limit)}, requests_left=1) for name in names]

    def quota_for(self, source: SourceProgress, record: Record) -> Quota:
        assert isinstance(record, RedditPost)
        return source.quotas.get("") or source.quotas[record.source.subreddit.lower()]

    def requests_left(self) -> float:
        for_comments = sum(source.asked - source.kept for source in self.sources if source.status is None)
        return super().requests_left() + (max(0, for_comments) if self.arguments.comments else 0)

    def read_by(self, route: RedditRoute, source: SourceProgress) -> Posts:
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
        def context(route: str) -> RouteContext:
            return RouteContext(
                self.arguments,
                self.started_at,
                partial(self._fetch_by, route),
                self._would_keep,
                self.count_dropped,
            )

        keys, chosen = self._keys(), self.arguments.route
        routes: dict[str, list[RedditRoute]] = {
            "api": [ApiRoute(context("api"), *keys)] if keys else [],
            "web": [SiteRoute(step, context(step)) for step in ("json", "html", "rss")],
            "archive": [ArchiveRoute(context("archive"))],
        }
        return [route for name, steps in routes.items() if chosen in ("auto", name) for route in steps]

    async def _fetch_by(
        self, route: str, request: SourceRequest, policy: RequestPolicy, *, free: bool = False
    ) -> SourceResponse:
        self.breaker.check(route)
        return await self.fetch(request, policy, free=free)

    def _would_keep(self, post: RedditPost) -> bool:
        return post.post_id not in self._offered and self.will_keep(post)

    async def read_live(self, source: SourceProgress) -> Posts:
        if self.arguments.route == "auto" and not self._keys():
            source.skipped_routes["api"] = f"no_keys: {_NO_KEYS}"
        served = None
        for route in self._routes:
            source.route, read_before = route.name, source.read
            try:
                self.breaker.check(route.name)
                self._check_filters(route, source)
                async with aclosing(self.read_by(route, source)) as posts:
                    async for post in posts:
                        yield post
                return
            except Refusal as refusal:
                self.breaker.record(route.name, refusal)
                served = route.name if source.read > read_before else served
                if refusal.final or route is self._routes[-1]:
                    source.route = served
                    raise self._last_word(route, refusal) from None
                source.skipped_routes[route.name] = refusal.brief

    def _check_filters(self, route: RedditRoute, source: SourceProgress) -> None:
        """Refuse the Atom route where its lack of scores or an adult mark would defeat a filter."""
        if route.name != "rss":
            return
        if self.arguments.exclude_nsfw and source.skipped_routes.get("html", "").startswith("age_gate"):
            raise Refusal("age_gate", "the community is for adults, and feeds do not mark adult posts", "")
        if self.arguments.min_score > 0 and route is not self._routes[-1]:
            raise Refusal("unsupported", "feeds carry no scores for min_score", "")

    def _last_word(self, route: RedditRoute, refusal: Refusal) -> Refusal:
        if route.name != "rss" or refusal.final:
            return refusal
        advice = "Reddit's logged-out pages are closed: use -a route=archive, or set API keys"
        return Refusal(refusal.code, refusal.cause, advice)

    async def _read_listing(self, route: RedditRoute, source: SourceProgress) -> Posts:
        subreddit = canonical_subreddit(source.name) if self.arguments.subreddit else None
        later_routes = self._routes[self._routes.index(route) + 1 :]
        async with aclosing(route.listing(source, subreddit)) as posts:
            async for post in posts:
                if isinstance(post, RedditPost):
                    if reason := self._dropped_earlier(route, post):
                        self.count_dropped(source, reason)
                        continue
                    if self._would_keep(post):
                        post = await self._comments.fetch_for(post, source, route, later_routes)
                        self._offered.add(post.post_id)
                yield post

    def _dropped_earlier(self, route: RedditRoute, post: RedditPost) -> str | None:
        """Return why an earlier route dropped this post, as that holds on the routes that take over."""
        if (reason := drop_reason(post, self.filters)) in _LASTING_DROPS:
            self._dropped_by[post.post_id] = route, reason
        shown_by, reason = self._dropped_by.get(post.post_id, (route, None))
        return None if shown_by is route else reason

    async def _read_post(self, route: RedditRoute, source: SourceProgress) -> Posts:
        fetched = await route.post(source.name)
        if fetched.thread.post is None:
            raise Refusal("unrecognised", "the thread came without its post", "The source may have changed")
        yield self._comments.attach(fetched.thread.post, source, route, fetched)

    async def read_file(self, source: SourceProgress, path: Path) -> Posts:
        wanted = self.arguments.comments if "comments" in self.arguments.model_fields_set else None
        for post in read_saved(path, self.started_at):
            if isinstance(post, ParseFailure):
                yield post
            elif self.arguments.subreddit and post.source.subreddit.lower() not in source.quotas:
                self.count_dropped(source, "other_subreddit")
            else:
                if wanted is not None:
                    post.comments = first_comments(post.comments, wanted)
                yield post
