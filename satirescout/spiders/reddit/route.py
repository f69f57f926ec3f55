"""Define the interface that each Reddit route implements."""

from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from satirescout.records import RedditPost
from satirescout.sources.exchange import ParseFailure, Refusal
from satirescout.sources.reddit.page import Thread
from satirescout.spiders.base import Fetch
from satirescout.spiders.progress import SourceProgress
from satirescout.spiders.reddit.arguments import RedditArguments

# Every host shares it, so that falling back never sends two requests close together.
SLOT = "reddit"

Posts = AsyncGenerator[RedditPost | ParseFailure, None]


@dataclass(frozen=True, slots=True)
class RouteContext:
    """What a route is handed by the spider."""

    arguments: RedditArguments
    now: datetime
    fetch: Fetch
    would_keep: Callable[[RedditPost], bool]
    count_dropped: Callable[[SourceProgress, str], None]


@dataclass(frozen=True, slots=True)
class FetchedThread:
    thread: Thread
    cut: Refusal | None = None
    """Why comments that were asked for are missing."""

    @classmethod
    def without_comments(cls, post: RedditPost, cut: Refusal | None = None) -> "FetchedThread":
        return cls(Thread(post, [], [], 0), cut)


class RedditRoute(Protocol):
    @property
    def name(self) -> str: ...

    def listing(self, source: SourceProgress, subreddit: str | None) -> Posts:
        """Yield posts in the requested order, page after page."""

    async def post(self, post_id: str) -> FetchedThread:
        """Fetch one post, with comments if any are wanted."""

    async def posts(self, post_ids: list[str]) -> list[RedditPost | ParseFailure]:
        """Fetch up to a page of posts as they are now, without comments."""

    async def posts_by(self, author: str) -> list[RedditPost | ParseFailure]:
        """Fetch up to a page of an author's newest posts."""

    async def thread(self, post_id: str) -> FetchedThread:
        """Fetch the comments of a post that a listing gave. The post itself may be absent."""
