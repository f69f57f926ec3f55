"""Share a rate limit between processes, so that together they are no faster than one may be.

A turn lasts from before Scrapy's slot until the response, so no delay in between can bring two requests together.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar
from uuid import uuid4

from scrapy import Request

from satirescout.core.errors import LibraryError
from satirescout.middlewares.policy import policy_of

if TYPE_CHECKING:
    from satirescout.library.rate_limits import RateLimitStore, Ticket

T = TypeVar("T")
logger = logging.getLogger(__name__)

_LEAST_LEASE = 5.0


class SharedThrottle:
    def __init__(self, library_location: str | None, gap: float, minute: float, longest_wait: float) -> None:
        self._library_location = library_location
        self._gap = gap
        self._minute = minute
        self._longest_wait = longest_wait
        # Renewed at a third, so a turn that lapses has been silent for two gaps at least.
        self._lease = max(_LEAST_LEASE, 3 * gap)
        self._crawl = uuid4().hex
        self._thread = ThreadPoolExecutor(1, "throttle")
        self._rate_limits: RateLimitStore | None = None
        self._is_disabled = False
        self._taken: dict[Request, tuple[Ticket, asyncio.Task[None]]] = {}
        self._endings: set[asyncio.Task[None]] = set()

    async def take(self, request: Request, slot: str, service: str) -> float:
        """Wait for the turn and return 0, or return the seconds for which the service is to be left alone."""
        from satirescout.library.rate_limits import Ticket

        ticket = Ticket(uuid4().hex, self._crawl, slot, service, self._lease)
        while turn := await self._call(lambda store: store.acquire(ticket)):
            if turn.held:
                return turn.held
            if turn.wait == 0:
                self._taken[request] = ticket, asyncio.create_task(self._keep_renewing(ticket))
                break
            await asyncio.sleep(min(turn.wait or max(0.02, self._gap / 4), self._lease / 3))
        return 0.0

    def end(self, request: Request, held: Callable[[], float]) -> None:
        """End a request's turn. `held` is read once the other middlewares have seen its Retry-After."""
        if request in self._taken:
            ticket, renewal = self._taken.pop(request)
            renewal.cancel()
            ending = asyncio.create_task(self._release(request, ticket, held))
            self._endings.add(ending)
            ending.add_done_callback(self._endings.discard)

    async def close(self) -> None:
        for request in list(self._taken):
            self.end(request, lambda: 0.0)
        await asyncio.gather(*self._endings)
        self._is_disabled = True
        if self._rate_limits:
            await asyncio.wrap_future(self._thread.submit(self._rate_limits.close))
        self._thread.shutdown(wait=False)

    async def _keep_renewing(self, ticket: "Ticket") -> None:
        while True:
            await asyncio.sleep(self._lease / 3)
            await self._call(lambda store: store.renew(ticket))

    async def _release(self, request: Request, ticket: "Ticket", held: Callable[[], float]) -> None:
        from satirescout.library.rate_limits import Backoff, Cap

        asked = held()
        hold = Backoff(asked=asked, kept=min(asked, self._longest_wait)) if asked > 0 else None
        policy = policy_of(request)
        cap = Cap(policy.per_minute, self._minute) if policy and policy.per_minute else None
        await self._call(lambda store: store.release(ticket, self._gap, hold, cap))

    async def _call(self, action: "Callable[[RateLimitStore], T]") -> T | None:
        """Call the rate-limit store in a thread, since a database can block."""
        if self._is_disabled:
            return None
        try:
            return await asyncio.wrap_future(self._thread.submit(lambda: action(self._opened())))
        except LibraryError as error:
            if not self._is_disabled:
                logger.warning("This crawl keeps its own pace, but cannot share it with others: %s", error)
            self._is_disabled = True
            return None

    def _opened(self) -> "RateLimitStore":
        from satirescout.library.rate_limits import RateLimitStore, store_location

        self._rate_limits = self._rate_limits or RateLimitStore(store_location(self._library_location))
        return self._rate_limits
