"""Figures to show beside a score. None of them enters a grade."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

_FIVE_POINT_BOUNDS = (4, 6, 8, 10)


class ReferenceScore(NamedTuple):
    industry: float
    elite: float


@dataclass(frozen=True, slots=True)
class ReferenceScores:
    """Show them under `name`, with `caveat`."""

    total: ReferenceScore
    dimensions: Mapping[str, ReferenceScore]
    name: str = "the brief's yardsticks"
    caveat: str = "stated, not measured"


def five_point(score: float) -> int:
    """A score out of 10 on the scale of 1 to 5, by lower bounds."""
    return 1 + sum(score >= bound for bound in _FIVE_POINT_BOUNDS)
