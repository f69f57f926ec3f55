"""Plan a time window for each sort and rank its posts, since the archive has only time order."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from satirescout.records import RedditPost

DAY = 86_400
# Scores stay at 1 for about 36 hours and are then refreshed once.
SETTLING = 2 * DAY
_REDDIT_FOUNDED = 1_117_584_000
_PERIODS = {"hour": 3600, "day": DAY, "week": 7 * DAY, "month": 30 * DAY, "year": 365 * DAY}


@dataclass(frozen=True, slots=True)
class Window:
    """From `start`, and up to but not including `end`, in epoch seconds."""

    start: int | None
    end: int
    widens: bool = False

    def day_start(self, moment: int) -> int:
        """Return the start of the whole day, counted back from `end`, that holds a moment."""
        return self.end - math.ceil((self.end - moment) / DAY) * DAY


def plan_window(
    sort: str, period: str, since: datetime | None, until: datetime | None, now: datetime
) -> Window:
    present = int(now.timestamp())
    start = None if since is None else int(since.timestamp())
    end = present if until is None else min(present, int(until.timestamp()))
    if sort == "new":
        return Window(start, end)
    if until is None and (start is None or start <= present - SETTLING - DAY):
        end = present - SETTLING
    if start is not None:
        return Window(start, end)
    if sort in ("hot", "rising"):
        return Window(end - DAY, end, widens=True)
    return Window(end - _PERIODS[period] if period in _PERIODS else None, end)


def earlier_starts(start: int) -> Iterator[int]:
    """Yield lower bounds a week, four months and five years further back, and then Reddit's first day."""
    steps = (start - days * DAY for days in (7, 120, 1800))
    yield from (step for step in steps if step > _REDDIT_FOUNDED)
    yield _REDDIT_FOUNDED


def period_covering(since: datetime, now: datetime) -> str:
    """Choose the shortest of Reddit's periods that reaches back so far."""
    return next(
        (name for name, seconds in _PERIODS.items() if (now - since).total_seconds() <= seconds), "all"
    )


def _controversy(post: RedditPost) -> float:
    """Many comments and a vote near the middle. An unknown ratio counts as agreement."""
    ratio = post.engagement.upvote_ratio
    balance = 0.0 if ratio is None else 1 - abs(2 * ratio - 1)
    return balance * math.log1p(post.engagement.num_comments or 0)


def rank(posts: Iterable[RedditPost], sort: str) -> list[RedditPost]:
    def sort_key(post: RedditPost) -> tuple[float, float]:
        score = -math.inf if post.engagement.score is None else post.engagement.score
        if sort == "controversial":
            return _controversy(post), score
        if sort == "comments":
            return post.engagement.num_comments or 0, score
        return score, post.engagement.num_comments or 0

    return sorted(posts, key=sort_key, reverse=True)
