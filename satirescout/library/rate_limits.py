"""Store the lease queue in which crawls wait to send, where every process can see it.

Every time in it is a number of seconds left, counted down at each look. A clock that is set back
therefore lengthens no wait beyond what was left of it.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from platformdirs import user_data_path
from pydantic import BaseModel, FiniteFloat, ValidationError
from sqlalchemy import Connection, text

from satirescout.library.database import Database
from satirescout.library.kv_store import KeyValueStore, value_query

_QUEUE_LOCK = 0x5A7E


class Ticket(NamedTuple):
    """One request's place in the queue."""

    id: str
    crawl: str
    slot: str
    service: str
    lease: float
    """The place is lost this long after it was last asked about, as when its process is killed."""


class Turn(NamedTuple):
    wait: float | None = None
    """0 is "go". None is "others are ahead"."""
    held: float = 0.0
    """The service asked to be left alone for this long. The ticket has left the queue."""


class Backoff(BaseModel):
    asked: FiniteFloat
    kept: FiniteFloat
    """How long it is remembered, which may be far less than was asked."""


class Cap(NamedTuple):
    """A service takes at most `most` requests in any `seconds`."""

    most: int
    seconds: float


class _Queue(BaseModel):
    seen_at: FiniteFloat = 0.0
    leases: dict[str, FiniteFloat] = {}
    """By ticket, in order of arrival. The first one has the turn."""
    last_crawl: str = ""
    rest: FiniteFloat = 0.0
    holds: dict[str, Backoff] = {}
    counted: dict[str, list[FiniteFloat]] = {}
    """For a service with a cap, how long each recent request still counts, oldest first."""

    def advance_to(self, now: float) -> None:
        passed = max(0.0, now - self.seen_at)
        self.seen_at = now
        self.rest = max(0.0, self.rest - passed)
        self.leases = {ticket: left - passed for ticket, left in self.leases.items() if left > passed}
        self.holds = {
            service: Backoff(asked=hold.asked - passed, kept=hold.kept - passed)
            for service, hold in self.holds.items()
            if hold.kept > passed
        }
        self.counted = {
            service: [left - passed for left in lefts if left > passed]
            for service, lefts in self.counted.items()
        }

    def count(self, service: str, cap: Cap) -> None:
        lefts = self.counted[service] = [*self.counted.get(service, ()), cap.seconds][-cap.most :]
        hold = self.holds.get(service)
        if len(lefts) == cap.most and (hold is None or hold.kept < lefts[0]):
            self.holds[service] = Backoff(asked=max(lefts[0], hold.asked if hold else 0), kept=lefts[0])


def store_location(library_location: str | None) -> str:
    """Choose a team's PostgreSQL library, or else one file for all of this user's crawls."""
    if library_location and library_location.startswith("postgres") and "://" in library_location:
        return library_location
    return str(user_data_path("satirescout", appauthor=False) / "pace.db")


class RateLimitStore:
    def __init__(self, location: str) -> None:
        self._database = Database(location)

    def close(self) -> None:
        self._database.close()

    def acquire(self, ticket: Ticket) -> Turn:
        """Join the queue or keep a place in it, and say whether it is this ticket's turn."""
        with self._queue(ticket.slot) as queue:
            if hold := queue.holds.get(ticket.service):
                queue.leases.pop(ticket.id, None)
                return Turn(held=hold.asked)
            queue.leases[ticket.id] = ticket.lease
            if next(iter(queue.leases)) != ticket.id:
                return Turn()
            # A crawl keeps the gaps between its own requests itself.
            return Turn(wait=0.0 if queue.last_crawl == ticket.crawl else queue.rest)

    def renew(self, ticket: Ticket) -> None:
        with self._queue(ticket.slot) as queue:
            if ticket.id in queue.leases:
                queue.leases[ticket.id] = ticket.lease

    def release(
        self, ticket: Ticket, rest: float, hold: Backoff | None = None, cap: Cap | None = None
    ) -> None:
        """End a turn. No other crawl sends for `rest` seconds."""
        with self._queue(ticket.slot) as queue:
            queue.leases.pop(ticket.id, None)
            queue.last_crawl, queue.rest = ticket.crawl, rest
            if hold:
                queue.holds[ticket.service] = hold
            if cap:
                queue.count(ticket.service, cap)

    @contextmanager
    def _queue(self, slot: str) -> Iterator[_Queue]:
        key = f"pace/{slot}"
        with self._database.writing() as connection:
            now = self._lock_and_read_clock(connection)
            try:
                queue = _Queue.model_validate_json(connection.scalar(value_query(key)) or "{}")
            except ValidationError:
                queue = _Queue()
            queue.advance_to(now)
            yield queue
            KeyValueStore(self._database).write(connection, key, queue.model_dump_json())

    def _lock_and_read_clock(self, connection: Connection) -> float:
        if self._database.is_sqlite:
            return time.time()
        # A machine that vanishes in the middle of this must not keep the lock.
        connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = '10s'"))
        connection.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": _QUEUE_LOCK})
        return float(connection.execute(text("SELECT extract(epoch FROM clock_timestamp())")).scalar_one())
