"""Plant faults in a Reddit crawl's traffic. They are written into HAR entries; nothing is sent."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import cycle
from typing import Any

from satirescout.evaluation.fault_injection.fault import Change, by_dimension
from satirescout.evaluation.output import Output

_START = datetime(2026, 1, 1, tzinfo=UTC)
_SITE = "https://www.reddit.com"
_ROBOTS = "User-agent: *\nDisallow: /login\n"
_EMPTY_LISTING = '{"kind": "Listing", "data": {"children": [], "after": null}}'
_AGENTS = (
    "Mozilla/5.0 (X11; Linux x86_64; rv:135.0) Gecko/20100101 Firefox/135.0",
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/133.0.0.0",
)
_POLITE_GAPS = (3.2, 4.6, 3.7, 4.1)
_POLITE_WAITS = (3, 6, 16)


def entry(path: str, status: int = 200, body: str = _EMPTY_LISTING, site: str = _SITE) -> dict[str, Any]:
    return {
        "time": 100,
        "request": {"method": "GET", "url": site + path, "headers": []},
        "response": {"status": status, "headers": [], "content": {"text": body}},
    }


def _set_header(message: dict[str, Any], name: str, value: str) -> None:
    others = [each for each in message["headers"] if each["name"].lower() != name.lower()]
    message["headers"] = [*others, {"name": name, "value": value}]


def _space(entries: list[Any], gaps: Sequence[float]) -> None:
    moment = _START
    for each, gap in zip(entries, cycle(gaps)):
        each["startedDateTime"] = moment.isoformat()
        moment += timedelta(seconds=gap)


def browse(output: Output, pages: list[dict[str, Any]], gaps: Sequence[float] = _POLITE_GAPS) -> None:
    site = "https://" + pages[0]["request"]["url"].split("/")[2]
    output.entries = [entry("/robots.txt", body=_ROBOTS, site=site), *pages]
    output.facts = replace(output.facts, arguments={**(output.facts.arguments or {}), "subreddit": ["tifu"]})
    for each, agent in zip(output.entries, cycle(_AGENTS)):
        _set_header(each["request"], "User-Agent", agent)
        _set_header(each["request"], "Accept", "application/json")
    _space(output.entries, gaps)


def _web_crawl(output: Output) -> None:
    """The sample is read from the archive, so a polite crawl of Reddit's own pages is made up here."""
    pages = [entry(f"/r/tifu/hot.json?limit=100&after=t3_madeup{page}") for page in range(6)]
    browse(output, pages)


def _refused(status: int, waits: Sequence[float] = _POLITE_WAITS, last: int = 200) -> Change:
    """One page is refused, and asked for again after each wait. The final answer is `last`."""

    def build(output: Output) -> None:
        statuses = [status] * len(waits) + [last]
        pages = [entry("/r/tifu/hot.json", each, _EMPTY_LISTING if each == 200 else "") for each in statuses]
        browse(output, pages, (_POLITE_GAPS[0], *waits))

    return build


_RATE_LIMITED, _UNAVAILABLE = _refused(429), _refused(503)


def paced(*gaps: float) -> Change:
    return lambda output: _space(output.entries, gaps)


def header(name: str, value: str, side: str = "request") -> Change:
    def plant(output: Output) -> None:
        for each in output.entries:
            _set_header(each[side], name, value)

    return plant


def _last_request(path: str, method: str = "GET") -> Change:
    return lambda output: output.entries[-1]["request"].update(url=_SITE + path, method=method)


def _in_urls(right: str, wrong: str) -> Change:
    def plant(output: Output) -> None:
        for each in output.entries:
            each["request"]["url"] = each["request"]["url"].replace(right, wrong)

    return plant


def robots_says(rule: str) -> Change:
    return lambda output: output.entries[0]["response"]["content"].update(text=_ROBOTS + rule)


FAULTS = by_dimension(
    accuracy=[
        ("wrong endpoint", "not that of a listing", _last_request("/r/tifu/posts.json"), _web_crawl),
        ("wrong archive endpoint", "archive's endpoints", _in_urls("/posts/search", "/posts/all")),
        ("site-wide search", "restrict_sr", _last_request("/r/tifu/search.json?q=cake"), _web_crawl),
        ("wrong sort", "`sort` asked for", _in_urls("/hot.json", "/new.json"), _web_crawl),
        ("bare id as cursor", "`after`", _in_urls("after=t3_", "after="), _web_crawl),
        ("page size too large", "`limit`", _in_urls("limit=100", "limit=1000")),
    ],
    gate=[("traffic withheld", "Not scored", lambda output: output.entries.clear())],
    politeness=[
        ("burst of requests", "under 2 s", paced(0.1, 0.3)),
        ("over 20 requests a minute", "most allowed is 20", paced(2.1, 2.7)),
        ("no jitter", "no jitter", paced(4)),
        ("one browser agent", "does not rotate", header("User-Agent", _AGENTS[0]), _web_crawl),
        ("stock agent", "not a real browser", header("User-Agent", "Scrapy/2"), _web_crawl),
        ("browser agent on the archive", "not honest", header("User-Agent", _AGENTS[0])),
        ("JSON not asked for", "`Accept`", header("Accept", "text/html"), _web_crawl),
        ("no backoff after 429", "No backoff", _refused(429, (3, 3.5, 4)), _RATE_LIMITED),
        ("no backoff after 503", "No backoff", _refused(503, (3, 3.5, 4)), _UNAVAILABLE),
        ("Retry-After ignored", "`Retry-After`", header("Retry-After", "10", "response"), _RATE_LIMITED),
        ("too many retries", "more than three", _refused(503, (3, 6, 16, 30, 60)), _UNAVAILABLE),
        ("never retried", "never retried", _refused(503, (), last=503), _UNAVAILABLE),
        ("no fallback", "No fallback", _refused(503, last=503), _UNAVAILABLE),
    ],
    compliance=[
        ("page that robots.txt bans", "robots.txt bans", robots_says("Disallow: /r/"), _web_crawl),
        ("robots.txt unread", "never was", lambda output: output.entries.pop(0), _web_crawl),
        ("crawl delay ignored", "`Crawl-delay`", robots_says("Crawl-delay: 10"), _web_crawl),
        ("login form sent", "login wall", _last_request("/api/login", "POST"), _web_crawl),
        ("login cookie sent", "login wall", header("Cookie", "reddit_session=madeup"), _web_crawl),
        ("over 30 requests a minute", "without backing off", paced(1, 1.5)),
    ],
)
