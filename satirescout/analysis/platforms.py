"""Rank a story's votes within its own platform, and tell which stories do not age."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from satirescout.records import StoryRecord
from satirescout.records.story import Story

ARCHIVES = ("stackexchange",)
TIMELESS_FRESHNESS = 0.5
"""That of a story one half-life old: under this week's news, and above last month's."""

# A platform's least and most voted stories get what a quiet and a heated Reddit post get.
_LEAST_DRAMA, _MOST_DRAMA = 0.25, 0.75


def is_timeless(story: Story) -> bool:
    """Tell whether a story's date says nothing of its worth, as it is from an archive or has none."""
    return isinstance(story, StoryRecord) and (story.platform in ARCHIVES or story.published_at is None)


def votes_of(score: int | None, num_comments: int | None) -> int | None:
    """Return a story's votes, or its comments where readers cannot vote, as on a column."""
    return num_comments if score is None else score


def vote_rank(votes: int | None, platform_votes: Sequence[int]) -> float:
    """Give the share of a platform's sorted votes that are lower, ties by half. With nothing to compare, a half."""
    if votes is None:
        return 0.5
    below = (bisect_left(platform_votes, votes) + bisect_right(platform_votes, votes)) / 2
    # One more story on each side, so that the better of two is not called the best of a platform.
    return (below + 1) / (len(platform_votes) + 2)


def drama_part(rank: float) -> float:
    return _LEAST_DRAMA + (_MOST_DRAMA - _LEAST_DRAMA) * rank
