"""Select the ranked trends of a platform that fit within `limit`."""

from collections import Counter
from collections.abc import Mapping, Sequence

from satirescout.records import Trend


def select_trends(ranked: Sequence[Trend], limit: int, asked_as: Mapping[str, str]) -> list[Trend]:
    """Select what the user named, then the top of every list in turn, keeping up to half for themes.

    `asked_as` gives, by trend_id, the hashtag or channel that the user named. These take turns too.
    A general chart seldom shows a theme, and would crowd out the rows that a studio looks for.
    The chosen ones keep their order, and are ranked again from 1.
    """
    by_rank = sorted(ranked, key=lambda trend: trend.rank)
    turns: Counter[str] = Counter()
    turn_of = {}
    for trend in by_rank:
        if name := asked_as.get(trend.trend_id):
            turns[name] += 1
            turn_of[trend.trend_id] = turns[name]
    asked = sorted(turn_of, key=turn_of.__getitem__)
    themed = [trend for trend in by_rank if trend.themes][: limit // 2]
    in_turn = list(dict.fromkeys(asked + [trend.trend_id for trend in themed + by_rank]))
    chosen = set(in_turn[: limit or None])
    places: Counter[tuple[str, str, str]] = Counter()
    selected = [trend for trend in ranked if trend.trend_id in chosen]
    for trend in selected:
        places[trend.platform, trend.region, trend.content_type] += 1
        trend.rank = places[trend.platform, trend.region, trend.content_type]
    return selected
