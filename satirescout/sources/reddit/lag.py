"""Detect an archive whose scores lag, or that has stopped taking in posts."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from satirescout.records import RedditPost
from satirescout.sources.reddit.window import DAY, SETTLING

_HOUR = 3600
# The refresh is a queue, so the odd post is late or missed.
_GRACE, _FEWEST_LATE = 3 * _HOUR, 3
# Posts that come at random leave a gap this many times the usual one about once in a thousand.
_UNUSUAL_GAP = 7
_POSTS_FOR_THE_RATE = 100


class Lag(NamedTuple):
    hours: int
    cause: str


def _duration(seconds: int) -> str:
    return f"{seconds // DAY} days" if seconds >= 4 * DAY else f"{seconds // _HOUR} hours"


class ArchiveLag:
    """Measure the archive's lag from a community's posts, which are given newest first."""

    def __init__(self, now: datetime) -> None:
        self._now = int(now.timestamp())
        self._settled = self._now - SETTLING
        self._newest: list[int] = []
        self._scored: int | None = None
        self._late: list[int] = []

    def is_overdue(self, post: RedditPost) -> bool:
        """Whether the post has no score, though it is old enough for one."""
        return post.engagement.score is None and (post.source.created_utc or 0) < self._settled

    def see(self, posts: Iterable[RedditPost]) -> None:
        for post in posts:
            if (created := post.source.created_utc) is None:
                continue
            if len(self._newest) < _POSTS_FOR_THE_RATE:
                self._newest.append(created)
            if post.engagement.score is not None:
                self._scored = max(self._scored or 0, created)
            elif self._scored is None and created < self._settled - _GRACE:
                self._late.append(created)

    @property
    def newest_age(self) -> str | None:
        return _duration(self._now - max(self._newest)) if self._newest else None

    def of_scores(self) -> Lag | None:
        if not self._late or (self._scored is not None and len(self._late) < _FEWEST_LATE):
            return None
        age = self._now - (self._scored or min(self._late))
        cause = (
            f"the archive has scored no post of the last {_duration(age)}, where 36 hours is usual,"
            " so only older posts could be ranked. Try again later"
        )
        return Lag(age // _HOUR, cause)

    def of_posts(self) -> Lag | None:
        """Detect a stop in new posts. A silence counts only when it is long for this community."""
        if len(self._newest) < 2:
            return None
        newest = max(self._newest)
        usual_gap = (newest - min(self._newest)) / (len(self._newest) - 1)
        if self._settled - newest <= max(DAY, _UNUSUAL_GAP * usual_gap):
            return None
        cause = (
            f"the archive's newest post there is {self.newest_age} old, though posts came often until then."
            " The archive may have stopped, or the community closed"
        )
        return Lag((self._now - newest) // _HOUR, cause)
