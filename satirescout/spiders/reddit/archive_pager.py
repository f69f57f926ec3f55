"""Page back in time through one subreddit of the archive."""

import math
from dataclasses import replace

from satirescout.middlewares.budget import budget_spent
from satirescout.middlewares.policy import RequestPolicy
from satirescout.records import RedditPost
from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse, stuck_cursor
from satirescout.sources.reddit.endpoints import ARCHIVE_HOST, PAGE_SIZE, archive_search_request
from satirescout.sources.reddit.lag import ArchiveLag
from satirescout.sources.reddit.read import read_listing
from satirescout.sources.reddit.refusals import ARCHIVE_TIMEOUT, detect_refusal
from satirescout.sources.reddit.window import DAY, Window, earlier_starts
from satirescout.spiders.progress import SourceProgress
from satirescout.spiders.reddit.route import SLOT, Posts, RouteContext

# Volunteers run it, and it has locked out bursts of a dozen requests.
ARCHIVE = RequestPolicy(
    ARCHIVE_HOST, detect_refusal, slot=SLOT, shared=True, documented=True, per_minute=10, locks_out=True
)
_SMALLEST_PAGE = 25
# A busy community has ten pages a day, so a week of missing scores would use up every request.
_UNSCORED_PAGES_READ, _UNSCORED_STEP = 3, DAY // 2


def _without_timeout_retries(response: SourceResponse) -> Refusal | None:
    refusal = detect_refusal(response)
    if refusal and refusal.code == ARCHIVE_TIMEOUT:
        refusal.retryable = False
    return refusal


_ARCHIVE_WHILE_SHRINKING = replace(ARCHIVE, detect_refusal=_without_timeout_retries)


class ArchivePager:
    """Page by time, in a way that works whether or not the archive's bounds are inclusive."""

    def __init__(
        self, context: RouteContext, source: SourceProgress, subreddit: str, window: Window, most_pages: float
    ) -> None:
        self._context, self._source, self._subreddit = context, source, subreddit
        self._end = self._before = window.end
        self._most_pages, self._pages = most_pages, 0
        self._size = PAGE_SIZE
        self._unscored_pages = 0
        self._seen: set[str] = set()
        self.lag = ArchiveLag(context.now)
        self.reached = window.end
        """The paging has gone back as far as this."""

    async def back_to(self, start: int | None) -> Posts:
        while True:
            page = await self._next_page(start)
            posts = [post for post in page if isinstance(post, RedditPost)]
            fresh = [
                post for post in page if isinstance(post, ParseFailure) or post.post_id not in self._seen
            ]
            self.lag.see(post for post in fresh if isinstance(post, RedditPost))
            self._seen.update(post.post_id for post in posts)
            oldest = min((post.source.created_utc or self._before for post in posts), default=self._before)
            self.reached = min(self.reached, oldest)
            for post in fresh:
                yield post
            if len(page) < self._size or (start is not None and oldest < start):
                self._before = self._before if start is None else start + 1
                return
            if oldest > self._before or not posts:
                raise stuck_cursor("the archive")
            # Asks for the oldest second again, as a page can end inside it; steps past it when it fills a page.
            self._before = min(oldest + 1, self._before - 1)
            self._step_over_unscored(posts, start)

    async def further_back(self, start: int) -> Posts:
        """Go on past `start` in growing steps, since a search with no lower bound often times out."""
        try:
            for earlier in earlier_starts(start):
                async for post in self.back_to(earlier):
                    yield post
        except Refusal as refusal:
            if refusal.code != "not_recorded":
                raise
            # Recordings made by release 0.1.0 hold these searches with no lower bound.
            async for post in self.back_to(None):
                yield post

    def _step_over_unscored(self, posts: list[RedditPost], start: int | None) -> None:
        is_useless = self._context.arguments.sort != "new" and all(map(self.lag.is_overdue, posts))
        self._unscored_pages = self._unscored_pages + 1 if is_useless else 0
        if self._unscored_pages >= _UNSCORED_PAGES_READ:
            self._before = max(self._before - _UNSCORED_STEP, (start or 0) + 1)

    async def _next_page(self, start: int | None) -> list[RedditPost | ParseFailure]:
        if self._pages >= self._most_pages:
            raise budget_spent(self._pages)
        self._source.requests_left = self._pages_left(start)
        response = await self._search(None if start is None else start - 1)
        self._pages += 1
        self._source.requests_left = 0
        return read_listing(response, "archive", self._context.now).posts

    async def _search(self, after: int | None) -> SourceResponse:
        """Halve the page after a timeout: the same query would only time out again."""
        query = self._context.arguments.query
        while True:
            request = archive_search_request(
                self._subreddit, after=after, before=self._before, query=query, limit=self._size
            )
            can_shrink = self._size > _SMALLEST_PAGE
            try:
                return await self._context.fetch(request, _ARCHIVE_WHILE_SHRINKING if can_shrink else ARCHIVE)
            except Refusal as refusal:
                if refusal.code != ARCHIVE_TIMEOUT or not can_shrink:
                    raise
            self._size //= 2

    def _pages_left(self, start: int | None) -> float:
        if start is None or self.reached >= self._end:
            return 1
        at_this_rate = self._pages * (self.reached - start) / (self._end - self.reached)
        return max(1, min(math.ceil(at_this_rate), self._most_pages - self._pages))
