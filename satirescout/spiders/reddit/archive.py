"""The Arctic Shift archive: the route that needs no key."""

import math
from dataclasses import replace
from datetime import UTC, datetime

from satirescout.middlewares.budget import budget_spent
from satirescout.middlewares.policy import RequestPolicy
from satirescout.records import RedditPost
from satirescout.sources.exchange import ParseFailure, Refusal
from satirescout.sources.reddit.endpoints import (
    ARCHIVE_HOST,
    PAGE_SIZE,
    archive_posts_request,
    archive_search_request,
    archive_tree_request,
)
from satirescout.sources.reddit.read import read_listing, read_thread
from satirescout.sources.reddit.refusals import detect_refusal
from satirescout.sources.reddit.window import Window, plan_window, rank
from satirescout.spiders.progress import SourceProgress
from satirescout.spiders.reddit.route import SLOT, FetchedThread, Posts, RouteContext

# Volunteers run it, and it has locked out bursts of a dozen requests.
_ARCHIVE = RequestPolicy(
    ARCHIVE_HOST, detect_refusal, slot=SLOT, documented=True, per_minute=10, locks_out=True
)
_DEFAULT_PAGES = 30
_FRONT_PAGES = ("all", "popular")
_UNSETTLED = (
    "the archive has no score for a post's first 36 hours, so such posts rank last and min_score drops them"
    " (ask for older ones, as with -a since=3d)"
)


def _shown(moment: int) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M}"


def _is_unscored(post: RedditPost | ParseFailure) -> bool:
    return isinstance(post, RedditPost) and post.engagement.score is None


class _Pager:
    """Walks back through one subreddit. Whether the archive's bounds are inclusive is unknown: both work."""

    def __init__(
        self, context: RouteContext, source: SourceProgress, subreddit: str, window: Window, most_pages: float
    ) -> None:
        self._context, self._source, self._subreddit = context, source, subreddit
        self._end = self._before = window.end
        self._most_pages, self._pages = most_pages, 0
        self._seen: set[str] = set()
        self.reached = window.end
        """All that is newer than this has been read."""

    async def back_to(self, start: int | None) -> Posts:
        while True:
            page = await self._next_page(start)
            posts = [post for post in page if isinstance(post, RedditPost)]
            fresh = [
                post for post in page if isinstance(post, ParseFailure) or post.post_id not in self._seen
            ]
            self._seen.update(post.post_id for post in posts)
            oldest = min((post.source.created_utc or self._before for post in posts), default=self._before)
            self.reached = min(self.reached, oldest)
            for post in fresh:
                yield post
            if len(page) < PAGE_SIZE or (start is not None and oldest < start):
                self._before = self._before if start is None else start + 1
                return
            if oldest > self._before or not posts:
                raise Refusal("stuck_cursor", "the archive keeps sending the same page", "Try again later")
            # Asks for the oldest second again, as a page can end inside it; steps past it when it fills a page.
            self._before = min(oldest + 1, self._before - 1)

    async def _next_page(self, start: int | None) -> list[RedditPost | ParseFailure]:
        if self._pages >= self._most_pages:
            raise budget_spent(self._pages)
        self._source.requests_left = self._pages_left(start)
        after = None if start is None else start - 1
        query = self._context.arguments.query
        ask = archive_search_request(self._subreddit, after=after, before=self._before, query=query)
        answer = await self._context.fetch(ask, _ARCHIVE)
        self._pages += 1
        self._source.requests_left = 0
        return read_listing(answer, "archive", self._context.now).posts

    def _pages_left(self, start: int | None) -> float:
        if start is None or self.reached >= self._end:
            return 1
        at_this_rate = self._pages * (self.reached - start) / (self._end - self.reached)
        return max(1, min(math.ceil(at_this_rate), self._most_pages - self._pages))


class ArchiveRoute:
    name = "archive"

    def __init__(self, context: RouteContext) -> None:
        self._context = context

    async def listing(self, source: SourceProgress, subreddit: str | None) -> Posts:
        if subreddit is None or subreddit.lower() in _FRONT_PAGES:
            cause = "the archive reads one community at a time, not all of Reddit"
            raise Refusal("unsupported", cause, "Name one with -a subreddit=NAME")
        arguments = self._context.arguments
        window = plan_window(
            arguments.sort, arguments.time, arguments.since, arguments.until, self._context.now
        )
        pager = _Pager(self._context, source, subreddit, window, self._most_pages())
        posts = (
            pager.back_to(window.start) if arguments.sort == "new" else self._ranked(source, pager, window)
        )
        async for post in posts:
            if arguments.min_score > 0 and _is_unscored(post):
                source.add_note(_UNSETTLED)
            yield post
        if not source.read:
            source.add_note(
                "the archive has no post there for this period; is the name right, and is it public?"
            )

    async def posts(self, post_ids: list[str]) -> list[RedditPost | ParseFailure]:
        answer = await self._context.fetch(archive_posts_request(post_ids), _ARCHIVE)
        return read_listing(answer, "archive", self._context.now).posts

    async def post(self, post_id: str) -> FetchedThread:
        posts = await self.posts([post_id])
        post = next(
            (each for each in posts if isinstance(each, RedditPost) and each.post_id == post_id), None
        )
        if post is None:
            raise Refusal(
                "not_found", f"the archive has no post {post_id}", "Check the id, or try again later"
            )
        if not self._context.arguments.comments or not self._context.would_keep(post):
            return FetchedThread.without_comments(post)
        try:
            fetched = await self.thread(post_id)
        except Refusal as refusal:
            return FetchedThread.without_comments(post, cut=refusal)
        return FetchedThread(replace(fetched.thread, post=post))

    async def thread(self, post_id: str) -> FetchedThread:
        ask = archive_tree_request(post_id, comments=self._context.arguments.comments)
        return FetchedThread(
            read_thread(await self._context.fetch(ask, _ARCHIVE), "archive", self._context.now)
        )

    def _most_pages(self) -> float:
        arguments = self._context.arguments
        if arguments.max_requests and arguments.sort != "new":
            # A window is read whole, so it must leave requests for its threads and for the other subreddits.
            share = arguments.max_requests // len(arguments.subreddit)
            for_threads = (arguments.limit or math.inf) if arguments.comments else 0
            return max(1, share // 2, share - for_threads)
        if arguments.max_requests or (arguments.sort == "new" and arguments.since):
            return math.inf
        return max(_DEFAULT_PAGES, 3 * math.ceil(arguments.limit / PAGE_SIZE))

    async def _ranked(self, source: SourceProgress, pager: _Pager, window: Window) -> Posts:
        """Reads the whole window, then gives its best posts first. What was read survives a refusal."""
        pool: list[RedditPost | ParseFailure] = []
        start, cut = window.start, None
        try:
            async for post in pager.back_to(window.start):
                pool.append(post)
            if window.widens and (wanted := source.asked - source.kept) > 0:
                start = await self._widen(pager, window, pool, wanted)
        except Refusal as refusal:
            if not pool:
                raise
            start, cut = pager.reached, refusal
        sort = self._context.arguments.sort
        span = f"{_shown(pager.reached if start is None else start)} to {_shown(window.end)} UTC"
        note = f"the archive has no {sort} order: ranked among posts of {span}"
        if cut:
            note += f", as the window was cut ({cut.cause})"
            source.cut_short(cut)
        source.add_note(f"ranked among posts of {span}")
        if any(map(_is_unscored, pool)):
            source.add_note(_UNSETTLED)
        for entry in pool:
            if isinstance(entry, ParseFailure):
                yield entry
        for post in rank((entry for entry in pool if isinstance(entry, RedditPost)), sort):
            post.notes.append(note)
            yield post
        if cut:
            raise cut

    async def _widen(
        self, pager: _Pager, window: Window, pool: list[RedditPost | ParseFailure], wanted: int
    ) -> int | None:
        """Adds older posts to the pool until whole days hold enough. Gives the first day's start."""
        posts = (entry for entry in pool if isinstance(entry, RedditPost))
        times = [post.source.created_utc or 0 for post in posts if self._context.would_keep(post)]
        if len(times) >= wanted:
            return window.start
        async for post in pager.back_to(None):
            if isinstance(post, ParseFailure):
                pool.append(post)
                continue
            created = post.source.created_utc or 0
            if len(times) >= wanted and created < window.day_start(times[wanted - 1]):
                return window.day_start(times[wanted - 1])
            pool.append(post)
            if self._context.would_keep(post):
                times.append(created)
        return None
