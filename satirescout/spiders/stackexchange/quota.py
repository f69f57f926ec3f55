"""Keep Stack Exchange's daily quota across runs: by our own count, and by what its replies say."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from satirescout.sources.exchange import SourceResponse
from satirescout.sources.stackexchange.endpoints import REQUESTS_A_DAY
from satirescout.sources.stackexchange.refusals import quota_spent, seconds_without_quota

if TYPE_CHECKING:
    from satirescout.library.kv_store import KeyValueStore

_SPENT_UNTIL = "stackexchange/spent_until"
_DAY = 86_400


class DailyQuota:
    """With no store, as when the library is off, it lasts for the run."""

    def __init__(self, store: "KeyValueStore | None", clock: Callable[[], datetime]) -> None:
        self._store, self._clock = store, clock
        self._spent_until = 0.0

    def spend(self) -> None:
        """Count a request that is about to be sent, or raise Refusal."""
        now, store = self._clock(), self._store
        until = max(self._spent_until, float((store and store.get(_SPENT_UNTIL)) or 0))
        if 0 < (left := until - now.timestamp()) <= _DAY:
            raise quota_spent(left)
        if store and not store.spend("stackexchange", None, REQUESTS_A_DAY, timedelta(days=1), now):
            raise quota_spent(_DAY)

    def note(self, response: SourceResponse) -> None:
        """Remember a reply that shows the quota spent, as other programs at this address use it too."""
        now = self._clock().timestamp()
        if seconds := min(_DAY, seconds_without_quota(response, _DAY - now % _DAY)):
            self._spent_until = now + seconds
            if self._store:
                self._store.set(_SPENT_UNTIL, str(self._spent_until))
