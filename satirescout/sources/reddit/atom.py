"""Reddit's Atom feeds, which carry text but no counts, no NSFW flag and no comment tree."""

import re
from datetime import datetime
from typing import NamedTuple

from lxml import etree
from parsel import Selector

from satirescout.core.files import decode_text
from satirescout.records import Comment, RedditPost
from satirescout.records.reddit import PostType, Route
from satirescout.sources.block_detection import is_feed
from satirescout.sources.exchange import ParseFailure, Refusal
from satirescout.sources.html_tree import html_tree
from satirescout.sources.reddit.page import Page, Thread
from satirescout.sources.reddit.paragraphs import paragraphs
from satirescout.sources.reddit.posts import (
    RawPost,
    as_seconds,
    as_text,
    build_post,
    link_type,
    only_post,
    page_of,
    signed,
)
from satirescout.sources.reddit.refusals import unrecognised
from satirescout.sources.xml_text import has_unknown_rows, parse_entries


class Entry(NamedTuple):
    """One that is malformed has no fields."""

    name: str = ""
    title: str | None = None
    author: str | None = None
    subreddit: str | None = None
    link: str | None = None
    published: str | None = None
    content: str = ""


_FEED_START = re.compile(r"<feed[\s>]")
_COMMENT_NOTE = "score and parent_id are missing on comments: Atom feeds do not carry them"


def entries_of(body: bytes) -> list[Entry]:
    text = decode_text(body)
    start = _FEED_START.search(text)
    if not is_feed(body) or not start or "</feed>" not in text:
        raise unrecognised("the answer is not a whole Atom feed")
    entries = [Entry() if each is None else _entry(each) for each in parse_entries(text, "entry")]
    if not entries and has_unknown_rows(text):
        raise unrecognised("the Atom feed has something else in place of entries")
    # A search feed starts with the communities that match.
    return [entry for entry in entries if not entry.name.startswith("t5_")]


def _entry(element: etree._Element) -> Entry:
    def text_at(path: str) -> str | None:
        return as_text(element.xpath(f"string({path})", smart_strings=False))

    return Entry(
        name=text_at("id") or "",
        title=text_at("title"),
        author=text_at("author/name"),
        subreddit=text_at("category/@term"),
        link=text_at("link/@href"),
        published=text_at("published"),
        content=text_at("content") or "",
    )


def is_comment(entry: Entry) -> bool:
    return entry.name.startswith("t1_")


def is_thread(entries: list[Entry]) -> bool:
    return any(map(is_comment, entries[1:])) and entries[0].name.startswith("t3_")


def listing(entries: list[Entry], route: Route, crawl_time: datetime) -> Page:
    """A feed has no cursor of its own, but takes the name of its last post as one."""
    after = next((entry.name for entry in reversed(entries) if entry.name.startswith("t3_")), None)
    return signed(page_of(entries, lambda entry: _post(entry, route, crawl_time), after))


def thread(entries: list[Entry], route: Route, crawl_time: datetime) -> Thread:
    if not entries or (len(entries) > 1 and not any(map(is_comment, entries))):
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
    content = _content(entry)
    rendered = content.css("div.md")
    text = paragraphs(rendered[0]) if rendered else None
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
    if not is_comment(entry) or not (comment_id := as_text(entry.name[3:])) or not entry.content:
        return None
    try:
        content = _content(entry)
    except Refusal:
        return None
    body = paragraphs((content.css("div.md") or [content])[0])
    return Comment(comment_id=comment_id, author=_author(entry), body=body)


def _author(entry: Entry) -> str:
    return (entry.author or "[deleted]").removeprefix("/u/")


def _content(entry: Entry) -> Selector:
    return html_tree(f"<div>{entry.content}</div>")
