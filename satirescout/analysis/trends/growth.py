"""Compute weekly growth, this week's activity over last week's, from the best evidence that a trend has."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

from satirescout.analysis.trends.history import (
    CLOSE,
    HISTORY_DAYS,
    TOLERANCE,
    WEEK,
    Observation,
    Point,
    Reading,
    reading_at,
)
from satirescout.records.raw_trend import RawTrend
from satirescout.records.trend import Confidence, Direction, GrowthBasis

PLACES = 4
DAY = timedelta(days=1)
SERIES_LAG = timedelta(days=4)
"""Sources publish their daily figures a few days late."""
SHORTEST_GAIN = timedelta(hours=18)
"""A gain over less than this measures the time of day."""
COUNTER_JITTER = 0.01
"""A stale cache can set a counter back a little between two crawls."""
ZERO_BASE = "there was no activity in the week before to divide by"


@dataclass(frozen=True, slots=True)
class Growth:
    ratio: float | None
    basis: GrowthBasis | None
    confidence: Confidence
    note: str | None = None


def direction_of(growth: float | None) -> Direction:
    if growth is None:
        return "unknown"
    if growth > 2.0:
        return "breakout"
    if growth > 1.2:
        return "rising"
    return "steady" if growth >= 0.8 else "declining"


def growth_of(raw_trend: RawTrend, history: Sequence[Observation], now: datetime) -> Growth:
    """Use the first basis that gives a ratio. If none does, give the reason of the first that was tried."""
    failed = None
    for growth in _attempts(raw_trend, history, now):
        if growth.ratio is not None:
            return growth
        failed = failed or growth
    if failed:
        return failed
    if any("growth_7d" in note for note in raw_trend.notes):
        # The source's own note says why, and more exactly.
        return Growth(None, None, "low")
    return _missing("the source gives no weekly change, series or count that crawls can compare")


def _attempts(raw_trend: RawTrend, history: Sequence[Observation], now: datetime) -> Iterator[Growth]:
    if raw_trend.weekly_change is not None:
        yield _divide(raw_trend.weekly_change, 1, "source_change")
    if raw_trend.daily:
        yield _from_days(raw_trend.daily, now.astimezone(UTC).date())
    oldest = now - timedelta(days=HISTORY_DAYS)
    earlier = [seen for seen in history if oldest <= seen.at < now]
    if raw_trend.window_count is not None:
        points = sorted((seen.at, seen.window_count) for seen in earlier if seen.window_count is not None)
        yield _from_windows(points, raw_trend.window_count, now)
    if raw_trend.lifetime_count is not None:
        points = sorted((seen.at, seen.lifetime_count) for seen in earlier if seen.lifetime_count is not None)
        yield _from_counter(points, raw_trend.lifetime_count, now)


def _missing(reason: str) -> Growth:
    return Growth(None, None, "low", f"growth_7d is null: {reason}")


def _divide(
    new: float, old: float, basis: GrowthBasis, confidence: Confidence = "high", note: str | None = None
) -> Growth:
    if old == 0:
        return _missing(ZERO_BASE)
    if not (new >= 0 and 0 < old < math.inf and math.isfinite(new / old)):
        return _missing("the source's figures are negative or not finite")
    return Growth(round(new / old, PLACES), basis, confidence, note)


def _from_days(daily: Mapping[date, float], today: date) -> Growth:
    last = max((day for day in daily if day < today), default=today)
    days = [last - DAY * back for back in range(14)]
    if any(day not in daily for day in days):
        return _missing("the daily series lacks some of its last 14 whole days")
    new, old = sum(daily[day] for day in days[:7]), sum(daily[day] for day in days[7:])
    if today - last > SERIES_LAG:
        return _divide(new, old, "daily_series", "low", f"growth_7d is for the week that ended on {last}")
    return _divide(new, old, "daily_series")


def _from_windows(points: Sequence[Point], count: int, now: datetime) -> Growth:
    old = reading_at(points, now - WEEK)
    if old is None:
        return _missing("there is no observation from about 7 days earlier; crawl again in a week")
    if old.fit == "close":
        return _divide(count, old.value, "window_snapshots")
    if old.fit == "interpolated":
        note = "growth_7d uses a count interpolated between the crawls on either side of 7 days earlier"
    else:
        note = f"growth_7d compares with the crawl of {(now - old.at) / DAY:.1f} days earlier, not 7"
    return _divide(count, old.value, "window_snapshots", "medium", note)


@dataclass(frozen=True, slots=True)
class _Spans:
    """The latest gain runs from `since` to now, and the earlier one from `start` to `end`."""

    start: Reading
    end: Reading
    since: Reading

    @property
    def is_close(self) -> bool:
        return self.start.fit == self.end.fit == "close"


def _spans(points: Sequence[Point], now: datetime) -> Iterator[_Spans]:
    week_ago = reading_at(points, now - WEEK)
    if week_ago is None:
        return
    for at, value in points:
        if SHORTEST_GAIN <= now - at <= WEEK + TOLERANCE:
            since = Reading(at, value, "close")
            # The two gains must not overlap.
            end = week_ago
            if at < week_ago.at:
                end = Reading(at, value, "close" if now - at <= WEEK + CLOSE else "nearest")
            start = reading_at(points, at - WEEK)
            if start is not None and end.at - start.at >= SHORTEST_GAIN:
                yield _Spans(start, end, since)


def _from_counter(points: Sequence[Point], count: int, now: datetime) -> Growth:
    best = min(
        _spans(points, now),
        key=lambda spans: (not spans.is_close, abs(now - WEEK - spans.since.at)),
        default=None,
    )
    if best is None:
        return _missing("a lifetime counter needs a recent gain and one from a week earlier; keep crawling")
    start, end, since = best.start, best.end, best.since
    between = [value for at, value in points if at >= start.at] + [count]
    if not start.value <= end.value <= since.value <= count or any(
        later < earlier * (1 - COUNTER_JITTER) for earlier, later in pairwise(between)
    ):
        return _missing("the lifetime counter fell between two crawls")
    days = (now - since.at) / DAY
    new, old = (count - since.value) / days, (end.value - start.value) / ((end.at - start.at) / DAY)
    note = f"growth_7d compares the gain per day over the last {days:.1f} days with the gain a week earlier"
    if best.is_close:
        return _divide(new, old, "counter_snapshots", "high", note)
    return _divide(new, old, "counter_snapshots", "medium", f"{note}, estimated from the nearest crawls")
