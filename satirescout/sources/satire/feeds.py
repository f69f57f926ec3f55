"""RSS, Atom and RDF feeds."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse
from satirescout.sources.satire.boilerplate import Body, body_of
from satirescout.sources.satire.entries import (
    Entry,
    Page,
    make_entry,
    parse_time,
    require_readable,
    unrecognised,
)
from satirescout.sources.satire.feed_fields import Fields, read_fields
from satirescout.sources.satire.feed_xml import feed_xml
from satirescout.sources.satire.markup import paragraphs, plain_line
from satirescout.sources.satire.refusals import is_past_the_end, require_answer
from satirescout.sources.satire.sites import Site, site_for_url
from satirescout.sources.satire.urls import web_link

_WORDPRESS = re.compile(r"wordpress\.(?:org|com)|^wordpress", re.IGNORECASE)


def read_feed(answer: SourceResponse, crawl_time: datetime, extra_sites: Sequence[Site] = ()) -> Page:
    """Raises Refusal for anything but a feed, and for a feed of which no entry can be read."""
    require_answer(answer)
    if is_past_the_end(answer):
        return Page([], is_wordpress=True, last=True)
    if not (document := feed_xml(answer)):
        raise unrecognised("the answer is not an RSS or Atom feed")
    channel, items = read_fields(document.xml)
    base = answer.url or web_link(channel.get("link")) or ""
    entries = []
    for number, item in enumerate(items, 1):
        torn = document.torn_entry and number == len(items)
        entry = _entry(item, base, channel.get("language"), crawl_time, extra_sites, torn=torn)
        if not (torn and isinstance(entry, ParseFailure)):
            entries.append(entry)
    require_readable(entries)
    if document.truncated and not entries:
        raise unrecognised("the feed breaks off before its first entry ends")
    generator = [channel.get("generator"), channel.get("generator_detail", {}).get("href")]
    is_wordpress = any(_WORDPRESS.search(name) for name in generator if name)
    links = {link.get("rel"): web_link(link.get("href"), base) for link in reversed(channel.get("links", []))}
    return Page(
        entries,
        is_wordpress=is_wordpress or "/wp-json" in answer.headers.get("link", ""),
        next_url=links.get("next"),
        last=not entries,
        truncated=document.truncated,
        own_urls=tuple(filter(None, (answer.url, links.get("self")))),
    )


def _entry(
    item: Fields | None,
    base: str,
    language: object,
    crawl_time: datetime,
    extra_sites: Sequence[Site],
    *,
    torn: bool,
) -> Entry | ParseFailure:
    if item is None:
        return ParseFailure("an entry's XML is too damaged to read")
    headline, link = plain_line(item.get("title")), _link(item, base)
    if not headline:
        return ParseFailure("an entry has no headline")
    if not link:
        return ParseFailure("an entry has no http or https link")
    site = site_for_url(link, extra_sites)
    try:
        body = _body(item, headline, site, torn=torn)
    except Refusal as refusal:
        return ParseFailure(refusal.cause)
    return make_entry(
        headline=headline,
        link=link,
        site=site,
        body=body,
        published=_published(item),
        crawl_time=crawl_time,
        sections=[tag.get("label") or tag.get("term") for tag in item.get("tags", [])],
        language=item.get("title_detail", {}).get("language") or language,
    )


def _link(item: Fields, base: str) -> str | None:
    """FeedBurner's links are redirects, with the real one beside them."""
    if original := web_link(item.get("feedburner_origlink")):
        return original
    for link in item.get("links", []):
        if link.get("rel") == "alternate" and link.get("href"):
            return web_link(link["href"], base)
    # A guid is an id. It stands in for a missing link only when it is a whole address.
    return web_link(item.get("id"))


def _body(item: Fields, headline: str, site: Site | None, *, torn: bool) -> Body:
    for content in item.get("content", []):
        whole = body_of(paragraphs(content.get("value") or ""), headline)
        if whole.text:
            return whole
    summary = body_of(paragraphs(item.get("summary") or ""), headline, summary=True)
    unmarked = torn or bool(summary.text and site and site.excerpts_only)
    return Body(summary.text, summary.cut or unmarked)


def _published(item: Fields) -> datetime | None:
    for field in ("published", "created", "updated"):
        if moment := parse_time(item.get(field)):
            return moment
        # feedparser knows more spellings, but makes a date even of a year alone or of the year 0.
        parts, text = item.get(f"{field}_parsed"), item.get(field) or ""
        if parts and 1980 <= parts[0] <= 9999 and str(parts[0]) in text and ":" in text:
            return datetime(parts[0], parts[1], parts[2], parts[3], parts[4], min(parts[5], 59), tzinfo=UTC)
    return None
