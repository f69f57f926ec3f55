"""Fetch a post's comments, falling back between routes, and choose those that its record keeps."""

from collections import defaultdict
from collections.abc import Callable

from satirescout.records import Comment, RedditPost
from satirescout.sources.exchange import Refusal
from satirescout.spiders.circuit_breaker import CircuitBreaker
from satirescout.spiders.progress import SourceProgress
from satirescout.spiders.reddit.route import FetchedThread, RedditRoute

# One bad thread says little about a route. After so many in a row, each costing its retries, it is left alone.
_MOST_FAILURES = 3


class CommentReader:
    def __init__(self, wanted: int, breaker: CircuitBreaker, count: Callable[[str, int], None]) -> None:
        self._wanted, self._breaker, self._count = wanted, breaker, count
        self._failures: dict[str, list[Refusal]] = defaultdict(list)

    async def fetch_for(
        self,
        post: RedditPost,
        source: SourceProgress,
        listed_by: RedditRoute,
        later_routes: list[RedditRoute],
    ) -> RedditPost:
        """Add a post's comments. Only the thread falls back to a later route, so the post is never lost."""
        if not self._wanted or post.engagement.num_comments == 0:
            return post
        try:
            fetched = await self._thread(listed_by, post.post_id)
        except Refusal as refusal:
            return await self._fall_back(
                post, source, listed_by, [] if refusal.final else later_routes, refusal
            )
        # The thread's own copy is fresher, and on old HTML it is the only one with the text.
        fresher = fetched.thread.post
        post = fresher if fresher and fresher.post_id == post.post_id else post
        return self.attach(post, source, listed_by, fetched)

    def attach(
        self, post: RedditPost, source: SourceProgress, route: RedditRoute, fetched: FetchedThread
    ) -> RedditPost:
        thread, cut = fetched.thread, fetched.cut
        post.notes += [note for note in thread.notes if note not in post.notes]
        post.comments = first_comments(thread.comments, self._wanted)
        if thread.broken:
            self._count("dropped_comments/invalid", thread.broken)
        if cut:
            post.notes.append(f"comments are {'incomplete' if post.comments else 'missing'}: {cut.cause}")
            self._breaker.record(route.name, cut)
            source.cut_short(cut)
        elif sum(comment.is_live() for comment in post.comments) < self._wanted:
            held, counted = len(thread.comments), post.engagement.num_comments or 0
            if thread.more:
                post.notes.append("comments are incomplete: this route does not give the rest of the thread")
            elif route.name == "archive" and held < counted:
                post.notes.append(f"comments are incomplete: the archive holds {held} of {counted}")
        return post

    async def _fall_back(
        self,
        post: RedditPost,
        source: SourceProgress,
        refused: RedditRoute,
        routes: list[RedditRoute],
        why: Refusal,
    ) -> RedditPost:
        for route in routes:
            try:
                fetched = await self._thread(route, post.post_id)
            except Refusal as refusal:
                if refusal.final:
                    break
                continue
            if fetched.thread.comments:
                post.notes.append(f"comments came by the {route.name} route: {why.cause}")
                source.add_note(f"comments by {route.name}, not {refused.name}: {why.code}: {why.cause}")
                return self.attach(post, source, route, fetched)
        return self.attach(post, source, refused, FetchedThread.without_comments(post, cut=why))

    async def _thread(self, route: RedditRoute, post_id: str) -> FetchedThread:
        failures = self._failures[route.name]
        if len(failures) >= _MOST_FAILURES:
            raise failures[-1].with_traceback(None)
        try:
            fetched = await route.thread(post_id)
        except Refusal as refusal:
            self._breaker.record(route.name, refusal)
            if not refusal.final and refusal.code != "not_found":
                failures.append(refusal)
            raise
        failures.clear()
        return fetched


def first_comments(comments: list[Comment], wanted: int) -> list[Comment]:
    """Choose the shallowest `wanted` live comments, in the order given: verdicts are at the top level.

    Dead ones passed on the way stay, for the filter to drop and count.
    """
    depths: dict[str | None, int] = {}
    unique = list({comment.comment_id: comment for comment in comments}.values())
    for comment in unique:
        depths[f"t1_{comment.comment_id}"] = depths.get(comment.parent_id, -1) + 1
    chosen, live = set(), 0
    for comment in sorted(unique, key=lambda comment: depths[f"t1_{comment.comment_id}"]):
        if live == wanted:
            break
        chosen.add(comment.comment_id)
        live += comment.is_live()
    return [comment for comment in unique if comment.comment_id in chosen]
