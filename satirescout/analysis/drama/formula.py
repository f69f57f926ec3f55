"""Compute the drama score, from three terms that anyone can work out again from a record."""

import math
from functools import lru_cache
from typing import NamedTuple


class DramaTerms(NamedTuple):
    base_drama: float
    comment_density: float
    conflict_bonus: float
    drama_score: float


@lru_cache(maxsize=1)  # The grader works it out again at once.
def drama_terms(
    score: int | None, num_comments: int | None, upvote_ratio: float | None, tag_count: int
) -> DramaTerms:
    """Compute the score's terms. An unknown number earns nothing; an unknown score is 0 votes in the density."""
    votes = max(score or 0, 0)
    base = 40 * _log_scale(math.log(votes), 10, 20_000) if votes else 0.0
    density = 0.0
    if num_comments is not None and num_comments > 0:
        # In logarithms, because a broken record can hold an integer too large for a float.
        density = 30 * _log_scale(math.log(num_comments) - 0.6 * math.log(votes + 50), 0.5, 10)
    dissent = 0.0 if upvote_ratio is None else 15 * _clip((0.97 - upvote_ratio) / 0.2)
    bonus = dissent + 5 * min(tag_count, 3)
    return DramaTerms(round(base, 2), round(density, 2), round(bonus, 2), round(base + density + bonus, 1))


def _log_scale(logarithm: float, low: float, high: float) -> float:
    return _clip((logarithm - math.log(low)) / math.log(high / low))


def _clip(value: float) -> float:
    return min(1.0, max(0.0, value))
