"""Read an interest chart: one 0-100 index, shared by all the phrases that were compared."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from itertools import pairwise
from typing import NamedTuple

from satirescout.core.json_values import as_array, dig
from satirescout.records.raw_trend import RawTrend
from satirescout.sources.exchange import ParseFailure
from satirescout.sources.trends.google.phrases import NO_HASHTAGS, phrase_trend
from satirescout.sources.trends.google.responses import unguarded
from satirescout.sources.trends.model import ThemeSearch, TrendRow
from satirescout.sources.trends.responses import as_count, json_in, no_rows, wrong_format

_WHAT = "Google's interest chart"
INDEX_NOTES = ("no views_or_posts: Google gives interest as a 0-100 index, not a count", NO_HASHTAGS)
# The index is whole numbers: below this, rounding alone can move a point by more than a tenth.
_COARSE_INDEX = 5


class _Point(NamedTuple):
    time: int
    value: list[int]
    partial: bool


def read_timeline(body: bytes, themes: Sequence[ThemeSearch], region: str) -> list[TrendRow]:
    match json_in(unguarded(body)):
        case {"default": {"timelineData": list(rows)}}:
            points = [_point(row, len(themes)) for row in rows]
        case _:
            raise wrong_format(_WHAT)
    if not points:
        raise no_rows(_WHAT)
    sound = sorted(filter(None, points), key=lambda point: point.time)
    step = min((later.time - earlier.time for earlier, later in pairwise(sound)), default=86400)
    days_apart = round(step / 86400)
    if not sound or not days_apart:
        raise wrong_format(_WHAT)
    whole = {datetime.fromtimestamp(one.time, UTC).date(): one.value for one in sound if not one.partial}
    found: list[TrendRow] = [
        _raw_trend(theme, region, {day: values[column] for day, values in whole.items()}, days_apart)
        for column, theme in enumerate(themes)
    ]
    return found + [ParseFailure("a point of the interest chart is unreadable")] * (len(points) - len(sound))


def _point(row: object, columns: int) -> _Point | None:
    time, given = as_count(dig(row, "time")), as_array(dig(row, "value"))
    values = [value for value in given if type(value) is int and 0 <= value <= 100]
    if time is None or time >= 2**32 or not len(values) == len(given) == columns:
        return None
    return _Point(time, values, dig(row, "isPartial") is True)


def _raw_trend(theme: ThemeSearch, region: str, series: Mapping[date, int], days_apart: int) -> RawTrend:
    plain = replace(phrase_trend(theme.phrase, region), searched_theme=theme.name, confidence="low")
    return interest_trend(plain, series, days_apart)


def interest_trend(plain: RawTrend, series: Mapping[date, int], days_apart: int) -> RawTrend:
    """Add a series of whole days or weeks to a phrase, with the confidence that its index deserves."""
    values = list(series.values())
    points_a_week = 1 if days_apart == 7 else 7
    # Google's 0 means "too few to measure", so a week of them is no measured fall to nothing.
    if not any(values[-points_a_week:]):
        return replace(plain, notes=(*INDEX_NOTES, "no growth_7d: too few searches for Google to measure"))
    notes: tuple[str, ...] = INDEX_NOTES
    recent = values[-2 * points_a_week :]
    if sum(recent) < _COARSE_INDEX * len(recent) or 0 in recent:
        notes += ("the interest index is so low that rounding blurs its changes",)
    else:
        plain = replace(plain, confidence="medium")
    if days_apart == 1:
        return replace(plain, daily=series, notes=notes)
    days = list(series)
    if days_apart == 7 and len(days) > 1 and (days[-1] - days[-2]).days == 7 and values[-2]:
        notes += (f"Google gave weeks, not days: growth_7d is for the week from {days[-1]}",)
        return replace(plain, weekly_change=values[-1] / values[-2], notes=notes)
    return replace(plain, notes=(*notes, "no growth_7d: Google gave no two weeks to compare"))
