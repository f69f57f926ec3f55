"""Rank the trends of one list by volume and growth together."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from satirescout.records.trend import Trend

# A missing metric neither lifts a trend nor sinks it. Fractions keep ties exact.
MIDDLE = Fraction(1, 2)


def ranked(trends: Iterable[Trend]) -> list[Trend]:
    """Return copies with `rank` set, sorted by platform, content type, rank and region."""
    lists: defaultdict[tuple[str, str, str], list[Trend]] = defaultdict(list)
    for trend in trends:
        lists[trend.platform, trend.region, trend.content_type].append(trend)
    copies = [
        trend.model_copy(update={"rank": rank})
        for rivals in lists.values()
        for rank, trend in enumerate(_best_first(rivals), start=1)
    ]
    return sorted(copies, key=lambda trend: (trend.platform, trend.content_type, trend.rank, trend.region))


def _percentile(value: float | None, ordered: Sequence[float]) -> Fraction:
    """Return the share of the list that a value beats, with ties as halves. It rises strictly with the value."""
    if value is None:
        return MIDDLE
    return Fraction(bisect_left(ordered, value) + bisect_right(ordered, value), 2 * len(ordered))


def _best_first(rivals: Sequence[Trend]) -> list[Trend]:
    growths = sorted(trend.growth_7d for trend in rivals if trend.growth_7d is not None)
    volumes = {
        unit: sorted(t.views_or_posts for t in rivals if t.unit == unit and t.views_or_posts is not None)
        for unit in {trend.unit for trend in rivals}
    }

    def place(trend: Trend) -> tuple[bool, Fraction, bool, int, int, str]:
        score = _percentile(trend.views_or_posts, volumes[trend.unit]) + _percentile(trend.growth_7d, growths)
        unmeasured = trend.views_or_posts is None and trend.growth_7d is None
        return (
            unmeasured,
            -score,
            trend.source_rank is None,
            trend.source_rank or 0,
            -(trend.views_or_posts or 0),
            trend.trend_id,
        )

    return sorted(rivals, key=place)
