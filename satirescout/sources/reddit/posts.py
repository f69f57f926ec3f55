"""Build a post record by the rules that hold on every route."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from pydantic import ValidationError

from satirescout.core.dates import parse_time
from satirescout.core.json_values import as_integer
from satirescout.records import RedditPost
from satirescout.records.fields import format_time
from satirescout.records.post import PostStatus, PostType
from satirescout.records.reddit import Route
from satirescout.sources.exchange import ParseFailure, readable, unrecognised
from satirescout.sources.reddit.page import Page

REDDIT = "https://www.reddit.com"

_REDDIT_ORIGIN = re.compile(r"https?://(?:[a-z]+\.)?reddit\.com(?=/)")
_SUBREDDIT_IN_PATH = re.compile(r"/r/([^/]+)/")
_LINK_TYPES: tuple[tuple[PostType, re.Pattern[str]], ...] = (
    ("gallery", re.compile(r"reddit\.com/gallery/")),
    ("poll", re.compile(r"reddit\.com/poll/")),
    ("video", re.compile(r"//(?:v\.redd\.it|youtu\.be|(?:www\.|m\.)?youtube\.com)/|\.(?:mp4|gifv)(?:\?|$)")),
    ("image", re.compile(r"//i\.(?:redd\.it|imgur\.com)/|\.(?:jpe?g|png|gif|webp)(?:\?|$)")),
)
_MOST_DELETED_BY_CHANCE = 2
_LAST_SECOND = 253_402_300_799  # of the year 9999


@dataclass(slots=True, kw_only=True)
class RawPost:
    """A post as a route gave it. `lacking` says why a field is None, as in "feeds do not carry"."""

    post_id: str | None
    title: str | None
    subreddit: str | None
    permalink: str | None
    author: str | None
    created_utc: int | None
    text: str | None
    url: str | None
    post_type: PostType
    lacking: str
    text_known: bool = True
    may_have_text: bool = False
    """A link or image, on a page that would not show any text beside it."""
    flair: str | None = None
    is_nsfw: bool | None = None
    score: int | None = None
    num_comments: int | None = None
    upvote_ratio: float | None = None
    awards: int | None = None
    why_no_counts: str | None = None
    status: PostStatus = "live"
    retrieved_at: datetime | None = None


def build_post(raw_post: RawPost, route: Route, crawl_time: datetime) -> RedditPost | ParseFailure:
    if not raw_post.post_id or not raw_post.title:
        return ParseFailure("a post has no title" if raw_post.post_id else "a post has no id")
    path = _REDDIT_ORIGIN.sub("", raw_post.permalink or "", count=1)
    subreddit = raw_post.subreddit or (match[1] if (match := _SUBREDDIT_IN_PATH.match(path)) else None)
    if not path.startswith("/"):
        path = f"/r/{subreddit}/comments/{raw_post.post_id}/"
    link_post = raw_post.text_known and raw_post.text is None
    url = REDDIT + raw_post.url if raw_post.url and raw_post.url.startswith("/") else raw_post.url
    if link_post:
        url = url or REDDIT + path
    elif raw_post.post_type == "text":
        url = None
    if raw_post.created_utc is not None and not 0 < raw_post.created_utc <= _LAST_SECOND:
        raw_post.created_utc = None
    if raw_post.num_comments is not None and raw_post.num_comments < 0:
        raw_post.num_comments = None
    if raw_post.upvote_ratio is not None and not 0 <= raw_post.upvote_ratio <= 1:
        raw_post.upvote_ratio = None
    created = raw_post.created_utc
    record = {
        "post_id": raw_post.post_id,
        "source": {
            "subreddit": subreddit,
            "source_url": REDDIT + path,
            "author": raw_post.author,
            "created_utc": created,
            "created_at": format_time(datetime.fromtimestamp(created, UTC)) if created else None,
            "crawl_time": crawl_time,
            "route": route,
            "retrieved_at": raw_post.retrieved_at,
        },
        "content": {
            "title": raw_post.title,
            "selftext": raw_post.text,
            "link_post": link_post,
            "url": url,
            "post_type": "title_only" if link_post and raw_post.post_type == "text" else raw_post.post_type,
            "flair": raw_post.flair,
            "is_nsfw": raw_post.is_nsfw,
        },
        "engagement": {
            "score": raw_post.score,
            "num_comments": raw_post.num_comments,
            "upvote_ratio": raw_post.upvote_ratio,
            "awards": max(raw_post.awards or 0, 0),
        },
        "notes": _notes(raw_post),
    }
    try:
        post = RedditPost.model_validate(record)
    except ValidationError as error:
        return ParseFailure(f"a post has no usable {error.errors()[0]['loc'][-1]}")
    if raw_post.status != "live":
        post.set_status(raw_post.status)
    return post


def require_authors(authors: list[str | None]) -> None:
    """Refuse markup with no authors at all, or a moved name would have every post dropped as deleted."""
    if len(authors) > _MOST_DELETED_BY_CHANCE and set(authors) == {"[deleted]"}:
        raise unrecognised("nothing in the answer has an author")


def signed_page(posts: list[RedditPost | ParseFailure], after: str | None) -> Page:
    require_authors([post.source.author for post in posts if isinstance(post, RedditPost)])
    return Page(readable(posts, "the answer"), after)


def only_post(post: RedditPost | ParseFailure) -> RedditPost:
    if isinstance(post, ParseFailure):
        raise unrecognised(f"the thread's post could not be read ({post.cause})")
    return post


def link_type(url: str | None) -> PostType:
    lowered = (url or "").lower()
    return next((kind for kind, pattern in _LINK_TYPES if pattern.search(lowered)), "link")


def as_seconds(value: Any) -> int | None:
    """Parse epoch seconds, milliseconds or a written date."""
    if (seconds := as_integer(value)) is not None:
        return seconds // 1000 if seconds > _LAST_SECOND else seconds
    try:
        return int(parse_time(value).timestamp()) if value and isinstance(value, str) else None
    except ValueError:
        return None


def _notes(raw_post: RawPost) -> list[str]:
    counts = [name for name in ("score", "num_comments", "upvote_ratio") if getattr(raw_post, name) is None]
    others = [name for name in ("author", "created_utc", "is_nsfw") if getattr(raw_post, name) is None]
    if not raw_post.text_known:
        others.insert(0, "selftext")
    notes = []
    if counts:
        notes.append(_missing(counts, raw_post.why_no_counts or raw_post.lacking))
    if others:
        notes.append(_missing(others, raw_post.lacking))
    if raw_post.may_have_text:
        notes.append(_missing(["any selftext beside the link"], raw_post.lacking))
    return notes


def _missing(names: list[str], why: str) -> str:
    if len(names) == 1:
        return f"{names[0]} is missing: {why} it"
    return f"{', '.join(names[:-1])} and {names[-1]} are missing: {why} them"
