"""Track each source during a crawl, and set its final status."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from satirescout.middlewares.budget import BUDGET_SPENT
from satirescout.records.run import SourceReport, Status, describe_unreadable
from satirescout.sources.exchange import Refusal

# A live listing has the odd malformed entry, and later pages make up for it. A file has no later pages.
_TOLERATED_SHARE = 0.1


@dataclass(slots=True)
class Quota:
    """`limit` counts records kept; 0 is no limit."""

    limit: int
    kept: int = 0
    in_flight: int = 0


@dataclass(slots=True)
class SourceProgress:
    """One subreddit, thread or file, named as its argument spells it."""

    name: str
    quotas: dict[str, Quota]
    """Usually one. A file has one for each subreddit that is asked of it."""
    path: Path | None = None
    status: Status | None = None
    failure: str | None = None
    route: str | None = None
    skipped_routes: dict[str, str] = field(default_factory=dict)
    """Earlier routes, with why each did not serve."""
    notes: list[str] = field(default_factory=list)
    read: int = 0
    kept: int = 0
    unreadable: int = 0
    first_unreadable: str = ""
    lag_hours: int | None = None
    lag: str | None = None
    """Why the source is stale."""
    exhausted: bool = False
    partial: bool = False
    requests_left: float = 0
    """An estimate, for the progress line."""

    @property
    def asked(self) -> int:
        return sum(quota.limit for quota in self.quotas.values())

    @property
    def answered(self) -> bool:
        return self.status == "ok" or self.read > 0

    @property
    def reason(self) -> str:
        unserved = "not read" if self.status == "skipped" else "read"
        parts = [self.failure or (f"served by {self.route}" if self.route else unserved)]
        parts += [f"{route}: {why}" for route, why in self.skipped_routes.items()]
        return "; ".join(part.rstrip(".") for part in parts + self.notes)

    def report(self) -> SourceReport:
        return SourceReport(
            name=self.name,
            status=self.status or "failed",
            reason=self.reason,
            kept=self.kept,
            partial=self.partial,
            read=self.read,
            unreadable=self.unreadable,
            lag_hours=self.lag_hours,
        )

    def finalize(self) -> None:
        """Set the final status. Any other failure outranks being stale, and the rest become notes."""
        if self.unreadable and self.read:
            cause = describe_unreadable(self.unreadable, self.read, self.first_unreadable)
            tolerated = not self.path and self.unreadable < _TOLERATED_SHARE * (self.read + self.unreadable)
            if self.failure or tolerated:
                self.add_note(cause)
            else:
                self.fail(cause)
        if self.lag and self.failure:
            self.add_note(self.lag)
            self.lag_hours = None
        self.failure = self.failure or self.lag
        self.status = self.status or ("failed" if self.failure else "ok")

    def count_unreadable(self, cause: str) -> None:
        self.unreadable += 1
        self.first_unreadable = self.first_unreadable or cause

    def mark_stale(self, hours: int, cause: str) -> None:
        """Mark the source as stale: it answered, but its newest usable entry is this many hours old."""
        self.lag_hours, self.lag = hours, f"stale: {cause}"

    def add_note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def mark_partial(self, text: str) -> None:
        """Note that an optional part was refused. The main part stands, so this is no failure."""
        self.partial = True
        self.add_note(text)

    def redact(self, scrub: Callable[[str], str]) -> None:
        """Scrub every message, since an error can quote a URL, or the key that it refuses."""
        self.failure = self.failure and scrub(self.failure)
        self.notes = list(map(scrub, self.notes))
        self.skipped_routes = {route: scrub(why) for route, why in self.skipped_routes.items()}

    def fail(self, cause: str) -> None:
        """Record a failure, keeping the first cause. Reading may go on, but the source no longer counts as whole."""
        self.failure = self.failure or cause

    def cut_short(self, refusal: Refusal) -> None:
        """Record a refusal that came after some was read. Stopping at `max_requests` is no failure."""
        if refusal.code == BUDGET_SPENT:
            self.add_note(str(refusal))
        else:
            self.fail(str(refusal))


def file_sources(paths: list[Path], quotas: dict[str, Quota]) -> list[SourceProgress]:
    """Make a source of each file, with shared quotas. Each goes by its name, or its path if two names match."""
    names = [path.name for path in paths]
    return [
        SourceProgress(
            path.name if path.name and names.count(path.name) == 1 else str(path), quotas, path=path
        )
        for path in paths
    ]
