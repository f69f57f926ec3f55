"""The fitted model: a sum of weights, small enough to need no numerical library."""

import math
from functools import cache
from typing import NamedTuple

from satirescout.analysis.drama.linear import load_weights
from satirescout.analysis.story_value.features import Features, features_of
from satirescout.records import RedditPost

LOWEST, HIGHEST = 1.0, 5.0
# A story needs room: under this many words the highest value falls, however good the title.
_FULL_LENGTH = 120


class Model(NamedTuple):
    bias: float
    title: dict[str, float]
    words: dict[str, float]
    measures: dict[str, float]

    def rate(self, features: Features) -> float:
        # fsum, because a set's order changes from one process to the next and the result must not.
        title = math.fsum(filter(None, map(self.title.get, features.title)))
        words = math.fsum(filter(None, map(self.words.get, features.words)))
        measured = math.fsum(
            [self.measures.get(name, 0.0) * size for name, size in features.measures.items()]
        )
        value = self.bias + title * features.title_scale() + words * features.words_scale() + measured
        ceiling = LOWEST + (HIGHEST - LOWEST) * min(features.length / _FULL_LENGTH, 1)
        return round(min(max(value, LOWEST), ceiling), 3)


def story_value(post: RedditPost) -> float:
    """From 1 (no story) to 5 (film it this week). A title alone is no story."""
    if not post.content.selftext:
        return LOWEST
    return _bundled().rate(features_of(post))


@cache
def _bundled() -> Model:
    return Model(**load_weights("story_value"))
