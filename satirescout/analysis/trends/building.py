"""Build a whole crawl's trend records at once, because rank needs the whole list."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime

from satirescout.analysis.trends.forecast import forecast_of
from satirescout.analysis.trends.growth import direction_of, growth_of
from satirescout.analysis.trends.history import Observation
from satirescout.analysis.trends.ranking import ranked
from satirescout.core.hashtags import hashtags_in
from satirescout.records.raw_trend import RawTrend
from satirescout.records.trend import Confidence, Trend

WEAKEST_FIRST: tuple[Confidence, ...] = ("low", "medium", "high")
CONTEXT_CHARACTERS = 300
"""Further on, a caption is mostly credits and links."""


def build_trends(
    raw_trends: Sequence[tuple[str, RawTrend]],
    history: Mapping[str, Sequence[Observation]],
    now: datetime,
    find_themes: Callable[[str], list[str]],
) -> list[Trend]:
    """Build records from (route name, raw trend) pairs. `history` is keyed by their distinct trend ids."""
    return ranked(
        _record(route, raw_trend, history.get(raw_trend.trend_id, ()), now, find_themes)
        for route, raw_trend in raw_trends
    )


def _record(
    route: str,
    raw_trend: RawTrend,
    history: Sequence[Observation],
    now: datetime,
    find_themes: Callable[[str], list[str]],
) -> Trend:
    growth = growth_of(raw_trend, history, now)
    confidence = min(raw_trend.confidence, growth.confidence, key=WEAKEST_FIRST.index)
    notes = list(raw_trend.notes)
    if raw_trend.volume is None:
        confidence = "low"
        if not any("views_or_posts" in note for note in notes):
            notes.append("views_or_posts is null: the source gives no count of views, posts or searches")
    forecast, forecast_note = forecast_of(growth.ratio, growth.basis)
    notes += filter(None, [growth.note, forecast_note])
    hashtags = _related_hashtags(raw_trend)
    return Trend(
        trend_id=raw_trend.trend_id,
        platform=raw_trend.platform,
        region=raw_trend.region,
        content_type=raw_trend.content_type,
        name=raw_trend.name,
        rank=1,  # until the whole list is known
        source_rank=raw_trend.source_rank,
        views_or_posts=raw_trend.volume,
        unit=None if raw_trend.volume is None else raw_trend.unit,
        growth_7d=growth.ratio,
        growth_basis=growth.basis,
        spike_percent=raw_trend.spike_percent,
        direction=direction_of(growth.ratio),
        forecast_7d=forecast,
        themes=_themes(raw_trend, hashtags, find_themes),
        related_hashtags=hashtags,
        confidence=confidence,
        source_url=raw_trend.source_url,
        mirror_url=raw_trend.mirror_url,
        crawl_time=now,
        route=route,
        notes=notes,
    )


def _folded(tag: str) -> str:
    return tag.strip().lstrip("#\N{FULLWIDTH NUMBER SIGN}").casefold()


def _related_hashtags(raw_trend: RawTrend) -> list[str]:
    unique: dict[str, str] = {}
    for tag in (*raw_trend.related_hashtags, *hashtags_in(raw_trend.name)):
        unique.setdefault(_folded(tag), tag)
    return [tag for folded, tag in unique.items() if folded not in ("", _folded(raw_trend.name))]


def _themes(
    raw_trend: RawTrend, hashtags: Sequence[str], find_themes: Callable[[str], list[str]]
) -> list[str]:
    # Each text is judged alone, so that words from two of them cannot add up to a trope. The name's own
    # hashtags are judged within it, where the words around them can rule a theme out.
    in_name = {_folded(tag) for tag in hashtags_in(raw_trend.name)}
    texts = [raw_trend.name, *(tag for tag in hashtags if _folded(tag) not in in_name)]
    texts.append(raw_trend.context[:CONTEXT_CHARACTERS])
    themes = [theme for text in texts if text.strip() for theme in find_themes(text)]
    if raw_trend.searched_theme:
        themes.append(raw_trend.searched_theme)
    return list(dict.fromkeys(themes))
