"""Report progress while stored stories are masked and flagged again."""

from time import monotonic

from satirescout.cli.output import say

_SECONDS_APART = 3.0


class RefreshProgress:
    """A refresh that ends within a few seconds says nothing."""

    def __init__(self) -> None:
        self._said_at: float | None = None

    def __call__(self, done: int, total: int) -> None:
        if done == total:
            self._said_at = None
        elif self._said_at is None:
            self._said_at = monotonic()
        elif monotonic() - self._said_at >= _SECONDS_APART:
            self._said_at = monotonic()
            say(f"Reading stored stories again by today's rules, once: {done:,} of {total:,}", "dim")
