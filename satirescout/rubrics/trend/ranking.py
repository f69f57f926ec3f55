"""Check `ranking`: ranks agree with volume and growth, and the direction is right."""

import math
from collections import Counter, defaultdict
from itertools import groupby
from typing import NamedTuple

from satirescout.rubrics.model import Fault, RunFacts
from satirescout.rubrics.trend.row import FEW_SLIPS, Row, as_whole, service_of

# One trend can grow so much in a week, but not most of a run. Pinterest's figures stop at 101.
_UNLIKELY_GROWTH = 1000


def check_rank(row: Row) -> list[Fault]:
    if row.rank is None:
        return [Fault("`rank` is missing, or not a whole number from 1", 7)]
    if row.growth is not None and row.growth > 100 and row.growth == row.volume:
        message = "`growth_7d` equals `views_or_posts`, so it is an amount and not a ratio"
        return [Fault(message, 5, ceiling=5)]
    return []


def check_direction(row: Row) -> list[Fault]:
    if (stated := row.top.get("direction")) is None:
        return [Fault("`direction` is missing", 2)]
    if stated != (expected := _direction(row.growth)):
        return [Fault(f"`direction` should be {expected}, going by `growth_7d`", 3)]
    return []


def _direction(growth: float | None) -> str:
    if growth is None:
        return "unknown"
    if growth > 1.2:
        return "breakout" if growth > 2 else "rising"
    return "steady" if growth >= 0.8 else "declining"


class GrowthTally:
    def __init__(self) -> None:
        self._stated = self._unlikely = self._undirected = 0

    def see(self, row: Row) -> None:
        self._undirected += row.top.get("direction") is None
        if row.growth is not None:
            self._stated += 1
            self._unlikely += row.growth > _UNLIKELY_GROWTH

    def verdict(self) -> list[Fault]:
        faults = []
        if self._unlikely > max(FEW_SLIPS, self._stated / 2):
            message = f"`growth_7d` is mostly over {_UNLIKELY_GROWTH:,}, so it is an amount and not a ratio"
            faults.append(Fault(f"{message} ({self._unlikely} of {self._stated} records)", ceiling=5))
        if self._undirected > FEW_SLIPS:
            faults.append(Fault(f"`direction` is often missing ({self._undirected} records)", ceiling=7))
        return faults


class _Point(NamedTuple):
    rank: int
    volume: float
    growth: float


class RankTally:
    """A chart is the trends of one platform, region and content type."""

    def __init__(self) -> None:
        self._ranks: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        self._points: defaultdict[tuple[str, ...], list[_Point]] = defaultdict(list)

    def see(self, row: Row) -> None:
        if row.rank is None:
            return
        chart = (row.platform or "", row.region or "", row.content_type or "")
        self._ranks[chart].append(row.rank)
        if row.volume is not None and row.growth is not None:
            self._points[chart].append(_Point(row.rank, row.volume, row.growth))

    def verdict(self, run: RunFacts) -> list[Fault]:
        faults = []
        ranked = sum(map(len, self._ranks.values()))
        if inverted := sum(map(_count_outranked, self._points.values())):
            compared = sum(map(len, self._points.values()))
            message = "`rank` is below that of a trend with less volume and less growth"
            faults.append(Fault(f"{message} ({inverted} of {compared} records)", 1 + 5 * inverted / compared))
        if repeats := ranked - sum(len(set(ranks)) for ranks in self._ranks.values()):
            message = "`rank` repeats within a platform, region and content type"
            faults.append(Fault(f"{message} ({repeats} of {ranked} records)", 1 + 5 * repeats / ranked))
        if gaps := self._unexplained_gaps(run):
            message = f"`rank` skips places that no drop or limit explains ({gaps})"
            faults.append(Fault(message, 1 + 2 * min(1, gaps / ranked)))
        return faults

    def _unexplained_gaps(self, run: RunFacts) -> int:
        kept: Counter[str] = Counter()
        gaps: Counter[str] = Counter()
        for (platform, *_), ranks in self._ranks.items():
            kept[service_of(platform)] += len(ranks)
            gaps[service_of(platform)] += max(0, max(ranks) - len(ranks))
        limit = as_whole((run.arguments or {}).get("limit"), 1) or math.inf
        full = {name for name, source in run.sources.items() if 0 < source.asked <= source.kept}
        uncut = sum(count for name, count in gaps.items() if name not in full and kept[name] < limit)
        return max(0, uncut - sum(run.drops.values()))


def _count_outranked(points: list[_Point]) -> int:
    """How many trends stand below one that they beat on both counts, in n log n steps.

    Going down the chart, a Fenwick tree over the volumes holds the least growth seen so far.
    """
    places = {volume: place for place, volume in enumerate(sorted({each.volume for each in points}), 1)}
    least = [math.inf] * (len(places) + 1)
    outranked = 0
    for _, group in groupby(sorted(points), key=lambda point: point.rank):
        tied = list(group)
        for point in tied:
            place = places[point.volume] - 1
            while place and least[place] >= point.growth:
                place -= place & -place
            outranked += place > 0
        for point in tied:
            place = places[point.volume]
            while place < len(least):
                least[place] = min(least[place], point.growth)
                place += place & -place
    return outranked
