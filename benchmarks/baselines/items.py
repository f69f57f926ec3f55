"""A post as a nested pydantic item, with the fields that a crawl reads and none that it works out."""

from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel, Field


class Source(BaseModel):
    platform: str = "reddit"
    subreddit: str
    source_url: str
    author: str
    created_utc: int
    crawl_time: str


class Content(BaseModel):
    title: str
    selftext: str
    link_post: bool
    url: str
    flair: str | None
    is_nsfw: bool


class Engagement(BaseModel):
    score: int
    num_comments: int = Field(ge=0)
    upvote_ratio: float = Field(ge=0, le=1)
    awards: int = Field(ge=0)


class Post(BaseModel):
    post_id: str
    source: Source
    content: Content
    engagement: Engagement


def post_of(row: dict[str, Any]) -> Post:
    return Post(
        post_id=row["id"],
        source=Source(
            subreddit=row["subreddit"],
            source_url=f"https://www.reddit.com{row['permalink']}",
            author=row["author"],
            created_utc=row["created_utc"],
            crawl_time=datetime.now(UTC).isoformat(),
        ),
        content=Content(
            title=row["title"],
            selftext=row["selftext"],
            link_post=not row["is_self"],
            url=row["url"],
            flair=row["link_flair_text"],
            is_nsfw=row["over_18"],
        ),
        engagement=Engagement(
            score=row["score"],
            num_comments=row["num_comments"],
            upvote_ratio=row["upvote_ratio"],
            awards=row["total_awards_received"],
        ),
    )
