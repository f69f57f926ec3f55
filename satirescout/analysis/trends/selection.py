"""Which of a platform's ranked trends fit within `limit`."""

from collections import Counter
from collections.abc import Sequence

from satirescout.records import Trend


def select_trends(ranked: Sequence[Trend], limit: int) -> list[Trend]:
    """The top of every list in turn, with up to half the places kept for trends that have a theme.

    A general chart seldom shows a theme, and would crowd out the rows that a studio looks for.
    The chosen ones keep their order, and are ranked again from 1.
    """
    by_rank = sorted(ranked, key=lambda trend: trend.rank)
    themed = [trend for trend in by_rank if trend.themes][: limit // 2]
    in_turn = list(dict.fromkeys(trend.trend_id for trend in themed + by_rank))
    chosen = set(in_turn[: limit or None])
    places: Counter[tuple[str, str]] = Counter()
    selected = [trend for trend in ranked if trend.trend_id in chosen]
    for trend in selected:
        places[trend.platform, trend.content_type] += 1
        trend.rank = places[trend.platform, trend.content_type]
    return selected
