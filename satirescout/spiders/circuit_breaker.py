"""Stop using a route once it has refused site-wide (a circuit breaker)."""

from collections.abc import Iterator
from contextlib import contextmanager

from satirescout.sources.exchange import Refusal


class CircuitBreaker:
    """Close a route for the rest of the run once it has met a block page, a challenge or a login page."""

    def __init__(self) -> None:
        self._refusals: dict[str, Refusal] = {}

    def record(self, route: str, refusal: Refusal) -> None:
        if refusal.site_wide:
            self._refusals[route] = refusal

    def check(self, route: str) -> None:
        if route in self._refusals:
            raise self._refusals[route].with_traceback(None)

    @contextmanager
    def guard(self, route: str) -> Iterator[None]:
        """Check the route, and record a refusal that the block raises."""
        self.check(route)
        try:
            yield
        except Refusal as refusal:
            self.record(route, refusal)
            raise
