"""Describe a story that its source took back, or that a user purged. A withdrawal holds no text."""

from datetime import datetime
from typing import Literal, NamedTuple

from satirescout.library.keys import key_of
from satirescout.records.story import Story

Reason = Literal["deleted", "nsfw", "purged"]
Stamp = tuple[int, int]
"""When the source's copy was taken, then when it was crawled. The second breaks ties."""


def seconds(time: str) -> int:
    return int(datetime.fromisoformat(time).timestamp())


def stamp_of(story: Story, observed_at: int | None = None) -> Stamp:
    return observed_at or seconds(story.observed_at), seconds(story.crawl_time)


class Withdrawal(NamedTuple):
    key: str
    reason: Reason
    observed_at: int
    crawled_at: int
    was_stored: int = 0
    """1 once it has removed a stored story."""

    @property
    def stamp(self) -> Stamp:
        return self.observed_at, self.crawled_at


def withdrawal_of(record: object, drop_reason: str | None) -> Withdrawal | None:
    """Return the withdrawal that a dropped record shows, if any. Satire is judged adult here, not by its source."""
    if not isinstance(record, Story):
        return None
    if drop_reason == "deleted":
        return Withdrawal(key_of(record), "deleted", *stamp_of(record))
    if drop_reason == "nsfw" and record.is_marked_adult:
        return Withdrawal(key_of(record), "nsfw", *stamp_of(record))
    return None
