"""Model a Reddit post with its comments, scores and grade."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, Literal
from urllib.parse import unquote

from pydantic import BaseModel, Field

from satirescout.records.fields import OptionalText, Text, UtcTime, format_time
from satirescout.records.grade import Grade
from satirescout.records.post import Comment, Drama, Engagement, Post, RedditContent
from satirescout.records.safety import Safety

Route = Literal["api", "json", "html", "rss", "archive", "file"]

_TITLE_SLUG = re.compile(r"(/comments/\w+/).+")
_PROFILE_POST = re.compile(
    r"^(https?://(?:\w+\.)?reddit\.com)?/(?:u/|user/|r/u_)[\w-]+(/comments/\w+/?).*", re.I
)


class RedditSource(BaseModel):
    platform: Literal["reddit"] = "reddit"
    subreddit: Text
    source_url: Text
    author: OptionalText = None
    created_utc: int | None = None
    created_at: UtcTime | None = None
    crawl_time: UtcTime
    route: Route | None = None  # None only from someone else's spider.
    retrieved_at: UtcTime | None = None  # When an archive or a dump took its copy.


class RedditPost(Post):
    """`drama`, `safety` and `grade` are None only until the pipelines have filled them."""

    schema_version: Literal[1] = 1
    kind: Literal["reddit"] = "reddit"
    post_id: Text
    source: RedditSource
    content: RedditContent
    engagement: Engagement
    comments: list[Comment] = Field(default_factory=list)
    drama: Drama | None = None
    safety: Safety | None = None
    extra: dict[str, Any] = Field(default_factory=dict)
    notes: list[str] = Field(default_factory=list)
    grade: Grade | None = None

    @property
    def is_on_a_profile(self) -> bool:
        """Whether it was posted on a user's own page, which cannot be credited without naming them."""
        return self.source.subreddit.lower().startswith(("u_", "u/")) or bool(_PROFILE_POST.match(self.url))

    @property
    def id(self) -> str:
        return self.post_id

    @property
    def origin(self) -> str:
        return self.source.subreddit

    @property
    def origin_label(self) -> str:
        return f"r/{self.origin}"

    @property
    def observed_at(self) -> str:
        source = self.source
        if source.retrieved_at is None and source.route == "archive" and source.created_utc:
            # Release 0.1.0 did not keep the time. The archive takes its last copy after about 36 hours.
            last_copy = min(
                source.created_utc + 36 * 3600, datetime.fromisoformat(self.crawl_time).timestamp()
            )
            return format_time(datetime.fromtimestamp(max(0, last_copy), UTC))
        return source.retrieved_at or source.crawl_time

    def _map_links(self, function: Callable[[str], str], title: str) -> None:
        source, content = self.source, self.content
        if title != content.title or _slug_changes(source.source_url, function):
            # The slug spells the title out again, and Reddit finds the post without it.
            source.source_url = without_slug(source.source_url)
            content.url = content.url and without_slug(content.url)
        if content.url:
            content.url = _PROFILE_POST.sub(r"https://www.reddit.com\2", content.url)
            if _slug_changes(content.url, function):
                content.url = without_slug(content.url)


def without_slug(url: str) -> str:
    return _TITLE_SLUG.sub(r"\1", url)


def _slug_changes(url: str, function: Callable[[str], str]) -> bool:
    slug = _TITLE_SLUG.search(url)
    words = unquote(url[slug.end(1) :]).replace("_", " ") if slug else ""
    return function(words) != words
