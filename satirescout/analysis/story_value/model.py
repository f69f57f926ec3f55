"""Apply the fitted story-value model, and clamp the result to its scale."""

from functools import cache

from satirescout.analysis.linear import Linear, load_weights
from satirescout.analysis.story_value.features import features_of, reading_of
from satirescout.records.post import Post

LOWEST, HIGHEST = 1.0, 5.0
# A story needs room: under this many words the highest value falls, however good the title.
_FULL_LENGTH = 120


def rate(model: Linear, post: Post) -> float:
    ceiling = LOWEST + (HIGHEST - LOWEST) * min(len(reading_of(post).words) / _FULL_LENGTH, 1)
    return round(min(max(model.apply(features_of(post)), LOWEST), ceiling), 3)


def story_value(post: Post) -> float:
    """Rate a story from 1 (no story) to 5 (film it this week). A title alone is no story."""
    if not post.content.selftext:
        return LOWEST
    return rate(_bundled(), post)


@cache
def _bundled() -> Linear:
    return Linear(**load_weights("story_value"))
