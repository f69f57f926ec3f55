"""Asks Reddit, or else the archive, which stored posts have since been deleted or removed."""

from collections.abc import AsyncGenerator

from satirescout.pipelines.base import Filters
from satirescout.pipelines.filter import drop_reason
from satirescout.records import RedditPost
from satirescout.sources.exchange import ParseFailure
from satirescout.sources.reddit.endpoints import PAGE_SIZE
from satirescout.spiders.progress import Quota, SourceProgress
from satirescout.spiders.reddit.route import RedditRoute
from satirescout.spiders.reddit.spider import RedditSpider


class RecheckSpider(RedditSpider):
    """For `purge --deleted`. It yields no records, and has no name, so that `scrapy crawl` cannot run it."""

    name = ""

    def plan_sources(self) -> list[SourceProgress]:
        super().plan_sources()
        self._unasked = list(self.arguments.post)
        self.answered: set[str] = set()
        self.gone: set[str] = set()
        return [SourceProgress("reddit", {"": Quota(0)})]

    def open_routes(self) -> list[RedditRoute]:
        return [route for route in super().open_routes() if route.name in ("api", "archive")]

    async def read_by(
        self, route: RedditRoute, source: SourceProgress
    ) -> AsyncGenerator[RedditPost | ParseFailure, None]:
        while self._unasked:
            source.requests_left = len(self._unasked) / PAGE_SIZE
            asked = self._unasked[:PAGE_SIZE]
            for post in await route.posts(asked):
                if isinstance(post, ParseFailure):
                    yield post
                elif post.post_id in asked:
                    source.read += 1
                    self.answered.add(post.post_id)
                    if drop_reason(post, Filters()) == "deleted":
                        self.gone.add(post.post_id)
            del self._unasked[:PAGE_SIZE]
