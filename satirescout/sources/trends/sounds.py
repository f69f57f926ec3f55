"""Build an audio trend from a row of a sound chart, which gives a rank and no counts."""

from satirescout.records.raw_trend import RawTrend
from satirescout.records.trend import TrendPlatform

_NOTES = (
    "no views_or_posts: the sound chart gives ranks, not counts",
    "no growth_7d: a change of rank is not a change of use",
    "related_hashtags is empty: the sound chart gives none",
)


def sound_trend(
    platform: TrendPlatform,
    region: str,
    sound_id: str,
    title: str,
    artist: str,
    url: str,
    rank: int,
    note: str,
) -> RawTrend:
    name = f"{title} · {artist}" if artist else title
    return RawTrend(
        platform, region, "audio", sound_id, name, url, rank, confidence="low", notes=(note, *_NOTES)
    )
