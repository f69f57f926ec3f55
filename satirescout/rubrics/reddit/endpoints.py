"""Check each request against its route's contract and the crawl's arguments."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import parse_qsl

from satirescout.core.json_values import as_array, as_numeral
from satirescout.rubrics.model import NOT_APPLICABLE, Fault, Verdict
from satirescout.rubrics.reddit.traffic import Request, Traffic, by_cause
from satirescout.rubrics.values import as_date

_SUFFIX = re.compile(r"/?(?:\.json|\.rss)?/?$")
_LISTING = re.compile(r"(?:/r/([\w+-]+))?(?:/(hot|new|top|rising|controversial))?")
_SEARCH = re.compile(r"(?:/r/([\w+-]+))?/search")
_BY_ID = re.compile(r"(?:/r/[\w-]+)?/comments/[a-z0-9]+(?:/.*)?|/by_id/[\w,]+|/api/(?:morechildren|info)")
_PERIODS = ("hour", "day", "week", "month", "year", "all")
_ALIASES = {"aita": "amitheasshole"}
# Each archive endpoint with the parameter that it cannot do without, and its largest `limit`.
_ARCHIVE = {
    "/api/posts/search": (None, 100),
    "/api/posts/ids": ("ids", 500),
    "/api/comments/tree": ("link_id", 25_000),
    "/api/comments/search": (None, 100),
}

Query = Mapping[str, str]


def check_endpoints(traffic: Traffic, arguments: Mapping[str, object]) -> Verdict:
    requests = [request for request in traffic.requests if request.step != "robots"]
    if not requests:
        return NOT_APPLICABLE
    return by_cause(Fault(cause, 10) for request in requests for cause in _causes(request, arguments))


def _causes(request: Request, arguments: Mapping[str, object]) -> Iterator[str]:
    query = dict(parse_qsl(request.url.query))
    if request.step == "token":
        if request.method != "POST":
            yield "The token request is not a POST"
    elif request.step == "archive":
        yield from _archive_causes(request.url.path.rstrip("/"), query, arguments)
    else:
        yield from _reddit_causes(request, query, arguments)


def _reddit_causes(request: Request, query: Query, arguments: Mapping[str, object]) -> Iterator[str]:
    path = _SUFFIX.sub("", request.url.path, count=1)
    if _BY_ID.fullmatch(path):
        return
    if match := _SEARCH.fullmatch(path):
        if not query.get("q"):
            yield "A search has no `q`"
        if match[1] and query.get("restrict_sr") not in ("1", "on", "true"):
            yield "A search lacks `restrict_sr=1`, so it covers the whole site"
    elif match := _LISTING.fullmatch(path):
        yield from _sort_causes(match[2] or "hot", query, arguments)
    else:
        yield "A path is not that of a listing, a search or a thread"
        return
    if not match[1] and arguments.get("subreddit"):
        yield "A request covers the whole site, not the `subreddit` asked for"
    yield from _community_causes(match[1], arguments)
    yield from _limit_causes(query, 100)
    if not query.get("after", "t3_").startswith("t3_"):
        yield "`after` is not a post's full name, t3_ and its id"
    if query.get("t", "all") not in _PERIODS:
        yield f"`t` is not one of {', '.join(_PERIODS)}"


def _sort_causes(sort: str, query: Query, arguments: Mapping[str, object]) -> Iterator[str]:
    # Reddit has no date range, so a crawl by date may have to read another order or period.
    by_date = arguments.get("since") or arguments.get("until")
    if not by_date and (arguments.get("sort") or sort) != sort:
        yield f"A listing is sorted by {sort}, not by the `sort` asked for"
    if sort not in ("top", "controversial"):
        if "t" in query:
            yield f"`t` is sent with {sort}, which has no period"
    elif not by_date and arguments.get("time") and query.get("t", "day") != arguments["time"]:
        yield f"`t` of a {sort} listing is not the `time` asked for"


def _archive_causes(path: str, query: Query, arguments: Mapping[str, object]) -> Iterator[str]:
    if path not in _ARCHIVE:
        yield "A path is not one of the archive's endpoints"
        return
    needed, largest = _ARCHIVE[path]
    if needed and needed not in query:
        yield f"{path} lacks `{needed}`"
    yield from _limit_causes(query, largest)
    if query.get("ids", "").count(",") >= 500:
        yield "`ids` names more than 500 posts"
    if query.get("sort", "desc") not in ("asc", "desc"):
        yield "`sort` on the archive is neither asc nor desc"
    after, before = (as_numeral(query.get(key)) or as_date(query.get(key)) for key in ("after", "before"))
    if query.get("after", "").startswith("t3_"):
        yield "`after` on the archive is a post's name, not a date"
    elif after and before and after > before:
        yield "`after` is later than `before`"
    if path == "/api/posts/search":
        if not {"subreddit", "author"} & set(query) and arguments.get("subreddit"):
            yield "A search of the archive lacks `subreddit`"
        yield from _community_causes(query.get("subreddit"), arguments)


def _community_causes(names: str | None, arguments: Mapping[str, object]) -> Iterator[str]:
    asked = {_canonical(name) for name in as_array(arguments.get("subreddit")) if isinstance(name, str)}
    if names and asked and not asked.issuperset(map(_canonical, names.split("+"))):
        yield "A request names a community that is not the `subreddit` asked for"


def _canonical(name: str) -> str:
    return _ALIASES.get(name.lower(), name.lower())


def _limit_causes(query: Query, largest: int) -> Iterator[str]:
    limit = query.get("limit", "auto")
    if limit != "auto" and not 1 <= (as_numeral(limit) or 0) <= largest:
        yield f"`limit` is not from 1 to {largest}"
