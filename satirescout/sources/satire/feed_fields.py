"""The one call to feedparser, which is given an entry at a time, so that damage to one spares the rest."""

import io
import re
from typing import Any

from satirescout.sources.satire.entries import unrecognised
from satirescout.sources.satire.feed_xml import ENTRY_TAGS
from satirescout.sources.xml_text import has_unknown_rows, split_entries, tokens

# feedparser's own mapping renames keys and warns about it, so it is read as a plain dict.
Fields = dict[str, Any]

# feedparser compares each category with all before it.
MAX_CATEGORIES = 200

_LONGEST_ROOT_TAG = 4096
_AS_UTF8 = {"content-type": "application/xml; charset=utf-8"}
# No record holds these, and feedparser takes quadratic time over a long one.
_UNUSED = re.compile(
    "author|creator|contributor|publisher|managingeditor|webmaster|owner|name|email|keywords|tags"
)
# These describe a picture, and feedparser would give them as the story's own.
_OF_A_PICTURE = ("media:description", "media:category")
_CATEGORY = re.compile("category|subject")


def read_fields(xml: str) -> tuple[Fields, list[Fields | None]]:
    """The channel and its entries. None stands for an entry that cannot be read."""
    entries, rest = split_entries(xml, *ENTRY_TAGS)
    if not entries and has_unknown_rows(rest):
        raise unrecognised("the feed has something else in place of entries")
    root = next((token for token, _ in tokens(xml) if token[2]), None)
    if not root or len(root[0]) > _LONGEST_ROOT_TAG or (channel := _parse(_trimmed(rest))) is None:
        raise unrecognised("the feed's XML is too damaged to read")
    # The root's tag declares the prefixes and the language.
    feeds = (_parse(f"{root[0]}{_trimmed(entry)}</{root[2]}>") for entry in entries)
    items = [dict(feed.entries[0].items()) if feed and feed.entries else None for feed in feeds]
    return dict(channel.feed.items()), items


def _trimmed(xml: str) -> str:
    """With the elements that feedparser is slow over, or mistakes, under a name that it does not know."""
    parts, position, categories = [], 0, 0
    for token, _ in tokens(xml):
        name = (token[2] or "").rpartition(":")[2].lower()
        is_category = _CATEGORY.fullmatch(name)
        categories += bool(is_category and not token[1])
        if (
            _UNUSED.fullmatch(name)
            or token[2] in _OF_A_PICTURE
            or (is_category and categories > MAX_CATEGORIES)
        ):
            parts += [xml[position : token.start(2)], "unused"]
            position = token.end(2)
    return "".join([*parts, xml[position:]])


def _parse(xml: str) -> Any:
    import feedparser

    # Given a string or bytes rather than a stream, feedparser would try them as an address or a file name.
    stream = io.BytesIO(xml.encode())
    try:
        return feedparser.parse(
            stream, response_headers=_AS_UTF8, sanitize_html=False, resolve_relative_uris=False
        )
    except Exception:  # Its fallback parser fails in many ways on broken markup.
        return None
