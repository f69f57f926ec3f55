"""Builds the records of a whole crawl at once, because rank needs the whole list."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime

from satirescout.analysis.trends.forecast import forecast_of
from satirescout.analysis.trends.growth import direction_of, growth_of
from satirescout.analysis.trends.history import Observation
from satirescout.analysis.trends.ranking import ranked
from satirescout.records.trend import Confidence, Trend
from satirescout.sources.trends.hashtags import hashtags_in
from satirescout.sources.trends.model import Sighting

WEAKEST_FIRST: tuple[Confidence, ...] = ("low", "medium", "high")
CONTEXT_CHARACTERS = 300
"""Further on, a caption is mostly credits and links."""


def settle(
    sightings: Sequence[tuple[str, Sighting]],
    history: Mapping[str, Sequence[Observation]],
    now: datetime,
    find_themes: Callable[[str], list[str]],
) -> list[Trend]:
    """Each pair is a route's name and a sighting with its own trend_id, which is also the key of `history`."""
    return ranked(
        _record(route, sighting, history.get(sighting.trend_id, ()), now, find_themes)
        for route, sighting in sightings
    )


def _record(
    route: str,
    sighting: Sighting,
    history: Sequence[Observation],
    now: datetime,
    find_themes: Callable[[str], list[str]],
) -> Trend:
    growth = growth_of(sighting, history, now)
    confidence = min(sighting.confidence, growth.confidence, key=WEAKEST_FIRST.index)
    notes = list(sighting.notes)
    if sighting.volume is None:
        confidence = "low"
        if not any("views_or_posts" in note for note in notes):
            notes.append("views_or_posts is null: the source gives no count of views, posts or searches")
    forecast, forecast_note = forecast_of(growth.ratio, growth.basis)
    notes += filter(None, [growth.note, forecast_note])
    hashtags = _related_hashtags(sighting)
    return Trend(
        trend_id=sighting.trend_id,
        platform=sighting.platform,
        region=sighting.region,
        content_type=sighting.content_type,
        name=sighting.name,
        rank=1,  # until the whole list is known
        source_rank=sighting.source_rank,
        views_or_posts=sighting.volume,
        unit=None if sighting.volume is None else sighting.unit,
        growth_7d=growth.ratio,
        growth_basis=growth.basis,
        spike_percent=sighting.spike_percent,
        direction=direction_of(growth.ratio),
        forecast_7d=forecast,
        themes=_themes(sighting, hashtags, find_themes),
        related_hashtags=hashtags,
        confidence=confidence,
        source_url=sighting.source_url,
        mirror_url=sighting.mirror_url,
        crawl_time=now,
        route=route,
        notes=notes,
    )


def _folded(tag: str) -> str:
    return tag.strip().lstrip("#\N{FULLWIDTH NUMBER SIGN}").casefold()


def _related_hashtags(sighting: Sighting) -> list[str]:
    unique: dict[str, str] = {}
    for tag in (*sighting.related_hashtags, *hashtags_in(sighting.name)):
        unique.setdefault(_folded(tag), tag)
    return [tag for folded, tag in unique.items() if folded not in ("", _folded(sighting.name))]


def _themes(
    sighting: Sighting, hashtags: Sequence[str], find_themes: Callable[[str], list[str]]
) -> list[str]:
    # Each text is judged alone, so that words from two of them cannot add up to a trope. The name's own
    # hashtags are judged within it, where the words around them can rule a theme out.
    in_name = {_folded(tag) for tag in hashtags_in(sighting.name)}
    texts = [sighting.name, *(tag for tag in hashtags if _folded(tag) not in in_name)]
    texts.append(sighting.context[:CONTEXT_CHARACTERS])
    themes = [theme for text in texts if text.strip() for theme in find_themes(text)]
    if sighting.searched_theme:
        themes.append(sighting.searched_theme)
    return list(dict.fromkeys(themes))
