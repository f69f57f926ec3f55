"""Carry a route's request policy on each request, through retries and redirects."""

from collections.abc import Callable
from dataclasses import dataclass

from scrapy import Request
from scrapy.http import Response
from scrapy.utils.httpobj import urlparse_cached

from satirescout.sources.exchange import Refusal, SourceResponse

META_KEY = "satirescout_policy"
# Gaps of 3-5 s keep to 20 requests a minute by arithmetic; a draw from 2-5 s would not.
USUAL_DELAY = 4


@dataclass(frozen=True, slots=True)
class RequestPolicy:
    service: str
    """Who runs the hosts. A wait that one of them asks for holds for them all."""
    detect_refusal: Callable[[SourceResponse], Refusal | None]
    slot: str | None = None
    """Hosts that share a slot share one rate limit."""
    documented: bool = False
    """A documented API: governed by its own terms, not robots.txt, and sent the honest agent."""
    start: str | None = None
    """The address that the user chose, where this request follows a scraped link."""
    plain: bool = False
    """The request is a plain Scrapy spider's, which keeps its own User-Agent and handles its own responses."""
    honest_agent: bool = False
    """robots.txt governs it, but it is sent the project's own User-Agent, as a small site is owed."""
    shared: bool = False
    """The slot's rate limit holds across processes."""
    per_minute: int | None = None
    locks_out: bool = False
    """A 429 lasts until `x-ratelimit-reset`, whatever quota is said to remain."""
    before_sending: Callable[[], None] | None = None
    """Called each time the request goes out, retries and redirects included. A Refusal from it stops that."""
    wait_after: Callable[[SourceResponse], float] | None = None
    """Called with each response. Gives the seconds of rest that its body asks for."""


def policy_of(request: Request) -> RequestPolicy | None:
    policy: RequestPolicy | None = request.meta.get(META_KEY)
    return policy


def service_of(request: Request) -> str:
    policy = policy_of(request)
    return policy.service if policy else urlparse_cached(request).netloc


def response_of(response: Response) -> SourceResponse:
    headers = {
        name.decode("latin-1").lower(): values[-1].decode("latin-1")
        for name, values in response.headers.items()
        if values
    }
    if cookies := response.headers.getlist("Set-Cookie"):
        headers["set-cookie"] = b"\n".join(cookies).decode("latin-1")
    return SourceResponse(body=response.body, url=response.url, status=response.status, headers=headers)


def refusal_in(request: Request, response: Response) -> Refusal | None:
    policy = policy_of(request)
    return policy.detect_refusal(response_of(response)) if policy else None
