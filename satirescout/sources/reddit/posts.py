"""The rules of a record that hold on every route."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, TypeVar

from pydantic import ValidationError

from satirescout.records import RedditPost
from satirescout.records.fields import clean_text, format_time
from satirescout.records.reddit import PostType, Route, Standing
from satirescout.sources.exchange import Broken
from satirescout.sources.reddit.page import Page
from satirescout.sources.reddit.refusals import unrecognised

REDDIT = "https://www.reddit.com"

_Item = TypeVar("_Item")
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
class Draft:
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
    standing: Standing = "live"


def finish(draft: Draft, route: Route, crawl_time: datetime) -> RedditPost | Broken:
    if not draft.post_id or not draft.title:
        return Broken("a post has no title" if draft.post_id else "a post has no id")
    path = _REDDIT_ORIGIN.sub("", draft.permalink or "", count=1)
    subreddit = draft.subreddit or (match[1] if (match := _SUBREDDIT_IN_PATH.match(path)) else None)
    if not path.startswith("/"):
        path = f"/r/{subreddit}/comments/{draft.post_id}/"
    link_post = draft.text_known and draft.text is None
    url = REDDIT + draft.url if draft.url and draft.url.startswith("/") else draft.url
    if link_post:
        url = url or REDDIT + path
    elif draft.post_type == "text":
        url = None
    if draft.created_utc is not None and not 0 < draft.created_utc <= _LAST_SECOND:
        draft.created_utc = None
    if draft.num_comments is not None and draft.num_comments < 0:
        draft.num_comments = None
    if draft.upvote_ratio is not None and not 0 <= draft.upvote_ratio <= 1:
        draft.upvote_ratio = None
    created = draft.created_utc
    record = {
        "post_id": draft.post_id,
        "source": {
            "subreddit": subreddit,
            "source_url": REDDIT + path,
            "author": draft.author,
            "created_utc": created,
            "created_at": format_time(datetime.fromtimestamp(created, UTC)) if created else None,
            "crawl_time": crawl_time,
            "route": route,
        },
        "content": {
            "title": draft.title,
            "selftext": draft.text,
            "link_post": link_post,
            "url": url,
            "post_type": "title_only" if link_post and draft.post_type == "text" else draft.post_type,
            "flair": draft.flair,
            "is_nsfw": draft.is_nsfw,
        },
        "engagement": {
            "score": draft.score,
            "num_comments": draft.num_comments,
            "upvote_ratio": draft.upvote_ratio,
            "awards": max(draft.awards or 0, 0),
        },
        "notes": _notes(draft),
    }
    try:
        post = RedditPost.model_validate(record)
    except ValidationError as error:
        return Broken(f"a post has no usable {error.errors()[0]['loc'][-1]}")
    if draft.standing != "live":
        post.set_standing(draft.standing)
    return post


def page_of(items: Iterable[_Item], read: Callable[[_Item], RedditPost | Broken], after: str | None) -> Page:
    """One broken post is skipped, but a page with nothing else is a change at the source."""
    posts = [read(item) for item in items]
    if posts and isinstance(posts[0], Broken) and all(isinstance(post, Broken) for post in posts):
        raise unrecognised(f"no post in the answer could be read ({posts[0].cause})")
    return Page(posts, after)


def require_authors(authors: list[str | None]) -> None:
    """Markup shows a deleted author by naming none. Were the name to move, all would be dropped as deleted."""
    if len(authors) > _MOST_DELETED_BY_CHANCE and set(authors) == {"[deleted]"}:
        raise unrecognised("nothing in the answer has an author")


def signed(page: Page) -> Page:
    require_authors([post.source.author for post in page.posts if isinstance(post, RedditPost)])
    return page


def only_post(post: RedditPost | Broken) -> RedditPost:
    if isinstance(post, Broken):
        raise unrecognised(f"the thread's post could not be read ({post.cause})")
    return post


def link_type(url: str | None) -> PostType:
    lowered = (url or "").lower()
    return next((kind for kind, pattern in _LINK_TYPES if pattern.search(lowered)), "link")


def as_text(value: Any) -> str | None:
    text = clean_text(value)
    return text if isinstance(text, str) else None


def as_number(value: Any) -> float | None:
    """Dumps hold numbers as integers, floats and strings."""
    if value is None or isinstance(value, bool):
        return None
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and abs(number) < 2**53 else None


def as_integer(value: Any) -> int | None:
    number = as_number(value)
    return None if number is None else int(number)


def as_seconds(value: Any) -> int | None:
    """A time given in epoch seconds, in milliseconds or as ISO 8601."""
    if (seconds := as_integer(value)) is not None:
        return seconds // 1000 if seconds > _LAST_SECOND else seconds
    try:
        moment = datetime.fromisoformat(value.strip())
    except (AttributeError, ValueError):
        return None
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())


def _notes(draft: Draft) -> list[str]:
    counts = [name for name in ("score", "num_comments", "upvote_ratio") if getattr(draft, name) is None]
    others = [name for name in ("author", "created_utc", "is_nsfw") if getattr(draft, name) is None]
    if not draft.text_known:
        others.insert(0, "selftext")
    notes = []
    if counts:
        notes.append(_missing(counts, draft.why_no_counts or draft.lacking))
    if others:
        notes.append(_missing(others, draft.lacking))
    if draft.may_have_text:
        notes.append(_missing(["any selftext beside the link"], draft.lacking))
    return notes


def _missing(names: list[str], why: str) -> str:
    if len(names) == 1:
        return f"{names[0]} is missing: {why} it"
    return f"{', '.join(names[:-1])} and {names[-1]} are missing: {why} them"
