"""Saved answers and dumps, told apart by their content."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from satirescout.core.files import (
    BadRow,
    FilePath,
    Form,
    InputFileError,
    TruncatedFileError,
    join_document,
    json_values,
    limits,
    sniff,
)
from satirescout.records import RedditPost
from satirescout.sources import block_detection
from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse
from satirescout.sources.reddit import atom, old_html
from satirescout.sources.reddit.refusals import detect_refusal
from satirescout.sources.reddit.rows import post_from_row
from satirescout.sources.reddit.saved_json import (
    comments_only,
    not_posts,
    posts_in,
    with_comments,
)

__all__ = ["post_from_row", "read_saved"]

_Posts = Iterator[RedditPost | ParseFailure]

# A file whose first so many values give no post is not a file of posts, and is not read to its end.
_VALUES_BEFORE_GIVING_UP = 1000
_ROBOTS_RULE = re.compile(rb"^user-agent:", re.IGNORECASE | re.MULTILINE)


def read_saved(path: FilePath, crawl_time: datetime) -> _Posts:
    """Yield every post in a file. Raises Refusal when it holds something else, and InputFileError."""
    form, lines = sniff(path)
    if form in ("json", "jsonl"):
        yield from _posts(_values(path, form, lines), crawl_time)
        return
    try:
        document = join_document(path, lines, limits.MAX_MARKUP_BYTES)
    except TruncatedFileError as cut:
        raise InputFileError(path, cut.cause) from None
    if block_detection.is_feed(document):
        yield from _feed_posts(path, document, crawl_time)
    elif block_detection.is_html(document):
        yield from _page_posts(path, document, crawl_time)
    else:
        robots = _ROBOTS_RULE.search(document)
        raise not_posts("is a robots.txt, which holds no posts" if robots else "is not JSON, HTML or Atom")


def _values(path: FilePath, form: Form, lines: Iterable[bytes]) -> Iterator[Any]:
    for number, value in json_values(path, form, lines):
        if isinstance(value, BadRow) and value.torn:
            raise TruncatedFileError(path, f"is cut short: it ends in the middle of line {number}")
        yield ParseFailure(f"line {number}: {value.cause}") if isinstance(value, BadRow) else value


def _posts(values: Iterable[Any], crawl_time: datetime) -> _Posts:
    """Among posts, a value that is something else is one Broken. With no posts, it names the whole file."""
    held: list[ParseFailure] = []
    first_refusal: Refusal | None = None
    found = False
    for value in values:
        try:
            for post in [value] if isinstance(value, ParseFailure) else posts_in(value, crawl_time):
                if isinstance(post, ParseFailure):
                    held.append(post)
                    continue
                found = True
                yield from held
                held.clear()
                yield post
        except Refusal as refusal:
            first_refusal = first_refusal or refusal
            held.append(ParseFailure(refusal.cause))
        if found:
            yield from held
            held.clear()
        elif len(held) >= _VALUES_BEFORE_GIVING_UP:
            break
    if held:
        raise first_refusal or not_posts(f"holds no post that can be read ({held[0].cause})")


def _feed_posts(path: FilePath, document: bytes, crawl_time: datetime) -> _Posts:
    if b"<feed" not in document:
        raise not_posts("is an RSS feed of another site, as Reddit's feeds are Atom")
    whole_entries, last_end, _ = document.rpartition(b"</entry>")
    torn = b"</feed>" not in document
    if torn and not last_end:
        raise InputFileError(path, "is cut short: the feed ends before its first entry does")
    entries = atom.entries_of(whole_entries + b"</entry></feed>" if torn else document)
    if entries and all(map(atom.is_comment, entries)):
        raise comments_only()
    if atom.is_thread(entries):
        yield with_comments(atom.thread(entries, "file", crawl_time))
    else:
        yield from atom.listing(entries, "file", crawl_time).posts
    if torn:
        raise TruncatedFileError(path, "is cut short: the feed has no end")


def _page_posts(path: FilePath, document: bytes, crawl_time: datetime) -> _Posts:
    if refusal := detect_refusal(SourceResponse(document)):
        raise refusal
    page = block_detection.parse_html(document)
    if page.css("shreddit-app, shreddit-post"):
        raise not_posts("is a page of the new Reddit site, which is not read")
    if old_html.is_thread(page):
        yield with_comments(old_html.thread(page, "file", crawl_time))
    else:
        yield from old_html.listing(page, "file", crawl_time).posts
    lowered = document.lower()
    if b"<html" in lowered and b"</html" not in lowered and b"</body" not in lowered:
        raise TruncatedFileError(path, "is cut short: the page has no end")
