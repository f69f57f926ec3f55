"""Summarise a run's requests for the traffic checks. No body is kept."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from sys import intern
from typing import Literal
from urllib.parse import SplitResult

from protego import Protego

from satirescout.core.dates import parse_http_date
from satirescout.core.json_values import as_numeral
from satirescout.rubrics.har import Exchange
from satirescout.rubrics.model import Fault
from satirescout.sources.exchange import Refusal, SourceResponse
from satirescout.sources.reddit.refusals import detect_refusal

Step = Literal["robots", "token", "api", "archive", "json", "html", "rss", "page"]
"""`page` is any request outside Reddit that robots.txt governs."""
WEB_STEPS = ("json", "html", "rss", "page")
ROBOTS_AGENT = "SatireScout"
# Clocks and timers are only so exact.
SLACK = 0.05
# A refusal is known by its start, and a page takes a hundred times its size as a tree.
_NOTICE_BYTES = 1 << 20
_PATHS = ("/r/", "/api/posts/", "/api/comments/")


@dataclass(frozen=True, slots=True)
class Request:
    """`fingerprint` is the same for a request and its retries. `told_to_wait` is the answer's Retry-After."""

    step: Step
    method: str
    url: SplitResult
    fingerprint: int
    sent: float
    answered: float
    agent: str
    accepts_json: bool
    logs_in: bool
    status: int
    retryable: bool
    told_to_wait: float

    @property
    def host(self) -> str:
        return self.url.netloc.lower()


class Traffic:
    def __init__(
        self,
        step_of: Callable[[Exchange], Step] | None = None,
        detect_refusal: Callable[[SourceResponse], Refusal | None] = detect_refusal,
    ) -> None:
        """The defaults are Reddit's."""
        self._step_of, self._detect_refusal = step_of or _step, detect_refusal
        self.requests: list[Request] = []
        # By host; None when robots.txt was asked for, but the host could not say.
        self.robots: dict[str, Protego | None] = {}

    def add(self, exchange: Exchange) -> Request:
        step, response = self._step_of(exchange), exchange.response
        if step == "robots":
            retryable = response.status in (0, 429) or response.status >= 500
        else:
            refusal = self._detect_refusal(replace(response, body=response.body[:_NOTICE_BYTES]))
            retryable = response.status == 0 or bool(refusal and refusal.retryable)
        request = Request(
            step=step,
            method=exchange.method,
            url=exchange.url,
            fingerprint=hash((exchange.method, exchange.url, exchange.form)),
            sent=exchange.sent,
            answered=exchange.answered,
            agent=intern(exchange.headers.get("user-agent", "")),
            accepts_json="application/json" in exchange.headers.get("accept", "").lower(),
            logs_in=_logs_in(exchange),
            status=response.status,
            retryable=retryable,
            told_to_wait=_retry_after(exchange),
        )
        self.requests.append(request)
        if step == "robots":
            if 200 <= response.status < 300:
                self.robots[request.host] = Protego.parse(response.body.decode("utf-8-sig", "replace"))
            elif not self.robots.get(request.host):
                self.robots[request.host] = None if retryable else Protego.parse("")
        return request

    def leave_out_other_sites(self) -> int:
        """Drop the requests to other sites, as one recording may hold several crawls. Return their number."""
        hosts = {request.host for request in self.requests if is_for_reddit(request.url)}
        seen = len(self.requests)
        self.requests = [request for request in self.requests if request.host in hosts]
        return seen - len(self.requests)

    def in_order(self) -> list[Request]:
        """Sort the requests by send time, since entries come in the order of their responses."""
        return sorted(self.requests, key=lambda request: request.sent)

    def send_times(self) -> list[list[float]]:
        """List send times by operator: all of Reddit's hosts share one budget, and the archive has its own."""
        times = defaultdict(list)
        for request in self.in_order():
            times["reddit" if f".{request.url.hostname}".endswith(".reddit.com") else request.host].append(
                request.sent
            )
        return list(times.values())

    def is_banned(self, host: str, url: str) -> bool:
        rules = self.robots.get(host)
        return rules is not None and not rules.can_fetch(url, ROBOTS_AGENT)


def is_for_reddit(url: SplitResult) -> bool:
    """Tell a request for Reddit's data by its host, or by its path on a mirror or a test server."""
    host = f".{url.hostname}"
    return host.endswith(".reddit.com") or host.startswith(".arctic-shift.") or url.path.startswith(_PATHS)


def busiest_minute(times: Sequence[float]) -> int:
    most = first = 0
    for last, time in enumerate(times):
        while time - times[first] >= 60 - SLACK:
            first += 1
        most = max(most, last - first + 1)
    return most


def by_cause(faults: Iterable[Fault]) -> list[Fault]:
    """Merge faults by cause, saying how many requests had each."""
    return [
        fault._replace(message=f"{fault.message} ({count} request{'s' * (count > 1)})")
        for fault, count in Counter(faults).most_common()
    ]


def _step(exchange: Exchange) -> Step:
    host, path = exchange.url.hostname or "", exchange.url.path.rstrip("/")
    if path == "/robots.txt":
        return "robots"
    if path == "/api/v1/access_token":
        return "token"
    if host.startswith("arctic-shift.") or path.startswith(("/api/posts/", "/api/comments/")):
        return "archive"
    if host.startswith("oauth."):
        return "api"
    if path.endswith(".rss"):
        return "rss"
    return "json" if path.endswith(".json") or path.startswith("/api/") else "html"


def _logs_in(exchange: Exchange) -> bool:
    """Being redirected to a login page crosses nothing; filling it in does."""
    return (
        (exchange.method == "POST" and "/login" in exchange.url.path)
        or "reddit_session=" in exchange.headers.get("cookie", "")
        or "grant_type=password" in exchange.form
        or "js_challenge" in exchange.url.query + exchange.form
    )


def _retry_after(exchange: Exchange) -> float:
    headers = exchange.response.headers
    if until := parse_http_date(headers.get("retry-after")):
        # By the server's own clock where it gives one. A date has no fractions of a second.
        now = parse_http_date(headers.get("date"))
        return until.timestamp() - (now.timestamp() if now else exchange.answered) - 1
    return as_numeral(headers.get("retry-after")) or 0
