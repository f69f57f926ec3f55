"""Read one of Reddit's JSON objects as a post. The API, the archive and dumps all use the same fields."""

from datetime import UTC, datetime
from typing import Any

from satirescout.core.json_values import as_integer, as_numeral, as_object, as_text, dig
from satirescout.records import RedditPost
from satirescout.records.deleted import is_deleted
from satirescout.records.post import PostStatus, PostType
from satirescout.records.reddit import Route
from satirescout.sources.exchange import ParseFailure
from satirescout.sources.reddit.entities import row_is_escaped, unescape, without_spacers
from satirescout.sources.reddit.exports import Row
from satirescout.sources.reddit.posts import RawPost, as_seconds, build_post, link_type

_SETTLING_SECONDS = 36 * 3600
_FLAGS = {"true": True, "false": False, "1": True, "0": False}


def post_from_row(row: Row, route: Route, crawl_time: datetime) -> RedditPost | ParseFailure:
    """Read a bare row of a dump, an export or the archive."""
    archived = route == "archive" or "retrieved_on" in row or "_meta" in row
    return read_row(row, route, crawl_time, escaped=None, archived=archived)


def read_row(
    row: Any, route: Route, crawl_time: datetime, *, escaped: bool | None, archived: bool
) -> RedditPost | ParseFailure:
    """Read a row as a post. With `escaped` None, the row's own evidence decides."""
    if not isinstance(row, dict):
        return ParseFailure("a post is not a JSON object")
    if not isinstance(row.get("selftext"), str | None):
        return ParseFailure("a post's selftext is not text")
    original = _original(row)
    post_type = _post_type(row)
    text = as_text(row.get("selftext"))
    is_nsfw = _flag(row.get("over_18"))
    text_known = row.get("selftext") is not None or post_type != "text"
    if original:
        text = text if is_deleted(text) else as_text(original.get("selftext")) or text
        is_nsfw = _flag(original.get("over_18")) or is_nsfw
    elif post_type == "crosspost":
        text_known = text is not None
    raw_post = RawPost(
        post_id=bare_id(row, "t3_"),
        title=as_text(row.get("title")),
        subreddit=as_text(row.get("subreddit")),
        permalink=as_text(row.get("permalink")),
        author=as_text(row.get("author")),
        created_utc=as_seconds(row.get("created_utc")),
        text=text,
        text_known=text_known,
        url=as_text(row.get("url")),
        post_type=post_type,
        flair=as_text(row.get("link_flair_text")),
        is_nsfw=is_nsfw,
        awards=as_integer(row.get("total_awards_received")),
        status=_status(row, original),
        retrieved_at=_retrieved_at(row, crawl_time) or (crawl_time if route == "archive" else None),
        lacking="the source's row does not carry",
    )
    if archived and is_unsettled(row, crawl_time):
        raw_post.why_no_counts = "the post was archived in its first 36 hours, too early to settle"
    else:
        raw_post.score = as_integer(row.get("score"))
        raw_post.num_comments = as_integer(row.get("num_comments"))
        raw_post.upvote_ratio = as_numeral(row.get("upvote_ratio"))
    texts = (raw_post.title, raw_post.text, raw_post.url, raw_post.flair)
    if any(text and "&" in text for text in texts):
        if row_is_escaped(row, archived=archived) if escaped is None else escaped:
            raw_post.title, raw_post.text, raw_post.url, raw_post.flair = map(unescape, texts)
        raw_post.text = without_spacers(raw_post.text)
    return build_post(raw_post, route, crawl_time)


def bare_id(row: Row, prefix: str) -> str | None:
    value = row.get("id") or row.get("name")
    name = (str(value) if type(value) is int else as_text(value) or "").removeprefix(prefix)
    return name if name.isascii() and name.replace("_", "").replace("-", "").isalnum() else None


def was_deleted(row: Row) -> bool:
    """Detect a deleted row. The archive keeps its text, and the old category of a restored one."""
    meta = as_object(row.get("_meta"))
    is_removed = row.get("removed_by_category") and not meta.get("was_initially_deleted")
    return bool(is_removed or meta.get("was_deleted_later"))


def is_unsettled(row: Row, crawl_time: datetime) -> bool:
    """Detect counts that the archive has not yet refreshed, which it does after about 36 hours."""
    created = as_seconds(row.get("created_utc"))
    if created is None or dig(row, "_meta", "retrieved_2nd_on"):
        return False
    if crawl_time.timestamp() - created < _SETTLING_SECONDS:
        return True
    retrieved = as_seconds(row.get("retrieved_on"))
    if retrieved is None or retrieved - created >= _SETTLING_SECONDS:
        return False
    # `_meta` and its fields are optional, so the counts must also look unrefreshed. Bots comment at once.
    counts = ("score",) if "_meta" in row else ("score", "num_comments")
    return all((as_integer(row.get(name)) or 0) <= 1 for name in counts)


def _retrieved_at(row: Row, crawl_time: datetime) -> datetime | None:
    times = (dig(row, "_meta", "retrieved_2nd_on"), row.get("retrieved_on"), row.get("retrieved_utc"))
    last = max(as_seconds(each) or 0 for each in times)
    return datetime.fromtimestamp(min(last, crawl_time.timestamp()), UTC) if last > 0 else None


def _flag(value: Any) -> bool | None:
    if value is None or isinstance(value, bool):
        return value
    return _FLAGS.get(str(value).strip().lower()) if isinstance(value, str | int) else None


def _original(row: Row) -> Row | None:
    parents = row.get("crosspost_parent_list")
    return parents[0] if isinstance(parents, list) and parents and isinstance(parents[0], dict) else None


def _post_type(row: Row) -> PostType:
    if row.get("crosspost_parent") or row.get("crosspost_parent_list"):
        return "crosspost"
    if row.get("poll_data"):
        return "poll"
    if _flag(row.get("is_gallery")):
        return "gallery"
    url = as_text(row.get("url"))
    is_self = _flag(row.get("is_self"))
    if is_self or (is_self is None and (url is None or f"/comments/{bare_id(row, 't3_')}" in url)):
        return "text"
    hint = row.get("post_hint")
    if _flag(row.get("is_video")) or hint in ("hosted:video", "rich:video"):
        return "video"
    return "image" if hint == "image" else link_type(url)


def _status(row: Row, original: Row | None) -> PostStatus:
    if was_deleted(row):
        return "deleted"
    if original is None:
        if row.get("crosspost_parent") and row.get("crosspost_parent_list") == []:
            return "deleted"
    elif was_deleted(original) or any(
        is_deleted(as_text(original.get(name))) for name in ("author", "selftext")
    ):
        return "deleted"
    if _flag(row.get("promoted")):
        return "advert"
    return "pinned" if _flag(row.get("stickied")) else "live"
