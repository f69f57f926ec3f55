"""Read Reddit from the Arctic Shift archive, which needs no key, and rank a window of its posts."""

import math
from contextlib import aclosing
from dataclasses import replace
from datetime import UTC, datetime

from satirescout.records import RedditPost
from satirescout.sources.exchange import ParseFailure, Refusal
from satirescout.sources.reddit.endpoints import (
    PAGE_SIZE,
    archive_author_request,
    archive_posts_request,
    archive_tree_request,
)
from satirescout.sources.reddit.read import read_listing, read_thread
from satirescout.sources.reddit.window import Window, plan_window, rank
from satirescout.spiders.progress import SourceProgress
from satirescout.spiders.reddit.archive_pager import ARCHIVE, ArchivePager
from satirescout.spiders.reddit.route import FetchedThread, Posts, RouteContext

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
        pager = ArchivePager(self._context, source, subreddit, window, self._most_pages())
        posts = (
            pager.back_to(window.start) if arguments.sort == "new" else self._ranked(source, pager, window)
        )
        async for post in posts:
            if arguments.min_score > 0 and _is_unscored(post):
                source.add_note(_UNSETTLED)
            self._check_lag(source, pager)
            yield post
        if not source.read:
            await self._explain_nothing(source, pager, window)
        self._check_lag(source, pager)

    def _check_lag(self, source: SourceProgress, pager: ArchivePager) -> None:
        arguments = self._context.arguments
        if arguments.until:
            return
        of_scores = None if arguments.sort == "new" else pager.lag.of_scores()
        if lag := of_scores or (None if arguments.query else pager.lag.of_posts()):
            source.mark_stale(*lag)

    async def _explain_nothing(self, source: SourceProgress, pager: ArchivePager, window: Window) -> None:
        """Tell a quiet period from a community that the archive lacks, by looking for any older post."""
        arguments = self._context.arguments
        if arguments.query or arguments.since or arguments.until or source.unreadable:
            source.add_note(
                "the archive has no post there for this period; is the name right, and is it public?"
            )
            return
        if window.start is not None and not (window.widens and source.asked):
            async with aclosing(pager.further_back(window.start)) as older:
                await anext(older, None)
        if pager.lag.newest_age is None:
            cause = "the archive has no post of that community" + " older than two days" * (
                arguments.sort != "new"
            )
            raise Refusal("no_posts", cause, "Check its spelling, and that it is public")
        source.add_note(
            f"the archive has no post there for this period; its newest is {pager.lag.newest_age} old"
        )

    async def posts(self, post_ids: list[str]) -> list[RedditPost | ParseFailure]:
        response = await self._context.fetch(archive_posts_request(post_ids), ARCHIVE)
        return read_listing(response, "archive", self._context.now).posts

    async def posts_by(self, author: str) -> list[RedditPost | ParseFailure]:
        response = await self._context.fetch(archive_author_request(author), ARCHIVE)
        return read_listing(response, "archive", self._context.now).posts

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
        request = archive_tree_request(post_id)
        return FetchedThread(
            read_thread(await self._context.fetch(request, ARCHIVE), "archive", self._context.now)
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

    async def _ranked(self, source: SourceProgress, pager: ArchivePager, window: Window) -> Posts:
        """Read the whole window, then yield its best posts first. What was read survives a refusal."""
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
        if pool:
            source.add_note(f"ranked among posts of {span}")
        usable = []
        for entry in pool:
            if isinstance(entry, ParseFailure):
                yield entry
            elif pager.lag.is_overdue(entry):
                self._context.count_dropped(source, "unscored")
            else:
                usable.append(entry)
        if any(map(_is_unscored, usable)):
            source.add_note(_UNSETTLED)
        self._check_lag(source, pager)
        for post in rank(usable, sort):
            post.notes.append(note)
            yield post
        if cut:
            raise cut

    async def _widen(
        self, pager: ArchivePager, window: Window, pool: list[RedditPost | ParseFailure], wanted: int
    ) -> int | None:
        """Add older posts to the pool until whole days hold enough scored ones. Return the first day's start."""

        def counts(post: RedditPost) -> bool:
            return not pager.lag.is_overdue(post) and self._context.would_keep(post)

        posts = (entry for entry in pool if isinstance(entry, RedditPost))
        times = [post.source.created_utc or 0 for post in posts if counts(post)]
        if len(times) >= wanted or window.start is None:
            return window.start
        async for post in pager.further_back(window.start):
            if isinstance(post, ParseFailure):
                pool.append(post)
                continue
            created = post.source.created_utc or 0
            if len(times) >= wanted and created < window.day_start(times[wanted - 1]):
                return window.day_start(times[wanted - 1])
            pool.append(post)
            if counts(post):
                times.append(created)
        return None
