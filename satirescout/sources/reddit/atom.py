"""Read Reddit's Atom feeds, which carry text but no counts, no NSFW flag and no comment tree."""

from datetime import datetime
from typing import NamedTuple

from satirescout.core.json_values import as_text
from satirescout.records import Comment, RedditPost
from satirescout.records.post import PostType
from satirescout.records.reddit import Route
from satirescout.sources.exchange import ParseFailure, Refusal, unrecognised
from satirescout.sources.feeds import FeedXml, entry_elements
from satirescout.sources.html import parse_html, text_of
from satirescout.sources.reddit.page import Page, Thread
from satirescout.sources.reddit.posts import (
    RawPost,
    as_seconds,
    build_post,
    link_type,
    only_post,
    signed_page,
)


class Entry(NamedTuple):
    """The text at each of `_PATHS`. A malformed entry has none."""

    name: str = ""
    title: str = ""
    author: str = ""
    subreddit: str = ""
    link: str = ""
    published: str = ""
    content: str = ""


_PATHS = ("id", "title", "author/name", "category/@term", "link/@href", "published", "content")
_COMMENT_NOTE = "score and parent_id are missing on comments: Atom feeds do not carry them"


def entries_of(feed: FeedXml) -> list[Entry]:
    entries = [
        Entry() if element is None else Entry(*(element.xpath(f"string({path})").strip() for path in _PATHS))
        for element in entry_elements(feed)
    ]
    # A search feed starts with the communities that match.
    return [entry for entry in entries if not entry.name.startswith("t5_")]


def listing(entries: list[Entry], route: Route, crawl_time: datetime) -> Page:
    """Read a page of posts. The last post's name is the cursor, as a feed has none."""
    after = next((entry.name for entry in reversed(entries) if entry.name.startswith("t3_")), None)
    return signed_page([_post(entry, route, crawl_time) for entry in entries], after)


def thread(entries: list[Entry], route: Route, crawl_time: datetime) -> Thread:
    if not entries or (len(entries) > 1 and not any(entry.name.startswith("t1_") for entry in entries)):
        raise unrecognised("the feed is not a thread")
    post = only_post(_post(entries[0], route, crawl_time))
    comments = [comment for entry in entries[1:] if (comment := _comment(entry))]
    return Thread(post, comments, [], len(entries) - 1 - len(comments), [_COMMENT_NOTE] if comments else [])


def _post(entry: Entry, route: Route, crawl_time: datetime) -> RedditPost | ParseFailure:
    try:
        return build_post(_raw_post(entry), route, crawl_time)
    except Refusal as refusal:
        return ParseFailure(refusal.cause)


def _raw_post(entry: Entry) -> RawPost:
    post_id = as_text(entry.name[3:]) if entry.name.startswith("t3_") else None
    content = parse_html(f"<div>{entry.content}</div>")
    rendered = content.css("div.md")
    text = text_of(rendered[0].root, "- ") if rendered else None
    # The last one, as the story itself may hold a link with the same words.
    url = content.xpath("(//a[normalize-space()='[link]'])[last()]/@href").get()
    post_type = _post_type(url, post_id)
    return RawPost(
        post_id=post_id,
        title=entry.title,
        subreddit=entry.subreddit,
        permalink=entry.link,
        author=_author(entry),
        created_utc=as_seconds(entry.published),
        text=text,
        text_known=text is not None or (url is not None and post_type != "crosspost"),
        url=url,
        post_type=post_type,
        status="live" if entry.author else "deleted",
        lacking="Atom feeds do not carry",
    )


def _post_type(url: str | None, post_id: str | None) -> PostType:
    if url is None or f"/comments/{post_id}" in url:
        return "text"
    return "crosspost" if url.startswith("/r/") else link_type(url)


def _comment(entry: Entry) -> Comment | None:
    if not entry.name.startswith("t1_") or not (comment_id := as_text(entry.name[3:])) or not entry.content:
        return None
    try:
        content = parse_html(f"<div>{entry.content}</div>")
    except Refusal:
        return None
    body = text_of((content.css("div.md") or [content])[0].root, "- ")
    return Comment(comment_id=comment_id, author=_author(entry), body=body)


def _author(entry: Entry) -> str:
    return (entry.author or "[deleted]").removeprefix("/u/")
