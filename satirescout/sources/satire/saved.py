"""Saved feeds, WordPress answers and pages, told apart by their content."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import chain, islice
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
    read_chunks,
    sniff,
    too_large,
)
from satirescout.sources import block_detection
from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse
from satirescout.sources.satire.entries import Entry
from satirescout.sources.satire.feed_xml import decode, feed_start
from satirescout.sources.satire.feeds import read_feed
from satirescout.sources.satire.markup import plain_line
from satirescout.sources.satire.metadata import PageMetadata
from satirescout.sources.satire.pages import article_entry, card_entries
from satirescout.sources.satire.sites import Site
from satirescout.sources.satire.wordpress import read_post

_Entries = Iterator[Entry | ParseFailure]

_ROWS_BEFORE_GIVING_UP = 1000
_SITEMAP = re.compile(r"<(?:urlset|sitemapindex)[\s>]")
_ROBOTS_RULE = re.compile(r"^user-agent:", re.IGNORECASE | re.MULTILINE)
_PAGE_START = re.compile("<html", re.IGNORECASE)
_PAGE_END = re.compile("</(?:html|body)", re.IGNORECASE)


def read_saved(path: FilePath, crawl_time: datetime, extra_sites: Sequence[Site] = ()) -> _Entries:
    """Every piece in a file. Raises Refusal when it holds something else, and FileProblem or CutShort."""
    damage: list[TruncatedFileError] = []
    document = join_document(path, _chunks_before_damage(path, damage))
    # Markup declares its own encoding.
    form, lines = ("markup", iter(())) if document.startswith(b"<") else sniff(path, iter([document]))
    try:
        if form in ("json", "jsonl"):
            yield from _json_entries(path, form, lines, crawl_time, extra_sites)
        elif len(document) > limits.MAX_MARKUP_BYTES:
            raise too_large(path, limits.MAX_MARKUP_BYTES)
        elif feed_start(text := decode(SourceResponse(document)).lstrip("\ufeff \t\r\n")):
            page = read_feed(SourceResponse(text.encode(errors="replace")), crawl_time, extra_sites)
            yield from page.entries
            if page.truncated:
                raise TruncatedFileError(path, "is cut short: the feed has no end")
        else:
            yield from _page_entries(path, text, crawl_time, extra_sites)
    except Refusal:
        if not damage:
            raise
        raise InputFileError(path, damage[0].cause) from None
    if damage:
        raise damage[0]


def _chunks_before_damage(path: FilePath, damage: list[TruncatedFileError]) -> Iterator[bytes]:
    try:
        yield from read_chunks(path)
    except TruncatedFileError as cut:
        damage.append(cut)


def _not_stories(what: str) -> Refusal:
    return Refusal(
        "not_stories", f"the file {what}", "Give a feed, WordPress posts as JSON or an article page"
    )


def _json_entries(
    path: FilePath, form: Form, lines: Iterator[bytes], crawl_time: datetime, extra_sites: Sequence[Site]
) -> _Entries:
    """One list of posts, several in a row, or one post a line."""
    rows: list[Any] = []
    fault = None
    try:
        for _, value in json_values(path, form, lines):
            if isinstance(value, BadRow) and value.torn:
                raise TruncatedFileError(path, f"is cut short: it ends in the middle of line {value.number}")
            rows += value if isinstance(value, list) else [value]
    except TruncatedFileError as cut:
        fault = cut
    entries = (read_post(row, crawl_time, extra_sites) for row in rows)
    first = list(islice(entries, _ROWS_BEFORE_GIVING_UP))
    if first and all(isinstance(entry, ParseFailure) for entry in first):
        raise _not_stories(_what_json_is(rows[0]))
    yield from chain(first, entries)
    if fault:
        raise fault


def _what_json_is(row: Any) -> str:
    if isinstance(row, dict) and "code" in row and "message" in row:
        return f"is a WordPress error ({plain_line(row['code'])[:80]}), not a list of posts"
    if isinstance(row, dict) and "taxonomy" in row:
        return "lists WordPress categories or tags, not posts"
    return "is JSON, but holds no WordPress post with a title and a link"


def _page_entries(path: FilePath, text: str, crawl_time: datetime, extra_sites: Sequence[Site]) -> _Entries:
    if not text.startswith("<"):
        robots = _ROBOTS_RULE.search(text)
        raise _not_stories("is a robots.txt" if robots else "is plain text or a table, not a saved response")
    if _SITEMAP.search(text, 0, 4096):
        raise _not_stories("is a sitemap, which holds addresses but no stories")
    answer = SourceResponse(text.encode(errors="replace"))
    if wall := block_detection.detect_block_page(answer):
        raise wall
    facts = PageMetadata(answer)
    cards = card_entries(facts, crawl_time, extra_sites) if facts.is_listing else []
    yield from cards or [article_entry(facts, crawl_time, extra_sites)]
    if _PAGE_START.search(text) and not _PAGE_END.search(text):
        raise TruncatedFileError(path, "is cut short: the page has no end")
