"""Define a backfill's arguments and the result of one dump. Both travel between processes."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from satirescout.core.dates import parse_date
from satirescout.core.errors import UsageError
from satirescout.sources.reddit.names import canonical_subreddit, subreddit_name


@dataclass(frozen=True, slots=True)
class Selection:
    subreddits: tuple[str, ...]
    """Lower-case, with aliases resolved."""
    min_score: int = 0
    exclude_nsfw: bool = True
    since: datetime | None = None
    until: datetime | None = None


@dataclass(frozen=True, slots=True)
class BackfillArguments:
    """A selection as it was typed. An age such as `90d` becomes a time only against a clock."""

    subreddits: tuple[str, ...]
    min_score: int
    exclude_nsfw: bool
    since: str | None
    until: str | None

    def selection_at(self, now: datetime) -> Selection:
        typed = [name for names in self.subreddits for name in names.split(",") if name.strip()]
        try:
            names = tuple(canonical_subreddit(subreddit_name(name)).lower() for name in typed or [""])
            since, until = (parse_date(each, now) if each else None for each in (self.since, self.until))
        except ValueError as error:
            raise UsageError(f"bad --subreddit, --since or --until: {error}") from None
        if since and until and since >= until:
            raise UsageError("--since must be earlier than --until")
        return Selection(names, self.min_score, self.exclude_nsfw, since, until)


@dataclass(frozen=True, slots=True)
class Job:
    selection: Selection
    crawl_time: datetime
    pseudonym_key: bytes = field(repr=False)
    for_library: bool


@dataclass(slots=True)
class DumpResult:
    kept: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    """By stat name, such as `dropped/nsfw`."""
    subreddits: list[str] = field(default_factory=list)
    """Those asked for that it has a post of, kept or not."""
    read: int = 0
    """Lines of any subreddit, or posts where it has not one a line."""
    unreadable: int = 0
    problem: str | None = None
    was_read: bool = True
    """False when not even a part of the dump could be read."""
