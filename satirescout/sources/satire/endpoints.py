"""Build the requests for a site's feeds, its WordPress API and its articles."""

from datetime import datetime
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from satirescout.records.fields import format_time
from satirescout.sources.exchange import SourceRequest
from satirescout.sources.satire.sites import Site

POSTS_PER_PAGE = 100

_API = "/wp-json"
_FEED = {"Accept": "application/rss+xml, application/atom+xml, application/xml;q=0.9, */*;q=0.8"}
_JSON = {"Accept": "application/json"}
_HTML = {"Accept": "text/html, application/xhtml+xml, */*;q=0.8"}


def feed_request(url: str, page: int = 1) -> SourceRequest:
    if page == 1:
        return SourceRequest(url, headers=_FEED)
    parts = urlsplit(url)
    pairs = [pair for pair in parse_qsl(parts.query, keep_blank_values=True) if pair[0] != "paged"]
    return SourceRequest(parts._replace(query=urlencode([*pairs, ("paged", page)])).geturl(), headers=_FEED)


def section_feed_url(site: Site, slug: str) -> str:
    return site.section_feed.replace("{origin}", site.origin).replace("{slug}", quote(slug))


def categories_request(site: Site, slug: str) -> SourceRequest:
    return _api_request(site, "categories", [("slug", slug)])


def posts_request(
    site: Site, page: int, *, category: int | None = None, since: datetime | None = None
) -> SourceRequest:
    query: dict[str, str | int] = {"per_page": POSTS_PER_PAGE, "_embed": 1, "page": page}
    if category is not None:
        query["categories"] = category
    if since is not None:
        # Without its Z, WordPress would read this as the site's own time.
        query["after"] = format_time(since)
    feed = urlsplit(site.feed)
    given = parse_qsl(feed.query, keep_blank_values=True) if _API in feed.path else []
    return _api_request(site, "posts", [*(pair for pair in given if pair[0] not in query), *query.items()])


def article_request(url: str) -> SourceRequest:
    return SourceRequest(url, headers=_HTML)


def _api_request(site: Site, collection: str, query: list[tuple[str, str | int]]) -> SourceRequest:
    """Build an API request, keeping the folder of a site that is named by its API."""
    folder, is_api, _ = urlsplit(site.feed).path.partition(_API)
    return SourceRequest(
        f"{site.origin}{folder if is_api else ''}{_API}/wp/v2/{collection}?{urlencode(query)}", headers=_JSON
    )
