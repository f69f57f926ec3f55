"""Request and parse a topic's post counts: two weeks from the full archive, or one week's total."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple
from urllib.parse import quote, urlencode

from satirescout.core.files import json_or_none
from satirescout.core.json_values import as_string, dig
from satirescout.records.raw_trend import RawTrend
from satirescout.sources.trends.responses import as_count, listed, wrong_format
from satirescout.sources.trends.x.topic import NO_RELATED

_WHAT = "X's list of post counts"
_DAY = timedelta(days=1)
_WORLDWIDE = "Post counts are worldwide: X does not count by region"


class _Bucket(NamedTuple):
    start: datetime
    end: datetime
    posts: int


def archive_url(topic: RawTrend, now: datetime) -> str:
    end = _last_midnight(now)
    return _url("all", topic, start_time=f"{end - 14 * _DAY}T00:00:00Z", end_time=f"{end}T00:00:00Z")


def recent_url(topic: RawTrend) -> str:
    return _url("recent", topic)


def with_archive_counts(topic: RawTrend, body: bytes, now: datetime) -> RawTrend:
    daily = _whole_days(_buckets(body))
    week = [_last_midnight(now) - back * _DAY for back in range(1, 8)]
    if not all(day in daily for day in week):
        raise wrong_format(_WHAT)
    posts = sum(daily[day] for day in week)
    counted = _counted(topic, posts, "views_or_posts is the posts of the last 7 whole days (UTC)")
    return replace(counted, daily=daily, window_count=posts)


def with_recent_counts(topic: RawTrend, body: bytes) -> RawTrend:
    posts = sum(bucket.posts for bucket in _buckets(body))
    return _counted(topic, posts, "growth_7d is null: the account may count only the last 7 days of posts")


def _counted(topic: RawTrend, posts: int, note: str) -> RawTrend:
    # A worldwide count on a regional row is no better than medium.
    return replace(
        topic, volume=posts, unit="posts", confidence="medium", notes=(_WORLDWIDE, note, NO_RELATED)
    )


def _last_midnight(now: datetime) -> date:
    # X rejects an end_time that is only seconds old.
    return (now.astimezone(UTC) - timedelta(minutes=1)).date()


def _url(endpoint: str, topic: RawTrend, **span: str) -> str:
    # Quoting keeps a name such as "Now OR Never" from being read as search operators.
    bare = topic.content_type == "hashtag" and not any(
        mark.isspace() or mark in '"():' for mark in topic.name
    )
    search = "#" + topic.name[1:] if bare else '"{}"'.format(topic.name.replace('"', " ").replace("\\", " "))
    parameters = urlencode({"query": search, "granularity": "day", **span}, quote_via=quote)
    return f"https://api.x.com/2/tweets/counts/{endpoint}?{parameters}"


def _buckets(body: bytes) -> list[_Bucket]:
    """Parse every bucket or raise, since a sum that leaves one out would be a wrong number."""
    return [_bucket(row) for row in listed(dig(json_or_none(body), "data"), _WHAT)]


def _bucket(row: object) -> _Bucket:
    posts = as_count(dig(row, "post_count"))
    if posts is None:
        posts = as_count(dig(row, "tweet_count"))
    try:
        start, end = (datetime.fromisoformat(as_string(dig(row, edge))) for edge in ("start", "end"))
        if posts is not None and start.tzinfo and end.tzinfo:
            return _Bucket(start.astimezone(UTC), end.astimezone(UTC), posts)
    except (ValueError, OverflowError):
        pass
    raise wrong_format(_WHAT)


def _whole_days(buckets: list[_Bucket]) -> dict[date, int]:
    posts: Counter[date] = Counter()
    covered: dict[date, timedelta] = {}
    for bucket in buckets:
        day = bucket.start.date()
        posts[day] += bucket.posts
        covered[day] = covered.get(day, timedelta()) + (bucket.end - bucket.start)
    return {day: posts[day] for day in sorted(posts) if covered[day] == _DAY}
