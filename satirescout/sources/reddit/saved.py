"""Saved answers and dumps, told apart by their content."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain
from json import JSONDecodeError
from typing import Any

from satirescout.core.files import (
    FilePath,
    InputFileError,
    TruncatedFileError,
    join_document,
    limits,
    parse_json,
    parse_json_sequence,
    read_byte_lines,
)
from satirescout.core.files.documents import starts_as_json, too_large, without_remarks
from satirescout.core.files.problems import ending_in
from satirescout.records import RedditPost
from satirescout.sources import block_detection
from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse
from satirescout.sources.reddit import atom, old_html
from satirescout.sources.reddit.refusals import detect_refusal
from satirescout.sources.reddit.rows import post_from_row
from satirescout.sources.reddit.saved_json import (
    comments_only,
    is_reddit_value,
    not_posts,
    posts_in,
    with_comments,
)

__all__ = ["post_from_row", "read_saved"]

_Posts = Iterator[RedditPost | ParseFailure]

_LINES_TO_SNIFF = 200
# A file whose first so many values give no post is not a file of posts, and is not read to its end.
_VALUES_BEFORE_GIVING_UP = 1000
# A comment, or the fence around text pasted from a chat, is not a broken row.
_REMARKS = (b"#", b"//", b"```")
_ROBOTS_RULE = re.compile(r"^user-agent:", re.IGNORECASE | re.MULTILINE)


def read_saved(path: FilePath, crawl_time: datetime) -> _Posts:
    """Every post in a file. Raises Refusal when it holds something else, and FileProblem or CutShort."""
    lines = read_byte_lines(path)
    head: list[bytes] = []
    try:
        one_a_line = _has_a_value_a_line(lines, head)
    except TruncatedFileError as cut:
        # So short that the sniffing reached the damage.
        one_a_line, lines = any(map(_is_whole_value, head)), ending_in(cut)
    if one_a_line:
        yield from _posts(_line_values(path, chain(head, lines)), crawl_time)
        return
    try:
        document = join_document(path, chain(head, lines))
    except TruncatedFileError as cut:
        raise InputFileError(path, cut.cause) from None
    head.clear()
    if len(document) > limits.MAX_MARKUP_BYTES and (
        block_detection.is_feed(document) or block_detection.is_html(document)
    ):
        raise too_large(path, limits.MAX_MARKUP_BYTES)
    if block_detection.is_feed(document):
        yield from _feed_posts(path, document, crawl_time)
    elif block_detection.is_html(document):
        yield from _page_posts(path, document, crawl_time)
    else:
        values = _document_values(path, without_remarks(document.decode()))
        del document
        yield from _posts(values, crawl_time)


def _has_a_value_a_line(lines: Iterator[bytes], head: list[bytes]) -> bool:
    """Look for a whole value on a line that no enclosing array carries on from. Keeps the lines in `head`."""
    whole = False
    size = 0
    for line in lines:
        head.append(line)
        size += len(line)
        if not line.isspace():
            if whole and not line.lstrip().startswith((b"]", b"}", b",", b"</")):
                return True
            whole = _is_whole_value(line)
        if size > limits.MAX_DOCUMENT_BYTES or len(head) > _LINES_TO_SNIFF + whole:
            break
    return whole


def _is_whole_value(line: bytes) -> bool:
    try:
        return line.rstrip().endswith((b"}", b"]")) and is_reddit_value(parse_json(line))
    except ValueError:
        return False


def _line_values(path: FilePath, lines: Iterable[bytes]) -> Iterator[Any]:
    for number, line in enumerate(lines, 1):
        if line.isspace() or line.startswith(_REMARKS):
            continue
        try:
            yield parse_json(line)
        except ValueError as error:
            if not isinstance(error, JSONDecodeError):
                yield ParseFailure(f"line {number} cannot be read: {error}")
            elif line.endswith((b"\n", b"\r")):
                yield ParseFailure(f"line {number} is not valid JSON")
            else:
                raise TruncatedFileError(
                    path, f"is cut short: it ends in the middle of line {number}"
                ) from None


def _document_values(path: FilePath, text: str) -> Iterator[Any]:
    if not starts_as_json(text):
        robots = _ROBOTS_RULE.search(text)
        raise not_posts("is a robots.txt, which holds no posts" if robots else "is not JSON, HTML or Atom")
    problem = InputFileError
    try:
        for value in parse_json_sequence(text):
            problem = TruncatedFileError
            yield value
    except ValueError as error:
        raise problem(path, f"is cut short or is not valid JSON: {error}") from None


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
