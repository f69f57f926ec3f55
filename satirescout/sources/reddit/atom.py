"""Reddit's Atom feeds, which carry text but no counts, no NSFW flag and no comment tree."""

import re
from datetime import datetime
from io import BytesIO
from typing import Any

from parsel import Selector

from satirescout.files import decode_text
from satirescout.records import Comment
from satirescout.records.reddit import PostType, Route
from satirescout.sources.reddit.page import Page, Thread
from satirescout.sources.reddit.paragraphs import paragraphs
from satirescout.sources.reddit.posts import Draft, as_seconds, as_text, finish, link_type, only_post, page_of
from satirescout.sources.reddit.refusals import unrecognised
from satirescout.sources.walls import is_feed

Entry = dict[str, Any]

_FEED_START = re.compile(r"<feed[\s>]")
_COMMENT_NOTE = "score and parent_id are missing on comments: Atom feeds do not carry them"


def entries_of(body: bytes) -> list[Entry]:
    import feedparser

    text = decode_text(body)
    start = _FEED_START.search(text)
    if not is_feed(body) or not start or "</feed>" not in text:
        raise unrecognised("the answer is not a whole Atom feed")
    # The prologue is left out: its declared encoding may be stale, and its entities are not to be expanded.
    document = BytesIO(text[start.start() :].encode())
    try:
        feed = feedparser.parse(document, sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # Its fallback parser fails in many ways on broken markup.
        raise unrecognised("the Atom feed is malformed") from error
    if not feed.entries and (feed.bozo or "<entry" in text):
        raise unrecognised("the Atom feed is malformed")
    # A search feed starts with the communities that match.
    return [entry for entry in feed.entries if not _name(entry).startswith("t5_")]


def is_comment(entry: Entry) -> bool:
    return _name(entry).startswith("t1_")


def is_thread(entries: list[Entry]) -> bool:
    return len(entries) > 1 and not is_comment(entries[0]) and is_comment(entries[1])


def listing(entries: list[Entry], route: Route, crawl_time: datetime) -> Page:
    """A feed has no cursor of its own, but takes the name of its last post as one."""
    after = next((_name(entry) for entry in reversed(entries) if _name(entry).startswith("t3_")), None)
    return page_of(entries, lambda entry: finish(_draft(entry), route, crawl_time), after)


def thread(entries: list[Entry], route: Route, crawl_time: datetime) -> Thread:
    if not entries or (len(entries) > 1 and not any(map(is_comment, entries))):
        raise unrecognised("the feed is not a thread")
    post = only_post(finish(_draft(entries[0]), route, crawl_time))
    comments = [
        Comment(comment_id=comment_id, author=_author(entry), body=_comment_body(_content(entry)))
        for entry in entries[1:]
        if is_comment(entry) and (comment_id := as_text(_name(entry)[3:]))
    ]
    return Thread(post, comments, [], len(entries) - 1 - len(comments), [_COMMENT_NOTE] if comments else [])


def _draft(entry: Entry) -> Draft:
    post_id = as_text(_name(entry)[3:]) if _name(entry).startswith("t3_") else None
    content = _content(entry)
    rendered = content.css("div.md")
    text = paragraphs(rendered[0]) if rendered else None
    # The last one, as the story itself may hold a link with the same words.
    url = content.xpath("(//a[normalize-space()='[link]'])[last()]/@href").get()
    post_type = _post_type(url, post_id)
    tags = entry.get("tags") or [{}]
    return Draft(
        post_id=post_id,
        title=as_text(entry.get("title")),
        subreddit=as_text(tags[0].get("term")),
        permalink=as_text(entry.get("link")),
        author=_author(entry),
        created_utc=as_seconds(entry.get("published")),
        text=text,
        text_known=text is not None or (url is not None and post_type != "crosspost"),
        url=url,
        post_type=post_type,
        standing="live" if entry.get("author") else "deleted",
        lacking="Atom feeds do not carry",
    )


def _post_type(url: str | None, post_id: str | None) -> PostType:
    if url is None or f"/comments/{post_id}" in url:
        return "text"
    return "crosspost" if url.startswith("/r/") else link_type(url)


def _comment_body(content: Selector) -> str | None:
    return paragraphs((content.css("div.md") or [content])[0])


def _name(entry: Entry) -> str:
    return as_text(entry.get("id")) or ""


def _author(entry: Entry) -> str:
    return (as_text(entry.get("author")) or "[deleted]").removeprefix("/u/")


def _content(entry: Entry) -> Selector:
    contents = entry.get("content") or [{}]
    return Selector(text=f"<div>{as_text(contents[0].get('value')) or ''}</div>", type="html")
