"""Retry with backoff, honour Retry-After, and never retry a block page."""

import math
from datetime import UTC, datetime

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.retry import RetryMiddleware, get_retry_request
from scrapy.exceptions import NotConfigured
from scrapy.http import Response
from scrapy.settings import default_settings

from satirescout.core.crawl_state import shared
from satirescout.core.dates import parse_http_date, retry_after_seconds
from satirescout.middlewares.component import Component
from satirescout.middlewares.policy import policy_of, refusal_in, response_of, service_of
from satirescout.middlewares.throttle import Throttle
from satirescout.sources.exchange import SourceResponse

_USUALLY_RETRIED = {403, *default_settings.RETRY_HTTP_CODES}


def _seconds(text: str | None) -> float | None:
    try:
        seconds = float(text or "")
    except ValueError:
        return None
    return seconds if math.isfinite(seconds) else None


def wait_asked_for(response: SourceResponse, *, locks_out: bool = False) -> float:
    """Read the seconds to wait from Retry-After and the rate-limit headers."""
    headers = response.headers
    waits = [0.0]
    if response.status >= 400:
        waits.append(retry_after_seconds(headers.get("retry-after"), headers.get("date")))
        # Against the server's own clock, which need not agree with ours.
        now = (parse_http_date(headers.get("date")) or datetime.now(UTC)).timestamp()
        # X gives a moment, where Reddit's x-ratelimit-reset gives seconds.
        if response.status == 429 and (reset := _seconds(headers.get("x-rate-limit-reset"))):
            waits.append(reset - now)
    remaining = _seconds(headers.get("x-ratelimit-remaining"))
    spent = remaining is not None and remaining < 1
    if spent or (response.status == 429 and (locks_out or remaining is None)):
        waits.append(_seconds(headers.get("x-ratelimit-reset")) or 0)
    return max(waits)


def _is_retried(request: Request, response: Response, codes: set[int]) -> bool:
    """Decide on a retry. RETRY_HTTP_CODES can remove or add a status, but never retries a block page."""
    refusal, listed = refusal_in(request, response), response.status in codes
    if refusal is None:
        return listed
    if response.status in _USUALLY_RETRIED:
        return listed and refusal.retryable
    return refusal.retryable or (listed and not refusal.final and not refusal.site_wide)


class BackoffRetryMiddleware(Component):
    """Replace Scrapy's RetryMiddleware with one that backs off, keeping its settings, meta keys and stats."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._throttle = shared(crawler, Throttle)
        self._waits = [float(wait) for wait in crawler.settings.getlist("SATIRESCOUT_RETRY_WAITS")] or [0.0]
        try:
            self._stock: RetryMiddleware | None = RetryMiddleware(crawler.settings)
        except NotConfigured:
            # With retries off, a wait that a server asks for still holds for the next request.
            self._stock = None

    def process_request(self, request: Request) -> None:
        if (policy := policy_of(request)) and policy.before_sending:
            policy.before_sending()

    def process_response(self, request: Request, response: Response) -> Request | Response:
        policy = policy_of(request)
        wait = wait_asked_for(response_of(response), locks_out=bool(policy and policy.locks_out))
        if policy and policy.wait_after:
            wait = max(wait, policy.wait_after(response_of(response)))
        self._throttle.back_off(service_of(request), wait)
        if self._stock is not None and _is_retried(request, response, self._stock.retry_http_codes):
            return self._retry(request, f"HTTP {response.status}") or response
        return response

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        if self._stock is not None and isinstance(exception, self._stock.exceptions_to_retry):
            return self._retry(request, exception)
        return None

    def _retry(self, request: Request, reason: str | Exception) -> Request | None:
        if request.meta.get("dont_retry"):
            return None
        assert self._crawler.spider
        retry = get_retry_request(request, spider=self._crawler.spider, reason=reason)
        if retry is not None:
            attempt = min(retry.meta["retry_times"], len(self._waits))
            self._throttle.back_off(service_of(request), self._waits[attempt - 1])
        return retry
