"""Throttle requests beyond Scrapy's slots: backoff, Retry-After, Crawl-delay, caps and other crawls."""

import asyncio
from collections import defaultdict, deque
from time import monotonic

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response

from satirescout.core.crawl_state import config_of, shared
from satirescout.middlewares.component import Component
from satirescout.middlewares.policy import USUAL_DELAY, policy_of, service_of
from satirescout.middlewares.shared_throttle import SharedThrottle
from satirescout.sources.exchange import Refusal

_SHORTEST_GAP = 0.75  # Of DOWNLOAD_DELAY: 3 s by default, which is 20 requests a minute.


class Throttle:
    """Track when each service may next be sent a request.

    Times count from the end of an exchange, so the gap seen at the far end can only be longer.
    """

    def __init__(self, crawler: Crawler) -> None:
        settings = crawler.settings
        self._enabled = settings.getbool("SATIRESCOUT_WAITS_ENABLED", True)
        self._longest_wait = settings.getfloat("SATIRESCOUT_LONGEST_WAIT", 600)
        # DOWNLOAD_DELAY stays the one dial for speed: lowering it shortens the capped minute too.
        self._minute = 60 * min(1.0, settings.getfloat("DOWNLOAD_DELAY") / USUAL_DELAY)
        self._held_until: dict[str, float] = defaultdict(float)
        self._crawl_delays: dict[str, float] = defaultdict(float)
        self._recent: dict[str, deque[float]] = {}
        crawler.signals.connect(self._exchange_ended, signals.request_left_downloader)
        self._shared: SharedThrottle | None = None
        if self._enabled and (gap := _SHORTEST_GAP * settings.getfloat("DOWNLOAD_DELAY")) > 0:
            self._shared = SharedThrottle(
                config_of(crawler).library_location, gap, self._minute, self._longest_wait
            )
            crawler.signals.connect(self._shared.close, signals.spider_closed)

    def back_off(self, service: str, seconds: float) -> None:
        self._held_until[service] = max(self._held_until[service], monotonic() + seconds)

    def set_crawl_delay(self, service: str, seconds: float) -> None:
        self._crawl_delays[service] = max(self._crawl_delays[service], seconds)
        self.back_off(service, seconds)

    def seconds_held(self) -> float:
        """Give the seconds left on the longest backoff."""
        waits = (until - monotonic() for until in self._held_until.values())
        return max((wait for wait in waits if 0 < wait <= self._longest_wait), default=0.0)

    async def wait_for_turn(self, request: Request) -> None:
        service, policy = service_of(request), policy_of(request)
        await self._wait_for_backoff(service)
        if self._shared and policy and policy.shared and policy.slot:
            while held := await self._shared.take(request, policy.slot, service):
                self.back_off(service, held)
                await self._wait_for_backoff(service)

    def end_turn(self, request: Request) -> None:
        if self._shared:
            self._shared.end(request, lambda: self._held_until[service_of(request)] - monotonic())

    async def _wait_for_backoff(self, service: str) -> None:
        while (wait := self._held_until[service] - monotonic()) > 0:
            if wait > self._longest_wait:
                raise Refusal(
                    "rate_limited",
                    f"{service} asks for a wait of {wait / 60:,.0f} minutes",
                    "Try again later, or raise SATIRESCOUT_LONGEST_WAIT",
                    site_wide=True,
                )
            if not self._enabled:
                return
            await asyncio.sleep(wait)

    def _exchange_ended(self, request: Request) -> None:
        service = service_of(request)
        self.back_off(service, self._crawl_delays[service])
        policy = policy_of(request)
        if policy and policy.per_minute:
            recent = self._recent.setdefault(service, deque(maxlen=policy.per_minute))
            recent.append(monotonic())
            if len(recent) == recent.maxlen:
                self.back_off(service, recent[0] + self._minute - monotonic())


class ThrottleMiddleware(Component):
    """Delay each request just before the downloader, so that robots.txt, redirects and retries wait too."""

    def __init__(self, crawler: Crawler) -> None:
        self._throttle = shared(crawler, Throttle)

    async def process_request(self, request: Request) -> None:
        policy = policy_of(request)
        if policy and policy.slot:
            request.meta["download_slot"] = policy.slot
        # Twisted re-sends at once, past every slot, when a reused connection drops.
        request.headers["Connection"] = "close"
        await self._throttle.wait_for_turn(request)

    def process_response(self, request: Request, response: Response) -> Response:
        self._throttle.end_turn(request)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        self._throttle.end_turn(request)
