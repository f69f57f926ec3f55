"""Read RSS, Atom and RDF feeds: articles with feedparser, and a service's own elements with lxml."""

import html
import io
import re
from typing import Any, NamedTuple

from lxml import etree

from satirescout.core.json_values import as_integer
from satirescout.sources.articles import Article, Page, published_time, web_link
from satirescout.sources.exchange import ParseFailure, SourceResponse, readable, too_complex, unrecognised
from satirescout.sources.html import plain_line, repair_characters

# feedparser compares each category with all before it. Blogger lists up to 5,000 for a whole site.
MAX_CATEGORIES = 5000

_ROOT = re.compile(r"<(?:(rss|feed|(?:\w{1,9}:)?RDF|atom:feed)|html|body|!doctype html)[\s>]", re.IGNORECASE)
_ENTRY_START = re.compile(r"(?=<(?:item|entry|atom:entry)[\s>])")
_ENTRY_END = re.compile(r"</(?:item|entry|atom:entry)\s*>")
# A CDATA section, a comment, or else a "<" or "&" that starts no tag or entity of XML's own.
_NOT_A_TAG = re.compile(
    r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)|(<!--(?:(?!<!--).)*?-->)|\]\]>|&(?!(?:amp|lt|gt|quot|apos|#x27);)"
    r"|<(?!/?[A-Za-z_][\w:.-]{0,79}+(?:\s[^<>]{0,20000}+|/)?>)",
    re.DOTALL,
)
# feedparser takes a picture's caption for the story's, and quadratic time over a long author or keyword list.
_MISREAD = re.compile(
    r"(</?)(?:media:(?:description|category)|(?:\w+:)?(?:author|creator|contributor|publisher"
    r"|managingeditor|webmaster|owner|name|email|keywords|tags))(?=[\s/>])",
    re.IGNORECASE,
)
# An element with children, other than those that the formats allow outside an entry.
_UNKNOWN_ROW = re.compile(
    r"<(?!(?:rss|feed|channel|image|textinput|skiphours|skipdays|items|author|contributor|(?:sub)?title"
    r"|description|rights|div|p)[\s>])[\w.-]+(?:\s[^<>]*)?(?<!/)>[^<]*<\w",
    re.IGNORECASE,
)


class FeedXml(NamedTuple):
    """A feed's XML, in which every "<" starts a tag. `truncated`: it ends before its root does."""

    xml: str
    truncated: bool


def is_feed(text: str) -> bool:
    return bool((root := _ROOT.search(text)) and root[1]) and text.lstrip()[0] not in "[{"


def feed_xml(text: str) -> FeedXml:
    """Drop the document type, so that no entity is ever defined, and escape what would derail a parser."""
    if not is_feed(text) or not (root := _ROOT.search(text)):
        raise unrecognised("the answer is not an RSS or Atom feed")
    xml = _NOT_A_TAG.sub(_escaped, repair_characters(text[root.start() :])).translate({11: " ", 12: " "})
    whole, end, _ = xml.rpartition(f"</{root[1]}")
    if not end and not _ENTRY_START.search(xml):
        raise unrecognised("the feed breaks off before its first entry")
    if not _ENTRY_START.search(xml) and _UNKNOWN_ROW.search(xml):
        raise unrecognised("the feed has something else in place of entries")
    return FeedXml(f"{whole}{end}>" if end else xml, truncated=not end)


def _escaped(match: re.Match[str]) -> str:
    return "" if match[2] else html.escape(match[0] if match[1] is None else match[1], quote=False)


def entry_elements(feed: FeedXml) -> list[etree._Element | None]:
    """Parse each entry with lxml. A malformed one is None. Tags keep prefixes, as in `ht:picture`."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True, huge_tree=True)
    found = []
    for entry in _ENTRY_START.split(feed.xml)[1:]:
        end = _ENTRY_END.search(entry)
        element = etree.fromstring(entry[: end.end()].encode(), parser) if end else None
        found.append(None if parser.error_log.filter_from_fatals() else element)
    return found[:-1] if feed.truncated and found[-1] is None else found


def read_feed(response: SourceResponse) -> Page[Article]:
    """Raise Refusal for anything but a feed, and for a feed of which no entry can be read."""
    xml, truncated = feed_xml(response.checked_text)
    parts = _ENTRY_START.split(xml)
    if any(part.count("category") + part.count("subject") > 2 * MAX_CATEGORIES for part in parts):
        raise too_complex(f"an entry of the feed has too many categories (the limit is {MAX_CATEGORIES})")
    channel, items = _parse(xml)
    base = response.url or web_link(channel.get("link")) or ""
    torn = truncated and not _ENTRY_END.search(parts[-1])
    entries = [_article(item, base, channel, partial=torn and item is items[-1]) for item in items]
    if torn and entries and isinstance(entries[-1], ParseFailure):
        entries.pop()
    entries += [ParseFailure("an entry's XML is too damaged to read")] * (len(parts) - 1 - torn - len(items))
    if truncated and not entries:
        raise unrecognised("the feed breaks off before its first entry ends")
    generator = f"{channel.get('generator')} {channel.get('generator_detail')}".lower()
    links = {link.get("rel"): web_link(link.get("href"), base) for link in reversed(channel.get("links", []))}
    return Page(
        readable(entries, "the feed"),
        is_wordpress="wordpress" in generator or "/wp-json" in response.headers.get("link", ""),
        next_url=links.get("next"),
        last=not entries,
        truncated=truncated,
        own_urls=tuple(filter(None, (response.url, links.get("self")))),
    )


def _parse(xml: str) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    import feedparser

    # Given a string or bytes rather than a stream, feedparser would try them as an address or a file name.
    stream = io.BytesIO(_MISREAD.sub(r"\1unused", xml).encode())
    try:
        parsed = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False)
    except Exception:  # Its fallback parser fails in many ways on broken markup.
        raise unrecognised("the feed's XML is too damaged to read") from None
    # Its own mapping renames keys and warns about it.
    return dict(parsed.feed.items()), [dict(entry.items()) for entry in parsed.entries]


def _article(
    item: dict[str, Any], base: str, channel: dict[str, Any], *, partial: bool
) -> Article | ParseFailure:
    own = next((each.get("href") for each in item.get("links", []) if each.get("rel") == "alternate"), None)
    # FeedBurner's links are redirects. A guid replaces a missing link only when it is a whole address.
    link = web_link(item.get("feedburner_origlink")) or web_link(own or item.get("id"), base if own else "")
    if not (title := plain_line(item.get("title"))) or not link:
        return ParseFailure("an entry has no http or https link" if title else "an entry has no headline")
    return Article(
        title,
        link,
        content=next((each["value"] for each in item.get("content", []) if each.get("value")), ""),
        summary=item.get("summary") or "",
        published=published_time(*map(item.get, ("published", "created", "updated"))),
        sections=[tag.get("label") or tag.get("term") for tag in item.get("tags", [])],
        language=item.get("title_detail", {}).get("language") or channel.get("language"),
        partial=partial,
        comment_count=as_integer(item.get("slash_comments")),
    )
