"""Stop using a route once it has refused site-wide (a circuit breaker)."""

from satirescout.sources.exchange import Refusal


class CircuitBreaker:
    """A route that has met a block, a challenge or a login wall is asked nothing more in this run."""

    def __init__(self) -> None:
        self._refusals: dict[str, Refusal] = {}

    def record(self, route: str, refusal: Refusal) -> None:
        if refusal.site_wide:
            self._refusals[route] = refusal

    def check(self, route: str) -> None:
        if route in self._refusals:
            raise self._refusals[route].with_traceback(None)
