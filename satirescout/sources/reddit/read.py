"""Read a live response as posts or comments. An unexpected shape is a Refusal, never an empty success."""

from datetime import datetime
from typing import Any

from satirescout.core.files import parse_json
from satirescout.core.json_values import as_integer, as_text
from satirescout.records.deleted import is_deleted
from satirescout.records.reddit import Route
from satirescout.sources.exchange import SourceResponse, unrecognised
from satirescout.sources.feeds import feed_xml
from satirescout.sources.html import parse_html
from satirescout.sources.reddit import atom, json_pages, old_html
from satirescout.sources.reddit.page import Page, Thread, Token
from satirescout.sources.reddit.posts import require_authors
from satirescout.sources.reddit.refusals import detect_refusal

_SHORTEST_KNOWN_LIFETIME = 3600


def read_token(response: SourceResponse) -> Token:
    _raise_refusal(response)
    grant = _json(response)
    value = as_text(grant.get("access_token")) if isinstance(grant, dict) else None
    if not value or not value.isascii() or not value.isprintable():
        raise unrecognised("the answer holds no access token")
    lifetime = as_integer(grant.get("expires_in"))
    return Token(value, _SHORTEST_KNOWN_LIFETIME if lifetime is None else lifetime)


def read_listing(response: SourceResponse, route: Route, crawl_time: datetime) -> Page:
    _raise_refusal(response)
    if route == "html":
        return old_html.listing(parse_html(response.text), route, crawl_time)
    if route == "rss":
        return atom.listing(_atom_entries(response), route, crawl_time)
    if route == "archive":
        return json_pages.archive_posts(_json(response), route, crawl_time)
    return json_pages.listing(_json(response), route, crawl_time)


def read_thread(response: SourceResponse, route: Route, crawl_time: datetime) -> Thread:
    """Read a thread's comments, and its post on every route but the archive."""
    _raise_refusal(response)
    if route == "html":
        thread = old_html.thread(parse_html(response.text), route, crawl_time)
    elif route == "rss":
        thread = atom.thread(_atom_entries(response), route, crawl_time)
    elif route == "archive":
        thread = json_pages.archive_tree(_json(response), crawl_time)
    else:
        thread = json_pages.thread(_json(response), route, crawl_time)
    if thread.broken and not thread.comments:
        raise unrecognised("no comment in the answer could be read")
    if route in ("html", "rss"):
        require_authors([comment.author for comment in thread.comments if not is_deleted(comment.body)])
    return thread


def read_more(response: SourceResponse) -> Thread:
    _raise_refusal(response)
    return json_pages.more_children(_json(response))


def _raise_refusal(response: SourceResponse) -> None:
    if refusal := detect_refusal(response):
        raise refusal


def _atom_entries(response: SourceResponse) -> list[atom.Entry]:
    feed = feed_xml(response.text)
    if feed.truncated or not feed.xml.startswith("<feed"):
        raise unrecognised("the answer is not a whole Atom feed")
    return atom.entries_of(feed)


def _json(response: SourceResponse) -> Any:
    try:
        return parse_json(response.body)
    except ValueError as error:
        raise unrecognised(f"the answer is not valid JSON ({error})") from None
