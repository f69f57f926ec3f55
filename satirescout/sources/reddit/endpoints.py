"""Build each Reddit route's requests. The caller adds the bearer token and the User-Agent."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote, urlencode

from satirescout.sources.exchange import SourceRequest

Step = Literal["api", "json", "html", "rss"]

ARCHIVE_HOST = "arctic-shift.photon-reddit.com"
TOKEN_PATH = "/api/v1/access_token"
PAGE_SIZE = 100

_JSON = "application/json"
_FORM = "application/x-www-form-urlencoded"
# Origin, path suffix and Accept header.
_STEPS: dict[Step, tuple[str, str, str]] = {
    "api": ("https://oauth.reddit.com", "", _JSON),
    "json": ("https://www.reddit.com", ".json", _JSON),
    "html": ("https://old.reddit.com", "/", "text/html,application/xhtml+xml;q=0.9,*/*;q=0.8"),
    "rss": ("https://www.reddit.com", ".rss", "application/atom+xml,application/xml;q=0.9,*/*;q=0.8"),
}
_MOST_THREAD_COMMENTS = 500
_MOST_TREE_COMMENTS = 25_000

_Parameters = Mapping[str, str | int | None]


@dataclass(frozen=True, slots=True)
class Listing:
    """A subreddit's listing or, with a query, a search. No subreddit means all of Reddit."""

    subreddit: str | None
    sort: str
    time: str
    query: str | None


def token_request(client_id: str, secret: str) -> SourceRequest:
    credentials = b64encode(f"{client_id}:{secret}".encode()).decode()
    headers = {"Authorization": f"Basic {credentials}", "Content-Type": _FORM, "Accept": _JSON}
    return SourceRequest(
        f"https://www.reddit.com{TOKEN_PATH}", "POST", headers, b"grant_type=client_credentials"
    )


def listing_request(step: Step, listing: Listing, *, after: str | None, count: int) -> SourceRequest:
    """`after` is the last page's cursor, and `count` the number of posts seen so far."""
    community = f"/r/{quote(listing.subreddit, safe='')}" if listing.subreddit else ""
    paging = {"limit": PAGE_SIZE, "after": after, "count": count if after else None}
    if listing.query:
        search = {
            "q": listing.query,
            "restrict_sr": 1 if community else None,
            "sort": listing.sort,
            "t": listing.time,
        }
        return _reddit_request(step, f"{community}/search", {**search, **paging})
    period = listing.time if listing.sort in ("top", "controversial") else None
    return _reddit_request(step, f"{community}/{listing.sort}", {"t": period, **paging})


def thread_request(step: Step, post_id: str, *, comments: int, focus: str | None = None) -> SourceRequest:
    """`focus` is the comment under which a "continue this thread" stub stood."""
    path = f"/comments/{quote(post_id, safe='')}"
    if focus:
        path += f"/_/{quote(focus.removeprefix('t1_'), safe='')}"
    # Twice what is wanted, since the dead ones will be dropped.
    limit = min(max(2 * comments, 1), _MOST_THREAD_COMMENTS)
    return _reddit_request(step, path, {"limit": limit, "sort": "confidence"})


def info_request(step: Step, post_ids: Iterable[str]) -> SourceRequest:
    """Request up to a page of posts by id, as a listing."""
    return _reddit_request(step, "/api/info", {"id": ",".join(f"t3_{each}" for each in post_ids)})


def author_request(step: Step, author: str) -> SourceRequest:
    """Request an author's newest posts, as a listing."""
    return _reddit_request(
        step, f"/user/{quote(author, safe='')}/submitted", {"limit": PAGE_SIZE, "sort": "new"}
    )


def more_request(step: Step, post_id: str, children: Iterable[str]) -> SourceRequest:
    """Request the comments behind a stub: by POST with a token, and by GET when logged out."""
    form = {
        "api_type": "json",
        "link_id": f"t3_{post_id}",
        "children": ",".join(children),
        "sort": "confidence",
    }
    if step == "json":
        return _reddit_request(step, "/api/morechildren", form)
    if step != "api":
        raise ValueError(f"the {step} route cannot expand comment stubs")
    url = _reddit_request(step, "/api/morechildren", {}).url
    return SourceRequest(url, "POST", {"Accept": _JSON, "Content-Type": _FORM}, urlencode(form).encode())


def archive_search_request(
    subreddit: str, *, after: int | None, before: int | None, query: str | None, limit: int = PAGE_SIZE
) -> SourceRequest:
    """Request the newest posts between two times, given in epoch seconds."""
    window = {"subreddit": subreddit, "after": after, "before": before, "query": query or None}
    return _archive_request("/api/posts/search", {**window, "limit": limit, "sort": "desc"})


def archive_posts_request(ids: Iterable[str]) -> SourceRequest:
    return _archive_request("/api/posts/ids", {"ids": ",".join(ids)})


def archive_author_request(author: str) -> SourceRequest:
    return _archive_request("/api/posts/search", {"author": author, "limit": PAGE_SIZE, "sort": "desc"})


def archive_tree_request(post_id: str) -> SourceRequest:
    """Ask for the whole tree: past `limit`, the archive collapses it to four comments a level."""
    return _archive_request("/api/comments/tree", {"link_id": post_id, "limit": _MOST_TREE_COMMENTS})


def _reddit_request(step: Step, path: str, parameters: _Parameters) -> SourceRequest:
    origin, suffix, accept = _STEPS[step]
    if accept == _JSON:
        parameters = {**parameters, "raw_json": 1}
    return SourceRequest(f"{origin}{path}{suffix}?{_query(parameters)}", headers={"Accept": accept})


def _archive_request(path: str, parameters: _Parameters) -> SourceRequest:
    return SourceRequest(f"https://{ARCHIVE_HOST}{path}?{_query(parameters)}", headers={"Accept": _JSON})


def _query(parameters: _Parameters) -> str:
    return urlencode({name: value for name, value in parameters.items() if value is not None}, safe=",")
