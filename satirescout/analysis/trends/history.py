"""Record a trend's counts between crawls, and read a past value from them."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from satirescout.records.raw_trend import RawTrend

WEEK = timedelta(days=7)
CLOSE = timedelta(hours=12)
"""An observation this near to the time wanted stands for it."""
TOLERANCE = timedelta(days=2) + CLOSE
"""How far off a lone observation may be."""
REACH = timedelta(days=3) + CLOSE
"""How far off each of two neighbours may be."""
HISTORY_DAYS = 20
"""Covers a week with its tolerance, the week before it, and the reach of a neighbour."""

Point = tuple[datetime, int]


@dataclass(frozen=True, slots=True)
class Observation:
    trend_id: str
    at: datetime
    window_count: int | None
    lifetime_count: int | None


@dataclass(frozen=True, slots=True)
class Reading:
    at: datetime
    value: float
    fit: Literal["close", "interpolated", "nearest"]


def observe(raw_trend: RawTrend, now: datetime) -> Observation | None:
    """Make an observation, or None if the row holds nothing that a later crawl could compare with."""
    if raw_trend.window_count is None and raw_trend.lifetime_count is None:
        return None
    return Observation(raw_trend.trend_id, now, raw_trend.window_count, raw_trend.lifetime_count)


def reading_at(points: Sequence[Point], wanted: datetime) -> Reading | None:
    """Read a past value from `points`, which are in order of time. None if none is near enough."""
    index = bisect_left(points, wanted, key=lambda point: point[0])
    neighbours = points[max(index - 1, 0) : index + 1]
    if not neighbours:
        return None
    at, value = min(neighbours, key=lambda point: abs(point[0] - wanted))
    if abs(at - wanted) <= CLOSE:
        return Reading(at, value, "close")
    if len(neighbours) == 2:
        (start, first), (end, last) = neighbours
        if wanted - start <= REACH and end - wanted <= REACH:
            return Reading(
                wanted, first + (last - first) * ((wanted - start) / (end - start)), "interpolated"
            )
    return Reading(at, value, "nearest") if abs(at - wanted) <= TOLERANCE else None
