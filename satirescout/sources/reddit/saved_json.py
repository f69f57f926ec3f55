"""Find the posts in a saved JSON value, by its shape."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from satirescout.core.json_values import as_integer, as_text, dig
from satirescout.records import RedditPost
from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse
from satirescout.sources.reddit import json_pages
from satirescout.sources.reddit.exports import Row, as_reddit_row, is_post, unwrapped, with_comment_rows
from satirescout.sources.reddit.json_comments import children_of, read_tree
from satirescout.sources.reddit.page import Thread
from satirescout.sources.reddit.refusals import detect_json_refusal
from satirescout.sources.reddit.rows import post_from_row

_WHAT_IS_READ = (
    "Give a saved listing, thread, archive answer, old Reddit page, Atom feed, dump or export of posts"
)


def posts_in(value: Any, crawl_time: datetime) -> Iterator[RedditPost | ParseFailure]:
    """Yield a value's posts. Raise Refusal, before yielding anything, if it holds none."""
    if isinstance(value, list) and not _is_thread(value):
        if _only_comments(value):
            raise comments_only()
        if not value:
            return
        if not any(map(_is_reddit_value, value)):
            raise not_posts("is a JSON array of something other than Reddit posts")
        for member in with_comment_rows(value):
            try:
                yield from _posts_in_one(member, crawl_time)
            except Refusal as refusal:
                yield ParseFailure(refusal.cause)
    else:
        yield from _posts_in_one(value, crawl_time)


def _is_reddit_value(value: Any) -> bool:
    """Whether this could be a row or an answer of Reddit or the archive."""
    if isinstance(value, list):
        return any(isinstance(member, dict) and _is_reddit_value(member) for member in value)
    return isinstance(value, dict) and (is_post(as_reddit_row(value)) or "data" in value)


def with_comments(thread: Thread) -> RedditPost | ParseFailure:
    post = thread.post
    if post is None:
        return ParseFailure("a thread has no post")
    post.comments = thread.comments
    if thread.more:
        post.notes.append(
            f"comments are incomplete: {len(thread.more)} 'more' stubs in the file were not read"
        )
    if thread.broken:
        post.notes.append(f"comments are incomplete: {thread.broken} could not be read")
    return post


def not_posts(what_it_is: str) -> Refusal:
    return Refusal("unrecognised", f"the file {what_it_is}", _WHAT_IS_READ)


def comments_only() -> Refusal:
    return Refusal("comments_only", "the file holds comments without their posts", _WHAT_IS_READ)


def _posts_in_one(value: Any, crawl_time: datetime) -> list[RedditPost | ParseFailure]:
    if _is_thread(value):
        return [with_comments(json_pages.thread(value, "file", crawl_time))]
    if not isinstance(value, dict):
        raise not_posts("holds JSON that is not from Reddit")
    if _is_comment(value):
        raise comments_only()
    if is_post(row := as_reddit_row(value)):
        return [_saved_post(row, crawl_time)]
    if refusal := detect_json_refusal(value, SourceResponse(b"")):
        raise refusal
    data, children = value.get("data"), children_of(value)
    if "json" in value or _only_comments(children or data):
        raise comments_only()
    if children is not None:
        return json_pages.listing(value, "file", crawl_time).posts
    if isinstance(data, list):
        return json_pages.archive_posts(value, "file", crawl_time).posts
    if dig(value, "kind") == "t3" and isinstance(data, dict):
        return [post_from_row(data, "file", crawl_time)]
    if "access_token" in value:
        raise not_posts("is an OAuth token, which holds no posts")
    if "schema_version" in value:
        raise not_posts("holds SatireScout's own records, not Reddit's answers")
    if rows := unwrapped(value):
        return list(posts_in(rows, crawl_time))
    raise not_posts("holds no Reddit listing or thread, nor a row with a title and a link to its post")


def _saved_post(row: Row, crawl_time: datetime) -> RedditPost | ParseFailure:
    """Read a bare row, with the comments that an export keeps inside it."""
    post, saved = post_from_row(row, "file", crawl_time), row.get("comments")
    if isinstance(post, ParseFailure):
        return post
    read = {"score": post.engagement.score, "created_utc": post.source.created_utc}
    for name in (name for name, value in read.items() if value is None and as_text(row.get(name))):
        post.notes.append(f"the file's {name} is ambiguous or unreadable: write it as 1234 or 2026-12-01")
    if not saved or saved == "[]" or as_integer(saved) is not None:
        return post
    if isinstance(saved, list) and any(dig(each, "id") or dig(each, "comment_id") for each in saved):
        return with_comments(read_tree(saved, post, escaped=True))
    post.notes.append("comments are left out: the file gives them no ids")
    return post


def _is_thread(value: Any) -> bool:
    """Detect a thread: two listings, of which the second holds no posts."""
    if not isinstance(value, list) or len(value) != 2:
        return False
    posts, replies = map(children_of, value)
    if not posts or len(posts) > 1 or replies is None:
        return False
    return all(dig(reply, "kind") != "t3" for reply in replies)


def _is_comment(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    return dig(value, "kind") in ("t1", "more") or (
        "body" in value and "title" not in value and "id" in value
    )


def _only_comments(values: Any) -> bool:
    return isinstance(values, list) and bool(values) and all(map(_is_comment, values))
