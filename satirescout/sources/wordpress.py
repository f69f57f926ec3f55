"""Read the posts and categories of the WordPress REST API."""

import re
from typing import Any
from urllib.parse import parse_qs

from satirescout.core.json_values import as_array, as_integer, as_string, dig
from satirescout.sources.articles import Article, Page, published_time, web_link
from satirescout.sources.exchange import ParseFailure, SourceResponse, readable, unrecognised
from satirescout.sources.feeds import is_feed
from satirescout.sources.html import plain_line

_LATER_PAGE = re.compile(r"[?&]paged=(?:[2-9]|[1-9]\d+)(?:&|$)")
_FEED_ENTRY = re.compile(rb"<(?:item|entry)[\s>]")
_PAST_THE_END = re.compile(rb'\s*\{\s*"code"\s*:\s*"rest_post_invalid_page_number"')


def is_past_the_end(response: SourceResponse) -> bool:
    """Detect the two errors with which WordPress only says that its feed or API has no more pages."""
    if response.status == 404 and _LATER_PAGE.search(response.url):
        return is_feed(response.text) and not _FEED_ENTRY.search(response.body)
    return response.status == 400 and bool(_PAST_THE_END.match(response.body))


def read_posts(response: SourceResponse) -> Page[Article]:
    entries = readable([read_post(post, response.url) for post in _rows(response, "posts")], "the answer")
    page = as_integer(parse_qs(response.url.partition("?")[2]).get("page", ["1"])[0])
    pages = as_integer(response.headers.get("x-wp-totalpages"))
    return Page(entries, is_wordpress=True, last=not entries or bool(page and pages and page >= pages))


def read_category_id(response: SourceResponse) -> int | None:
    """Return None when the site has no such category."""
    rows = _rows(response, "categories")
    if rows and not as_integer(dig(rows[0], "id")):
        raise unrecognised("the category has no id")
    return as_integer(rows[0]["id"]) if rows else None


def read_post(post: object, base: str = "") -> Article | ParseFailure:
    title, link = plain_line(_rendered(post, "title")), web_link(dig(post, "link"), base)
    if not title or not link:
        return ParseFailure("a post has no http or https link" if title else "a post has no headline")
    terms = [term for taxonomy in as_array(dig(post, "_embedded", "wp:term")) for term in as_array(taxonomy)]
    names = [dig(term, "name") for term in terms if dig(term, "taxonomy") == "category"]
    return Article(
        title,
        link,
        content=_rendered(post, "content"),
        summary=_rendered(post, "excerpt"),
        # `date` is in the site's own zone, which the response does not name.
        published=published_time(dig(post, "date_gmt")),
        sections=names or section_names(as_array(dig(post, "class_list"))),
        slugs=[plain_line(dig(term, "slug")) for term in terms],
        partial=dig(post, "content") is None and bool(_rendered(post, "excerpt")),
    )


def section_names(classes: list[Any]) -> list[str]:
    """Name a post's sections from its CSS classes, such as `category-local-news`."""
    return [name[9:].replace("-", " ").title() for name in map(as_string, classes) if name[:9] == "category-"]


def _rows(response: SourceResponse, what: str) -> list[Any]:
    if isinstance(rows := response.json, list):
        return rows
    raise unrecognised(f"the answer is not a WordPress list of {what}")


def _rendered(post: object, field: str) -> str:
    return as_string(dig(post, field, "rendered") or dig(post, field))
